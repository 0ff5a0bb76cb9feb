#include "examples/support/running/keys.hpp"

#include <optional>
#include <sstream>
#include <string_view>

namespace sim {
namespace {

constexpr char escape_key = '\x1b';

/// The length of the first key or escape sequence, or 0 if its end has not come yet.
std::size_t first_length(std::string_view bytes) {
    if (bytes.empty() || bytes == std::string_view(&escape_key, 1)) return 0;
    if (bytes[0] != escape_key || (bytes[1] != '[' && bytes[1] != 'O')) return 1;
    const std::size_t last = bytes.find_first_not_of("0123456789;<", 2);
    return last == std::string_view::npos ? 0 : last + 1;
}

/// The mouse sends "ESC [ < button ; column ; row M", counted from 1. A release ends in "m" instead.
std::optional<Press> decode_mouse(const std::string& sequence) {
    constexpr int moves = 32;  // added to the button's number
    std::istringstream fields(sequence.substr(3));
    int button = 0;
    glm::ivec2 cell{0};
    char semicolon = 0;
    if (!(fields >> button >> semicolon >> cell.x >> semicolon >> cell.y) || (button != 0 && button != moves))
        return std::nullopt;
    const Key held = button == moves ? Key::drag : Key::click;
    return Press{.key = sequence.back() == 'm' ? Key::release : held, .cell = cell - 1};
}

std::optional<Press> decode(const std::string& sequence) {
    const char last = sequence.back();
    if (sequence.size() == 1) {
        if (last < ' ' || last > '~') return std::nullopt;
        return Press{.letter = last};
    }
    switch (last) {
        case 'A':
            return Press{.key = Key::up};
        case 'B':
            return Press{.key = Key::down};
        case 'C':
            return Press{.key = Key::right};
        case 'D':
            return Press{.key = Key::left};
        case 'M':
        case 'm':
            return decode_mouse(sequence);
        default:
            return std::nullopt;
    }
}

}  // namespace

std::vector<Press> take_presses(std::string& bytes) {
    std::vector<Press> presses;
    while (const std::size_t length = first_length(bytes)) {
        if (const auto press = decode(bytes.substr(0, length))) presses.push_back(*press);
        bytes.erase(0, length);
    }
    return presses;
}

}  // namespace sim
