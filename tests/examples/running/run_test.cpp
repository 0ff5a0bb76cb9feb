#include "examples/support/running/run.hpp"

#include <doctest/doctest.h>

#include <filesystem>
#include <iostream>
#include <sstream>

namespace {

/// Runs a scene without a picture, and keeps what it prints.
struct HeadlessRun {
    sim::Options options{.program = {"demo", "", 7}, .headless = true};
    int steps = 0;
    std::ostringstream out;
    std::ostringstream errors;

    int run() {
        std::streambuf* const usual_out = std::cout.rdbuf(out.rdbuf());
        std::streambuf* const usual_errors = std::cerr.rdbuf(errors.rdbuf());
        const int code = sim::run(options, {.step = [this] { ++steps; },
                                            .agents = [] { return std::vector<sim::Agent>(1); },
                                            .status = [] { return "fine"; }});
        std::cout.rdbuf(usual_out);
        std::cerr.rdbuf(usual_errors);
        return code;
    }
};

}  // namespace

TEST_CASE_FIXTURE(HeadlessRun, "a headless run has its default length and prints one line") {
    CHECK(run() == 0);
    CHECK(steps == 7);
    CHECK(out.str() == "demo: step 7, fine\n");
}

TEST_CASE_FIXTURE(HeadlessRun, "a file that cannot be opened is one line of error, before the run") {
    SUBCASE("trace") { options.trace = "no such\nfolder/file"; }
    SUBCASE("SVG") { options.svg = "no such\nfolder/file"; }
    CHECK(run() != 0);
    CHECK(steps == 0);
    CHECK(errors.str().starts_with("demo: cannot write 'no such?folder/file': "));
    CHECK(out.str().empty());
}

TEST_CASE_FIXTURE(HeadlessRun,
                  "a full disk is an error" * doctest::skip(!std::filesystem::exists("/dev/full"))) {
    SUBCASE("trace") { options.trace = "/dev/full"; }
    SUBCASE("SVG") { options.svg = "/dev/full"; }
    CHECK(run() != 0);
    CHECK(errors.str().starts_with("demo: cannot write '/dev/full': "));
}
