// The command line that every sim shares.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "examples/support/running/flags.hpp"

namespace sim {

struct Program {
    std::string name{};
    std::string about{};  ///< A sentence or two for --help.
    /// The length of a headless or piped run without --steps. Leave it empty if the sim ends by itself.
    std::optional<int> default_steps{};
};

struct Options {
    Program program{};
    std::optional<int> steps{};
    std::uint32_t seed = 1;
    bool headless = false;
    bool debug = false;
    std::string svg{};              ///< A path, or empty for no file.
    std::string trace{};            ///< Likewise.
    std::vector<Flag> own_flags{};  ///< Those that the sim added. The playground offers them.
};

/// Reads the sim's own flags and the shared ones. Ends the process after --help or a mistake.
Options parse_options(int argc, char** argv, const Program& program, std::vector<Flag> flags = {});

/// Prints "name: message" as one line on standard error, and returns the exit code of a failure.
[[nodiscard]] int fail(const Program& program, std::string_view message);

}  // namespace sim
