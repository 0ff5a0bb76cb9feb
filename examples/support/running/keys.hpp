// From the bytes that a terminal sends to keys and clicks.
#pragma once

#include <string>
#include <vector>

#include <glm/vec2.hpp>

namespace sim {

enum class Key { letter, up, down, right, left, click };

struct Press {
    Key key = Key::letter;
    char letter = 0;     ///< For Key::letter, which is any printable ASCII character.
    glm::ivec2 cell{0};  ///< For Key::click, the left button: column and row from 0.

    friend bool operator==(const Press&, const Press&) = default;
};

/// Takes all that is complete out of `bytes`, and leaves an unfinished sequence for the next call.
std::vector<Press> take_presses(std::string& bytes);

}  // namespace sim
