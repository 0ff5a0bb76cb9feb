// A libFuzzer target for `steer::Bake`. `.ci/matrix fuzz_baker` builds and runs it.

#include <cstdio>
#include <cstdlib>

#include "tests/support/junk_level.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string broken = support::JunkLevel({data, size}).broken_promise();
    if (broken.empty()) return 0;
    static_cast<void>(std::fprintf(stderr, "broken: %s\n", broken.c_str()));
    std::abort();
}
