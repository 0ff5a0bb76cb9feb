#pragma once

#include <cstddef>
#include <thread>
#include <vector>

#include <steer/core/callback.hpp>

namespace support {

// A parallel-for that splits the work evenly over fresh threads.
struct Threads {
    std::size_t count = 1;

    void operator()(std::size_t items, steer::Work work) const {
        std::vector<std::thread> threads;
        for (std::size_t i = 0; i < count; ++i)
            threads.emplace_back(work, items * i / count, items * (i + 1) / count);
        for (std::thread& thread : threads) thread.join();
    }
};

}  // namespace support
