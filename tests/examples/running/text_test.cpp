#include "examples/support/running/text.hpp"

#include <doctest/doctest.h>

TEST_CASE("UTF-8 of every length decodes and encodes") {
    const std::string bytes = "a\xc3\xa9\xe2\x86\x92\xf0\x9f\x90\xa6";
    const std::u32string code_points{0x61, 0xe9, 0x2192, 0x1f426};
    CHECK((sim::printable(bytes) == code_points));
    CHECK(sim::to_utf8(code_points) == bytes);
}

TEST_CASE("controls and broken UTF-8 become question marks") {
    const auto cleaned = [](std::string_view bytes) { return sim::to_utf8(sim::printable(bytes)); };
    CHECK(cleaned("\x1b[2J\n\x7f") == "?[2J??");
    CHECK(cleaned("\xc2\x9b") == "?");          // the one-character form of ESC [
    CHECK(cleaned("\xe2\x86x") == "?x");        // cut short
    CHECK(cleaned("\xc0\xbc") == "?");          // '<' in too many bytes
    CHECK(cleaned("\xed\xa0\x80") == "?");      // a surrogate
    CHECK(cleaned("\xf4\x90\x80\x80") == "?");  // past the last code point
    CHECK(cleaned("\x80\xff") == "??");
}
