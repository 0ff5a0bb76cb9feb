#pragma once

#include <cstddef>

namespace support {

// Counted by the tests' own operator new, over all threads.
struct Allocations {
    std::size_t calls = 0;
    std::size_t live_bytes = 0;
};

Allocations allocations();

}  // namespace support
