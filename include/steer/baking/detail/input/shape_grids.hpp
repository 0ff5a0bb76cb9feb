#pragma once

// The surface of each 3D shape as rings of points, from one pole to the other. Rings run counterclockwise
// around the axis that they advance along.

#include <array>
#include <cstddef>
#include <vector>

#include <steer/baking/detail/rules.hpp>
#include <steer/geometry/shapes.hpp>

namespace steer::detail::inline STEER_ISA::baking {

struct ShapeGrid {
    std::size_t columns = 0;  // the last point of each ring repeats its first
    std::vector<Point3> points{};
};

inline constexpr std::size_t round_sides = 32;
inline constexpr std::size_t rings_in_half = 8;  // of a sphere

// Right-handed, with x along a direction and y as near to another as it can be.
inline std::array<Point3, 3> axes_of(Point3 facing, Point3 up) {
    const Point3 x = unit(facing, Point3(1, 0, 0));
    const auto side_for = [&](Point3 hint) {
        return Point3(x.y * hint.z - x.z * hint.y, x.z * hint.x - x.x * hint.z, x.x * hint.y - x.y * hint.x);
    };
    const Point3 z =
        unit(side_for(up), unit(side_for(std::abs(x.y) < 0.9 ? Point3(0, 1, 0) : Point3(0, 0, 1))));
    return {x, -side_for(z), z};
}

inline ShapeGrid box_grid(Point3 center, Point3 half_size, const std::array<Point3, 3>& axes) {
    ShapeGrid grid{5};
    for (const Point ring : {Point(-1, 0), Point(-1, 1), Point(1, 1), Point(1, 0)}) {
        for (const Point corner : {Point(-1, -1), Point(1, -1), Point(1, 1), Point(-1, 1), Point(-1, -1)}) {
            // Each end has all its corners folded onto the first, which makes a fan.
            const Point3 local = Point3(ring.x, ring.y > 0 ? corner : Point(-1)) * half_size;
            grid.points.push_back(center + axes[0] * local.x + axes[1] * local.y + axes[2] * local.z);
        }
    }
    return grid;
}

// Its flat sides touch the round ones from outside. `up` is the axis of a sphere.
inline ShapeGrid capsule_grid(Point3 from, Point3 to, double radius, Point3 up) {
    const auto [along, first, second] = axes_of(from == to ? up : to - from, up);
    const double turn_step = 2 * pi<double> / round_sides;
    radius /= sin_cos(turn_step / 2).cos;
    ShapeGrid grid{round_sides + 1};
    for (const bool is_far : {false, true}) {
        for (std::size_t ring = 0; ring <= rings_in_half; ++ring) {
            const auto [width, depth] =
                sin_cos(turn_step * static_cast<double>(is_far ? rings_in_half - ring : ring));
            const Point3 center = is_far ? to + along * (depth * radius) : from - along * (depth * radius);
            for (std::size_t side = 0; side <= round_sides; ++side) {
                const auto [sin, cos] = sin_cos(turn_step * static_cast<double>(side % round_sides));
                grid.points.push_back(center + (first * cos + second * sin) * (width * radius));
            }
        }
    }
    return grid;
}

// A plane becomes a block that covers its part of a box.
template <Vector3 V>
ShapeGrid grid_of(const Shape<V>& shape, Point3 up, const Box<Point3>& rest) {
    if (const auto* sphere = std::get_if<Sphere<V>>(&shape))
        return capsule_grid(Point3(sphere->center), Point3(sphere->center),
                            static_cast<double>(sphere->radius), up);
    if (const auto* capsule = std::get_if<Segment<V>>(&shape))
        return capsule_grid(Point3(capsule->from), Point3(capsule->to), static_cast<double>(capsule->radius),
                            up);
    if (const auto* box = std::get_if<OrientedBox<V>>(&shape))
        return box_grid(Point3(box->center), Point3(box->half_size),
                        axes_of(Point3(box->facing), Point3(box->up)));
    if (const auto* box = std::get_if<Box<V>>(&shape))
        return box_grid((Point3(box->min) + Point3(box->max)) / 2.0,
                        (Point3(box->max) - Point3(box->min)) / 2.0, axes_of({1, 0, 0}, {0, 1, 0}));
    const Plane<V>& plane = *std::get_if<Plane<V>>(&shape);
    const auto axes = axes_of(Point3(plane.normal), up);
    const double reach = magnitude(rest.max - rest.min) / 2;
    const double height = detail::dot(center(rest) - Point3(plane.point), axes[0]);
    if (!is_bounded(rest) || rest.min.x > rest.max.x || height > 2 * reach) return {};
    const double depth = greater(reach - height, reach);
    return box_grid(center(rest) - axes[0] * (height + depth / 2), {depth / 2, reach, reach}, axes);
}

}  // namespace steer::detail::inline STEER_ISA::baking
