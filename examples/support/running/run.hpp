// The loop that every sim runs in: live in a terminal, piped, or headless. A sim includes only this header.
// For the browser, examples/play/browser.cpp takes the place of run.cpp.
#pragma once

#include "examples/support/running/options.hpp"
#include "examples/support/running/scene.hpp"
#include "examples/support/running/text.hpp"

namespace sim {

/// Runs the scene as the options say, and returns the exit code for `main`.
[[nodiscard]] int run(const Options& options, const Scene& scene);

}  // namespace sim
