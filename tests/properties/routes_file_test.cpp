// tests/examples/running/run_test.cpp has the same for traces and pictures.

#include <doctest/doctest.h>

#include <filesystem>
#include <iostream>
#include <sstream>

#include "examples/navigate/queries.hpp"

TEST_CASE("routes to a full disk are an error" * doctest::skip(!std::filesystem::exists("/dev/full"))) {
    const sim::Options options{.program = {"demo", "", 7}, .headless = true};
    const std::ostringstream out;
    const std::ostringstream errors;
    std::streambuf* const usual_out = std::cout.rdbuf(out.rdbuf());
    std::streambuf* const usual_errors = std::cerr.rdbuf(errors.rdbuf());
    const int code = navigate::answer_queries(
        options, {.map = STEER_SOURCE_DIR "/tests/fuzz/seeds/yard.map", .routes = "/dev/full"});
    std::cout.rdbuf(usual_out);
    std::cerr.rdbuf(usual_errors);
    CHECK(code != 0);
    CHECK(errors.str().starts_with("demo: cannot write '/dev/full': "));
}
