#include "examples/support/running/flags.hpp"

#include <doctest/doctest.h>

namespace {

struct CommandLine {
    int count = 3;
    float speed = 0.1F;
    bool fast = false;
    std::string file;
    std::string method = "grid";
    glm::dvec2 wind{1, 2};
    std::vector<sim::Flag> flags{
        sim::flag("count", count, {1, 10}, "how many"),
        sim::flag("speed", speed, {-5, 5}, "how fast"),
        sim::flag("fast", fast, "hurry"),
        sim::flag("file", file, "where to"),
        sim::flag("method", method, {"grid", "any-angle"}, "how"),
        sim::flag("wind", wind, {-9, 9}, "the wind"),
    };

    [[nodiscard]] std::string parse(const std::vector<std::string_view>& arguments) const {
        return sim::parse_flags(arguments, flags).value_or("ok");
    }
};

}  // namespace

TEST_CASE_FIXTURE(CommandLine, "flags take values after a space or an equals sign") {
    REQUIRE(parse({"--count", "10", "--speed", "-5", "--fast", "--file=a=b", "--method=any-angle", "--wind",
                   "-4.5,2"}) == "ok");
    CHECK(count == 10);
    CHECK(speed == -5);
    CHECK(fast);
    CHECK(file == "a=b");
    CHECK(method == "any-angle");
    CHECK((wind == glm::dvec2{-4.5, 2}));
}

TEST_CASE_FIXTURE(CommandLine, "a mistake names the flag and what it needs") {
    CHECK(parse({"--cuont=4"}) == "unknown flag '--cuont'; try --help");
    CHECK(parse({"count"}) == "unknown flag 'count'; try --help");
    CHECK(parse({"--count", "11"}) == "--count needs a whole number from 1 to 10, not '11'");
    CHECK(parse({"--method", "x"}) == "--method needs grid or any-angle, not 'x'");
    CHECK(parse({"--file"}) == "--file needs a path");
    CHECK(parse({"--file", "--fast"}) == "--file needs a path");
    CHECK(parse({"--fast=no"}) == "--fast takes no value");
}

TEST_CASE_FIXTURE(CommandLine, "a bad value is refused and changes nothing") {
    for (const std::string_view argument :
         {"--count=", "--count=0", "--count=2.5", "--count=4x", "--count=99999999999999999999", "--speed=nan",
          "--speed=inf", "--file=", "--wind=3", "--wind=3,", "--wind=3,10", "--wind=3,4,5"}) {
        CAPTURE(std::string(argument));
        CHECK(parse({argument}) != "ok");
    }
    CHECK(count == 3);
    CHECK(speed == 0.1F);
    CHECK((wind == glm::dvec2{1, 2}));
}

TEST_CASE_FIXTURE(CommandLine, "the help shows ranges and defaults") {
    CHECK(sim::describe_flags(std::span(flags).subspan(1, 2)) ==
          "  --speed X  how fast\n"
          "             (a number from -5 to 5; default 0.1)\n"
          "  --fast     hurry\n");
}
