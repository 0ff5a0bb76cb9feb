// The file of the mixed program that is built for any x86-64. On an old processor, it must run none of the
// other file's code, whichever comes first in the link.

#include <cstdio>

#include "tests/dispatch/herd.hpp"

int main() {  // NOLINT(bugprone-exception-escape): a throw should fail the test
    steer::Obstacles<glm::vec2> rocks;
    const auto rock = rocks.add(steer::Circle<glm::vec2>{{0, 0}, 2});
    rocks.add(steer::Box<glm::vec2>{{4, 4}, {6, 7}});
    const bool has_avx2 = __builtin_cpu_supports("avx2");
    const bool is_right = seeks() && herd_crosses({}) && herd_crosses(rocks) &&
                          (!has_avx2 || herd_crosses_with_avx2(rocks, rock));
    std::printf("%s AVX2: %s\n", has_avx2 ? "with" : "without", is_right ? "passed" : "FAILED");
    return is_right ? 0 : 1;
}
