#pragma once

// Ground with heights that a formula gives.

#include <concepts>
#include <cstddef>

#include <steer/navigation/mesh_polygons.hpp>

namespace support {

// A square of `cells` by `cells`, from a corner.
template <std::invocable<glm::vec2> Height>
steer::HeightMap<float> height_map(glm::vec2 corner, float side, std::size_t cells, const Height& height) {
    steer::HeightMap<float> map{
        .columns = cells + 1, .spacing = side / static_cast<float>(cells), .origin = corner};
    for (std::size_t i = 0; i < map.columns * map.columns; ++i)
        map.heights.push_back(
            height(corner + glm::vec2(glm::uvec2(i % map.columns, i / map.columns)) * map.spacing));
    return map;
}

// The same square as triangles with vertices of their own, with y up.
inline steer::MeshPolygons<float> triangles_of(const steer::HeightMap<float>& map) {
    steer::MeshPolygons<float> polygons;
    const std::size_t cells = map.columns - 1;
    for (std::size_t i = 0; i < cells * cells; ++i) {
        for (const glm::uvec2 corner : {glm::uvec2(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
            const glm::uvec2 at = glm::uvec2(i % cells, i / cells) + corner;
            polygons.indices.push_back(static_cast<std::uint32_t>(polygons.vertices.size()));
            polygons.vertices.push_back(steer::from_ground(map.origin + glm::vec2(at) * map.spacing,
                                                           steer::Ground::xz,
                                                           map.heights[at.y * map.columns + at.x]));
        }
    }
    return polygons;
}

// One level quad, with y up.
inline steer::MeshPolygons<float> quad(glm::vec2 low, glm::vec2 high, float elevation = 0) {
    return {.vertices = {{low.x, elevation, low.y},
                         {high.x, elevation, low.y},
                         {high.x, elevation, high.y},
                         {low.x, elevation, high.y}},
            .faces = {{0, 1, 2, 3}}};
}

// Adds the faces of other polygons, with vertices of their own.
inline steer::MeshPolygons<float> joined(steer::MeshPolygons<float> all,
                                         const steer::MeshPolygons<float>& more) {
    for (auto face : more.faces) {
        for (std::uint32_t& index : face) index += static_cast<std::uint32_t>(all.vertices.size());
        all.faces.push_back(face);
    }
    all.vertices.insert(all.vertices.end(), more.vertices.begin(), more.vertices.end());
    return all;
}

}  // namespace support
