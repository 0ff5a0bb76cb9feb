#pragma once

// Short ways to build navigation meshes and to ask them for routes.

#include <cstdint>
#include <vector>

#include <doctest/doctest.h>

#include <steer/navigation/mesh_search.hpp>

#include "mesh_invariants.hpp"

namespace support {

using Mesh = steer::NavMesh<glm::vec2>;
using MeshPlace = steer::Place<glm::vec2>;
using Rect = steer::Box<glm::vec2>;

inline Mesh mesh_of(const steer::Obstacles<glm::vec2>& obstacles) {
    Mesh mesh;
    mesh.update(obstacles);
    CHECK(broken_rule(mesh) == "");
    return mesh;
}

// A square room from -10 to 10.
inline steer::Obstacles<glm::vec2> walled_room() {
    return {Rect{{-11, -11}, {11, -10}}, Rect{{-11, 10}, {11, 11}}, Rect{{-11, -10}, {-10, 10}},
            Rect{{10, -10}, {11, 10}}};
}

// The length of the route, or -1 if the goal is not reached.
inline double route_length(const Mesh& mesh, MeshPlace start, MeshPlace goal,
                           const steer::MeshSearchOptions<float>& agent = {}) {
    steer::MeshSearch<glm::vec2> search;
    return search.connects(mesh, start, goal, agent) ? static_cast<double>(search.length()) : -1;
}

inline bool connects(const Mesh& mesh, MeshPlace start, MeshPlace goal, float radius = 0) {
    return route_length(mesh, start, goal, {.radius = radius}) >= 0;
}

// Whether the goal is reached, and each leg is clear of the obstacles.
inline bool has_clear_route(const Mesh& mesh, const steer::Obstacles<glm::vec2>& obstacles, glm::vec2 start,
                            glm::vec2 goal, float radius) {
    steer::MeshSearch<glm::vec2> search;
    bool is_clear = search.connects(mesh, start, goal, {.radius = radius});
    for (std::size_t i = 1; i < search.route().size(); ++i)
        is_clear = is_clear && !cast(obstacles, {search.route()[i - 1].place.point,
                                                 search.route()[i].place.point, radius});
    return is_clear;
}

// Unit squares on the xz plane, from the origin on.
inline steer::MeshPolygons<float> square_floor(std::uint32_t side) {
    steer::MeshPolygons<float> floor;
    for (std::uint32_t z = 0; z <= side; ++z) {
        for (std::uint32_t x = 0; x <= side; ++x) {
            const std::uint32_t first = z * (side + 1) + x;
            floor.vertices.emplace_back(x, 0, z);
            if (x < side && z < side)
                floor.faces.push_back({first, first + 1, first + side + 2, first + side + 1});
        }
    }
    return floor;
}

}  // namespace support
