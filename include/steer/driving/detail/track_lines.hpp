#pragma once

// Laying gates across a track, for the racing line and the passing lanes to be fitted through.

#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include <steer/driving/chassis.hpp>
#include <steer/driving/detail/least_bend.hpp>
#include <steer/geometry/path.hpp>

namespace steer::detail::inline STEER_ISA {

// How far a point lies to the left of the path at a distance along it.
template <Vector2 V>
Scalar<V> offset_from(const Path<V>& path, Scalar<V> distance, V point) {
    const V outward = point - path.point_at(distance);
    return std::copysign(magnitude(outward), wedge(path.tangent_at(distance), outward));
}

// How far a point lies to the left of the middle between the track's edges.
template <Vector2 V>
Scalar<V> offset_from_middle(const Path<V>& track, Scalar<V> distance, V point) {
    const auto [left, right] = track.width_at(distance);
    return offset_from(track, distance, point) - (left - right) / 2;
}

// How far a point can move from the track's center along `normal` and still be `inset` from the edge.
template <Vector2 V>
Scalar<V> room_along(const Path<V>& track, Scalar<V> distance, V normal, Scalar<V> inset) {
    using T = Scalar<V>;
    const bool leftward = wedge(track.tangent_at(distance), normal) > 0;
    const auto width_at = [&](T place) {
        return (leftward ? track.width_at(place).left : track.width_at(place).right) - inset;
    };
    T room = width_at(distance);
    // Inside a bend another part of the track may be nearer, and narrower. A few corrections settle that.
    for (int i = 0; i < 3 && room > 0; ++i) {
        const V point = track.point_at(distance) + normal * room;
        const T place = track.project(point, distance - 2 * room, distance + 2 * room);
        room -= greater(magnitude(point - track.point_at(place)) - width_at(place), 0);
    }
    return room;
}

// The racing line for side 0. For 1 and -1, a lane along the left or right edge, clear of a car in the
// middle.
template <Vector2 V>
Path<V> line_within(const Path<V>& track, const Chassis<V>& car, std::optional<Scalar<V>> margin, int side) {
    using T = Scalar<V>;
    STEER_ASSERT(car.length > 0, "car.length must be positive");
    if (track.length() == 0) return track;
    // A lane keeps farther from the edge, since a car tracks less exactly while it moves over.
    const T lane_margin = side == 0 ? 0 : car.width / 10;
    const T inset = car.width / 2 + margin.value_or(car.width / 6) + lane_margin;
    // The gates are half a car length apart, and the solver works in units of that spacing.
    constexpr T min_gates = 16;
    constexpr T max_gates = 100'000;
    const T steps = std::ceil(clamped(track.length() / (car.length / 2), min_gates, max_gates));
    const T spacing = track.length() / steps;
    const auto scale = static_cast<double>(spacing);
    const V origin = track.point_at(0);

    std::vector<Gate> gates(static_cast<std::size_t>(steps) + (track.closed() ? 0 : 1));
    for (std::size_t i = 0; i < gates.size(); ++i) {
        const T distance = static_cast<T>(i) * spacing;
        // Each gate is at right angles to a chord longer than the track is wide, so that the gates fan out at
        // a corner and do not cross.
        const PathWidth<T> width = track.width_at(distance);
        const T reach = greater(T(1.5) * greater(width.left, width.right), spacing);
        const V normal = perpendicular(unit(
            track.point_at(distance + reach) - track.point_at(distance - reach), track.tangent_at(distance)));
        T low = -room_along(track, distance, -normal, inset);
        T high = room_along(track, distance, normal, inset);
        const T middle = (low + high) / 2;
        if (low > high) low = high = middle;
        // A lane stays more than a car's width off the middle or, on a narrow track, most of the way to the
        // edge.
        const T aside = lesser(T(1.3) * car.width, T(0.85) * (high - middle));
        if (side > 0) low = middle + aside;
        if (side < 0) high = middle - aside;
        gates[i] = {glm::dvec2(track.point_at(distance) - origin) / scale, glm::dvec2(normal),
                    static_cast<double>(low) / scale, static_cast<double>(high) / scale};
    }

    const LeastBend line(gates, track.closed());
    std::vector<V> points(gates.size());
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = origin + V(line.point(i) * scale);
    return Path<V>(points, {.closed = track.closed(), .smooth = true});
}

}  // namespace steer::detail::inline STEER_ISA
