// From the bytes that a terminal sends to keys and clicks.
#pragma once

#include <string>
#include <vector>

#include <glm/vec2.hpp>

namespace sim {

/// `click`, `drag` and `release` are those of the left button. A terminal does not report a key's release, so
/// it sends each press of an arrow. A browser sends `stick` instead.
enum class Key { letter, up, down, right, left, stick, click, drag, release };

struct Press {
    Key key = Key::letter;
    char letter = 0;      ///< For Key::letter, which is any printable ASCII character.
    glm::ivec2 cell{0};   ///< For the button: column and row from 0.
    glm::ivec2 stick{0};  ///< For Key::stick: the sum of the arrows that are now held, with y up.

    friend bool operator==(const Press&, const Press&) = default;
};

/// Takes all that is complete out of `bytes`, and leaves an unfinished sequence for the next call.
std::vector<Press> take_presses(std::string& bytes);

}  // namespace sim
