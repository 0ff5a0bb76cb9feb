// A sim, as the run loop sees it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "examples/support/drawing/debug_sink.hpp"
#include "examples/support/drawing/picture.hpp"
#include "examples/support/running/agent.hpp"
#include "examples/support/running/keys.hpp"
#include "examples/support/running/panel.hpp"

namespace sim {

/// Of the functions, only `step`, `agents` and `status` are required.
struct Scene {
    View view{};
    bool in_3d = false;         ///< Draws agents through the camera, and gives the trace a z column.
    bool has_headings = false;  ///< Gives the trace a column of those, in radians.
    Camera camera{};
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

    std::function<void(Point)> on_click{};       ///< In world coordinates.
    std::function<void(const Press&)> on_key{};  ///< Arrows and letters, other than q and space.
    std::string hint{};                          ///< Tells of those two in the status line.

    /// Draws over the agents, with --debug.
    std::function<void(DebugSink&)> debug{};

    Panel panel{};  ///< Only the playground shows it.
};

}  // namespace sim
