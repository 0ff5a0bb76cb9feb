// Shows the library's 3D obstacles and levels.
#pragma once

#include <variant>

#include <steer/baking/level_geometry.hpp>
#include <steer/geometry/obstacles.hpp>

#include "examples/support/drawing/picture.hpp"

namespace sim {

/// Draws spheres, boxes and capsules. A box is cut down to `within`.
template <steer::Vector3 V>
void draw_solids(Picture& picture, const steer::Obstacles<V>& obstacles, const Bounds& within) {
    const Style style{.opacity = picture.keeps_depth ? 0.35 : 0.6, .filled = true};
    for (const steer::Shape<V>& shape : obstacles.shapes()) {
        if (const auto* sphere = std::get_if<steer::Sphere<V>>(&shape))
            picture.add(Ball{sphere->center, static_cast<double>(sphere->radius), style});
        if (const auto* box = std::get_if<steer::Box<V>>(&shape)) {
            const auto cut = [&](V corner) { return glm::clamp(Position(corner), within.low, within.high); };
            picture.add(Block{{cut(box->min), cut(box->max)}, style});
        }
        if (const auto* capsule = std::get_if<steer::Segment<V>>(&shape))
            picture.add(Capsule{capsule->from, capsule->to, static_cast<double>(capsule->radius), style});
    }
}

/// A level's triangles.
inline Sheet sheet_of(const steer::LevelGeometry<float>& level, double opacity = 1) {
    Sheet sheet{.style = {.opacity = opacity, .filled = true}};
    sheet.corners.reserve(level.indices.size());
    for (const std::uint32_t index : level.indices) sheet.corners.push_back(level.vertices[index]);
    return sheet;
}

}  // namespace sim
