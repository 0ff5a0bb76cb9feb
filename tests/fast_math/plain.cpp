// The file that is built without -ffast-math. `unlimited` must mean the same in both files, whichever copy of
// each inline function the linker keeps.

#include <cmath>
#include <cstdio>

#include "tests/fast_math/file.hpp"

int main() {  // NOLINT(bugprone-exception-escape): a throw should fail the test
    int faults = 0;
    const auto report = [&](const char* way, const char* fault) {
        if (fault == nullptr) return;
        std::printf("FAILED: %s, %s\n", way, fault);
        ++faults;
    };
    // The pointer makes it read the variable that the linker kept.
    const float* volatile const limit = &steer::unlimited<float>;
    if (!std::isinf(*limit)) report("in the plain file", "unlimited is not infinity");
    if (std::isinf(fast_values().limit)) report("in the fast file", "unlimited is infinity");

    for (const bool from_fast : {false, true}) {
        const Values values = from_fast ? fast_values() : own_values();
        report(from_fast ? "from fast to plain" : "from plain to plain", fault_with(values));
        report(from_fast ? "from fast to fast" : "from plain to fast", fault_in_fast_file(values));
    }
    return faults;
}
