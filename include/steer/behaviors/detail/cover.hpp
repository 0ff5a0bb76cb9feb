#pragma once

// The geometry of hiding: the spot behind a shape, whether the spot is out of sight, and the way there. The
// eye is the threat's position.

#include <optional>

#include <steer/agent/vehicle.hpp>
#include <steer/behaviors/detail/openings.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/geometry/obstacles.hpp>

namespace steer::detail::inline STEER_ISA {

// A body is shrunk to this share, so that merely touching a surface does not count as a hit.
template <Real T>
inline constexpr T short_of_contact = T(0.99);

// A hiding spot and the way there.
template <Vector V>
struct Hideout {
    V spot;
    V direction;       // The unit direction in which to set off.
    V corner;          // The point to pass on the way, or the spot itself.
    Scalar<V> length;  // The length of the way, by the corner.
};

// Where a body of that radius touches the shape's far side, on the line from the eye through its middle.
template <Vector V, ShapeOf<V> S>
std::optional<V> spot_behind(const S& shape, V eye, Scalar<V> radius) {
    const Box<V> box = bounds(shape);
    if (!is_bounded(box)) return std::nullopt;
    V middle = center(box);
    // A bent shape may not cover the center of its bounds.
    if (const Hit<V> hit = nearest(shape, middle); hit.distance > 0) middle = hit.point - hit.normal * radius;
    const V away = unit(middle - eye);
    // The body is swept toward the eye from a start that is sure to be clear of the shape.
    const V beyond = middle + away * (magnitude(box.max - box.min) + 3 * radius);
    const auto hit = cast(shape, Sweep<V>{beyond, eye, radius});
    return hit ? std::optional(beyond - away * hit->distance) : std::nullopt;
}

// Whether the center and the flanks of a body there are out of the eye's sight.
template <Vector V, ObstaclesOf<V> Set>
bool is_covered(const Set& obstacles, V eye, V spot, Scalar<V> radius) {
    const auto is_unseen = [&](V side) {
        return cast(obstacles, Sweep<V>{eye, spot + side * radius}).has_value();
    };
    const V sight = unit(spot - eye);
    const auto flanks = sides(sight, perpendicular(sight));
    return is_unseen(V(0)) && all_of(flanks, is_unseen);
}

// The way to the spot around the shape, on the vehicle's side of the line of sight. Following it keeps the
// vehicle on that side, whereas the smaller turn changes sides halfway along a wall.
template <Vector V, ShapeOf<V> S>
Hideout<V> way_around(const S& shape, const Vehicle<V>& vehicle, V eye, V spot, Scalar<V> margin) {
    using T = Scalar<V>;
    const V from = vehicle.position;
    const V forward = unit(spot - from);
    // The swept body is a little thinner than the room at the spot and at the start, so both ends are free.
    const T radius =
        lesser(vehicle.radius + margin * T(0.75), nearest(shape, from).distance * short_of_contact<T>);
    Hideout<V> way{spot, forward, spot, magnitude(spot - from)};
    auto hit = cast(shape, Sweep<V>{from, spot, greater(radius, 0)});
    if (!hit || !(radius > 0)) return way;

    // `flank` is the vehicle's side of the line of sight, and `side` is the same side of the way ahead.
    const V sight = unit(spot - eye);
    const V flank = side_toward(from - spot, sight);
    const V side =
        side_toward(flank * detail::dot(sight, forward) - sight * detail::dot(flank, forward), forward);
    const T reach = way.length + magnitude(bounds(shape).max - bounds(shape).min);
    // Each try turns just past the point that the last one hit.
    constexpr T first_step = T(0.01);  // Radians.
    for (T angle = 0, least_step = first_step; hit && angle < pi<T>; least_step *= turn_step_growth<T>) {
        way.corner = hit->point;
        angle = greater(angle, angle_past(way.corner - from, forward, side, radius, reach)) + least_step;
        way.direction = detail::rotation(forward, side * angle)(forward);
        hit = cast(shape, Sweep<V>{from, from + way.direction * reach, radius});
    }
    way.length = magnitude(way.corner - from) + magnitude(spot - way.corner);
    return way;
}

}  // namespace steer::detail::inline STEER_ISA
