// The terminal as a full screen. POSIX and Windows each have their own code for it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "examples/support/running/keys.hpp"

namespace sim {

/// Whether standard output is a terminal that understands escape codes.
bool has_terminal();

/// Holds the terminal while it lives, and gives it back as it was, also on Ctrl-Z or a crash. One at a time.
class Terminal {
public:
    /// Reporting clicks turns off the terminal's own text selection, so ask only if they are of use.
    explicit Terminal(bool report_clicks);
    ~Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;

    /// Columns and rows, as they are now.
    [[nodiscard]] static glm::ivec2 size();

    /// The signal that asked the program to end, such as SIGINT for Ctrl-C, or 0.
    [[nodiscard]] static int stop_signal();

    /// Writes over the screen, so each row must be as wide as it is.
    static void show(std::span<const std::string> rows);

    /// What was pressed since the last call. It does not wait.
    std::vector<Press> presses();

private:
    std::string unread_;
};

}  // namespace sim
