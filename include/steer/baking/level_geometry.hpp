#pragma once

// A 3D level as a game has it, for `Bake`.

#include <cstddef>
#include <cstdint>
#include <vector>

#include <steer/core/detail/aggregates.hpp>
#include <steer/geometry/shapes.hpp>
#include <steer/navigation/mesh_polygons.hpp>

namespace steer {

/// The floors, walls, ceilings and props of a level. They may be unwelded, open and overlapping.
template <Real T>
struct LevelGeometry {
    /// The most triangles that a level may have, with those that its height maps and shapes become.
    static constexpr std::size_t max_triangles = 10'000'000;

    /// The corners of the triangles.
    std::vector<glm::vec<3, T>> vertices{};
    /// Three for each triangle. Its front is the side that cross(b - a, c - a) points to.
    std::vector<std::uint32_t> indices{};
    /// For each triangle the area of the ground on it, from 0 to 63, or nothing to put all in area 0.
    std::vector<std::uint8_t> areas{};
    /// The plane that the ground lies in. The remaining axis is up.
    Ground ground = Ground::xz;
    /// Terrain, in area 0.
    std::vector<HeightMap<T>> height_maps{};
    /// Solids, in area 0. A plane reaches a little past all the rest.
    std::vector<Shape<glm::vec<3, T>>> shapes{};

    static_assert(detail::may_omit_fields<HeightMap<T>>);
};

}  // namespace steer
