// A sim, as the run loop sees it.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "examples/support/drawing/debug_sink.hpp"
#include "examples/support/drawing/picture.hpp"
#include "examples/support/running/agent.hpp"
#include "examples/support/running/keys.hpp"
#include "examples/support/running/panel.hpp"

namespace sim {

/// A move of a mouse, a pen or a finger that is down.
struct Drag {
    enum Phase { begins, goes_on, ends } phase = begins;
    Point point{0};
};

/// What the user can do.
struct Control {
    std::string key{};  ///< A letter, or "arrows", "click" or "drag".
    std::string action{};
};

/// A line of a legend.
struct Meaning {
    std::optional<Color> color{};  ///< Empty for all the colors of the rainbow.
    std::string text{};
};

/// Of the functions, only `step`, `agents` and `status` are required.
struct Scene {
    View view{};
    bool holds_view = false;  ///< Otherwise the view grows, so that no agent leaves it.
    /// For a scene in 3D, whose trace has a z column.
    std::optional<Space> space{};
    bool has_headings = false;       ///< Gives the trace a column of those, in radians.
    double step_seconds = 1.0 / 60;  ///< How long a step takes on the clock when live.
    int trail_steps = 120;           ///< How far back trails reach; 0 for none.

    std::function<void()> step{};
    /// Those that exist now. The loop traces them, and draws them with their trails.
    std::function<std::vector<Agent>()> agents{};
    /// Adds whatever else there is to see, beneath the agents.
    std::function<void(Picture&)> draw{};
    /// A few figures on one line, for the status line, the SVG's caption and the summary.
    std::function<std::string()> status{};
    /// Ends the run early.
    std::function<bool()> finished{};

    // Points are in the world's coordinates.
    std::function<void(Point)> on_click{};
    std::function<void(const Drag&)> on_drag{};
    std::function<void(const Press&)> on_key{};  ///< Arrows and letters, other than q and space.
    std::vector<Control> controls{};             ///< Those of the three above.

    /// Draws over the agents, with --debug.
    std::function<void(DebugSink&)> debug{};

    // Only the playground uses these.
    std::vector<Meaning> legend{};
    /// A click in 3D, with each place of the scenery that is seen there, from the front.
    std::function<void(std::span<const glm::vec3>)> on_pick{};
    std::function<void()> repeat{};  ///< Starts a scene again that has finished.
    Panel panel{};
};

}  // namespace sim
