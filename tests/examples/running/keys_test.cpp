#include "examples/support/running/keys.hpp"

#include <doctest/doctest.h>

using sim::Key;

TEST_CASE("letters, arrows and the left button are decoded, and other sequences are skipped whole") {
    std::string bytes =
        "a\x1b[A\x1bOB\x1b[C\x1b[D\x1b[15~\x1bOQ\x1b[<0;12;3M\x1b[<32;13;3M\x1b[<0;13;4m\x1b[<34;1;1M\x1b[<"
        "64;1;1M\nq";
    const std::vector<sim::Press> expected{{.letter = 'a'},
                                           {Key::up},
                                           {Key::down},
                                           {Key::right},
                                           {Key::left},
                                           {.key = Key::click, .cell = {11, 2}},
                                           {.key = Key::drag, .cell = {12, 2}},
                                           {.key = Key::release, .cell = {12, 3}},
                                           {.letter = 'q'}};
    CHECK(sim::take_presses(bytes) == expected);
    CHECK(bytes.empty());
}

TEST_CASE("a sequence may arrive a byte at a time") {
    std::string bytes;
    for (const char byte : std::string("\x1b[<0;5;7")) {
        bytes += byte;
        CHECK(sim::take_presses(bytes).empty());
    }
    bytes += 'M';
    CHECK(sim::take_presses(bytes) == std::vector<sim::Press>{{.key = Key::click, .cell = {4, 6}}});
}

TEST_CASE("the escape key does not swallow the next letter") {
    std::string bytes = "\x1bq";
    CHECK(sim::take_presses(bytes) == std::vector<sim::Press>{{.letter = 'q'}});
}
