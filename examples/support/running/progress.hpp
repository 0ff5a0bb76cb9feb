// A line on standard error that counts through a long run, if that is a terminal with no live picture on it.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>

#include "examples/support/running/options.hpp"

namespace sim {

class Progress {
public:
    /// `total` is the number of steps, unless --steps is less. `things` says what they are.
    Progress(const Options& options, std::size_t total, std::string things);

    /// Call it each step. It is silent for the first half second, and erases the line at the last step.
    void show(std::size_t done);

    void erase();

private:
    using Clock = std::chrono::steady_clock;

    bool wanted_;
    std::size_t total_;
    std::string things_;
    Clock::time_point due_ = Clock::now() + std::chrono::milliseconds(500);
    std::size_t width_ = 0;  ///< Of what is on the screen.
};

}  // namespace sim
