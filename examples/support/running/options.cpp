#include "examples/support/running/options.hpp"

#include <cstdlib>
#include <iostream>
#include <limits>

#include "examples/support/running/text.hpp"

namespace sim {
namespace {

Flag steps_flag(Options& options) {
    const std::optional<int> length = options.program.default_steps;
    Flag steps = number_flag("steps", 0, {0, 1e9}, true, "stop after this many steps",
                             [&options](double value) { options.steps = static_cast<int>(value); });
    steps.initial = length ? std::to_string(*length) + ", or no limit when live" : "no limit";
    return steps;
}

}  // namespace

Options parse_options(int argc, char** argv, const Program& program, std::vector<Flag> flags) {
    constexpr Range seeds{0, std::numeric_limits<std::uint32_t>::max()};
    Options options{.program = program, .own_flags = flags};
    bool help = false;
    flags.push_back(steps_flag(options));
    flags.push_back(flag("seed", options.seed, seeds, "the same seed gives the same run"));
    flags.push_back(flag("headless", options.headless, "no drawing and no waiting: print one summary line"));
    flags.push_back(flag("debug", options.debug, "also draw why the agents move as they do"));
    flags.push_back(flag("svg", options.svg, "write the last frame as SVG"));
    flags.push_back(flag("trace", options.trace, "write every agent's position at every step as CSV"));
    flags.push_back(flag("help", help, "show this text"));

    const std::vector<std::string_view> arguments(argv + 1, argv + argc);
    if (const auto mistake = parse_flags(arguments, flags)) std::exit(fail(program, *mistake));
    if (help) {
        std::cout << "Usage: " << program.name << " [flags]\n\n"
                  << program.about << "\n\n"
                  << describe_flags(flags) << "\nSpace pauses and q quits.\n";
        std::exit(EXIT_SUCCESS);
    }
    return options;
}

int fail(const Program& program, std::string_view message) {
    std::cerr << program.name << ": " << to_utf8(printable(message)) << '\n';
    return EXIT_FAILURE;
}

}  // namespace sim
