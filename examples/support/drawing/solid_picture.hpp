// Shows the library's 3D obstacles as outlines, so that they hide nothing.
#pragma once

#include <variant>

#include <steer/geometry/obstacles.hpp>

#include "examples/support/drawing/picture.hpp"

namespace sim {

/// Draws spheres, boxes and capsules. A box is cut down to `within`.
template <steer::Vector3 V>
void draw_solids(Picture& picture, const steer::Obstacles<V>& obstacles, const Camera& camera,
                 const steer::Box<glm::dvec3>& within) {
    const auto flat = [&](V point) { return project(glm::dvec3(point), camera); };
    const auto ball = [&](V center, steer::Scalar<V> radius) {
        picture.add(Circle{flat(center), static_cast<double>(radius), {.opacity = 0.6}});
    };
    for (const steer::Shape<V>& shape : obstacles.shapes()) {
        if (const auto* sphere = std::get_if<steer::Sphere<V>>(&shape)) ball(sphere->center, sphere->radius);
        if (const auto* box = std::get_if<steer::Box<V>>(&shape)) {
            const auto cut = [&](V corner) { return glm::clamp(glm::dvec3(corner), within.min, within.max); };
            picture.add(wire_box(cut(box->min), cut(box->max), {.opacity = 0.6}, camera));
        }
        if (const auto* capsule = std::get_if<steer::Segment<V>>(&shape)) {
            ball(capsule->from, capsule->radius);
            ball(capsule->to, capsule->radius);
            const Point side = steer::perpendicular(steer::unit(flat(capsule->to) - flat(capsule->from))) *
                               static_cast<double>(capsule->radius);
            for (const Point shift : {side, -side})
                picture.add(line(flat(capsule->from) + shift, flat(capsule->to) + shift, {.opacity = 0.6}));
        }
    }
}

/// The view that holds a box.
inline View view_of_box(const steer::Box<glm::dvec3>& box, const Camera& camera) {
    return view_around(wire_box(box.min, box.max, {}, camera).points, 0);
}

}  // namespace sim
