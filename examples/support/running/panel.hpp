// What the playground shows beside a scene: settings to change while it runs, and the code for them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "examples/support/running/flags.hpp"

namespace sim {

/// One setting. It is a number in a range, or the index of a choice.
struct Knob {
    std::string name{};  ///< Such as "flee.panic_distance". The part before the dot names its group.
    Range range{};
    std::vector<std::string> choices{};  ///< Empty for a number.
    /// The value. It is empty while the library chooses one, and infinite for no limit.
    std::function<std::optional<double>()> get{};
    /// Takes a value in the range, or nothing to go back to the first value.
    std::function<void(std::optional<double>)> set{};
    /// What the library would choose now, for a setting that it can choose.
    std::function<double()> chosen{};
    /// Why it has no effect as things are, or nothing if it has one.
    std::function<std::string()> why_off{};
};

struct Panel {
    std::vector<Knob> knobs{};
    std::function<std::string()> code{};  ///< The C++ for the knobs' present values.
};

}  // namespace sim
