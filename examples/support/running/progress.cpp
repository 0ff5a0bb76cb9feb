#include "examples/support/running/progress.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "examples/support/running/terminal.hpp"

namespace sim {

constexpr int standard_error = 2;

Progress::Progress(const Options& options, std::size_t total, std::string things)
    : wanted_(isatty(standard_error) != 0 && (options.headless || !has_terminal())),
      total_(options.steps ? std::min(total, static_cast<std::size_t>(*options.steps)) : total),
      things_(std::move(things)) {}

void Progress::show(std::size_t done) {
    if (done >= total_) erase();
    if (done >= total_ || !wanted_ || Clock::now() < due_) return;
    due_ = Clock::now() + std::chrono::milliseconds(100);
    const std::string line = std::to_string(done) + " of " + std::to_string(total_) + ' ' + things_;
    width_ = line.size();
    std::cerr << '\r' + line;
}

void Progress::erase() {
    if (width_ > 0) std::cerr << '\r' + std::string(std::exchange(width_, 0), ' ') + '\r';
}

}  // namespace sim
