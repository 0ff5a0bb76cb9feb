#include "examples/support/running/text.hpp"

#include <array>
#include <bit>
#include <cstdio>

namespace sim {
namespace {

/// The first code point that needs 1, 2, 3 and 4 bytes.
constexpr std::array<char32_t, 4> first_of_length{0, 0x80, 0x800, 0x10000};

bool is_printable(char32_t c) {
    const bool control = c < 0x20 || (c >= 0x7f && c < 0xa0);
    const bool no_character = (c >= 0xd800 && c < 0xe000) || c == 0xfffe || c == 0xffff || c > 0x10ffff;
    return !control && !no_character;
}

/// Takes one code point off the front. Gives 0 for a broken sequence.
char32_t take_code_point(std::string_view& utf8) {
    const auto lead = static_cast<unsigned char>(utf8.front());
    utf8.remove_prefix(1);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0) return lead;
    if (length == 1 || length > 4) return 0;

    char32_t c = lead & (0x7fU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if (utf8.empty() || (utf8.front() & 0xc0) != 0x80) return 0;
        c = (c << 6) | static_cast<char32_t>(utf8.front() & 0x3f);
        utf8.remove_prefix(1);
    }
    return c < first_of_length[length - 1] ? 0 : c;
}

}  // namespace

std::string fixed(double value, int decimals) {
    std::array<char, 64> digits{};
    std::snprintf(digits.data(), digits.size(), "%.*f", decimals, value);
    return digits.data();
}

std::string significant(double value, int digits) {
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "%.*g", digits, value);
    return text.data();
}

std::u32string printable(std::string_view utf8) {
    std::u32string text;
    while (!utf8.empty()) {
        const char32_t c = take_code_point(utf8);
        text += is_printable(c) ? c : U'?';
    }
    return text;
}

std::string to_utf8(std::u32string_view text) {
    constexpr std::array<char32_t, 4> lead_bits{0, 0xc0, 0xe0, 0xf0};
    std::string utf8;
    for (const char32_t c : text) {
        std::size_t tail = 3;
        while (c < first_of_length[tail]) --tail;
        utf8 += static_cast<char>(lead_bits[tail] | (c >> (6 * tail)));
        while (tail-- > 0) utf8 += static_cast<char>(0x80 | ((c >> (6 * tail)) & 0x3f));
    }
    return utf8;
}

}  // namespace sim
