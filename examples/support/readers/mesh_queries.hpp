// Queries for routes on a mesh, from a table.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include "examples/support/readers/result.hpp"

namespace sim {

struct MeshQuery {
    glm::dvec3 start{0};
    glm::dvec3 goal{0};
    std::optional<double> length{};  ///< Of the shortest route as seen from above, if the file gives one.
    double radius = 0;
    double height = 0;
};

/// The columns are start_x, start_y, start_z, goal_x, goal_y, goal_z and, optionally, length. With bodies,
/// radius and height come before that. A negative length stands for none. There is at least one query.
Result<std::vector<MeshQuery>> read_mesh_queries(const std::string& path, bool has_bodies = false);

}  // namespace sim
