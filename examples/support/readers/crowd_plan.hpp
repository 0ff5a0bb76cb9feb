// A scene for a crowd, from a file. docs/crowds.md has the format.
#pragma once

#include <string>
#include <vector>

#include <steer/agent/vehicle.hpp>
#include <steer/geometry/shapes.hpp>

#include "examples/support/readers/result.hpp"

namespace sim {

inline constexpr std::size_t max_plan_agents = 200'000;
inline constexpr std::size_t max_plan_obstacles = 2'000;
inline constexpr double max_plan_steps = 1e7;

struct CrowdPlan {
    struct Walker {
        steer::Vehicle<glm::dvec2> vehicle{};
        glm::dvec2 goal{0};
    };

    std::vector<Walker> walkers{};
    std::vector<steer::Shape<glm::dvec2>> obstacles{};
    double dt = 1.0 / 30;
    double deadline = 60;
    double tolerance = 0.1;  ///< How near its goal a walker has arrived.
    double grace = 0;        ///< Overlap counts from this time on.
    bool leave = false;      ///< Whether walkers are removed on arrival.
};

/// The names of the scenes that come with the sim, sorted.
std::vector<std::string> built_in_plans();

/// Takes a file's path, or the name of a built-in scene.
Result<CrowdPlan> read_plan(const std::string& path);

}  // namespace sim
