#pragma once

// The streets as drivers read them: segments that join end to start, each a lane or a turn between two lanes.
// All distances are those of a car's position, so a car is a point here and its size is in the intervals.

#include <cmath>
#include <cstddef>
#include <vector>

#include <steer/core/detail/reset_on_move.hpp>
#include <steer/driving/chassis.hpp>
#include <steer/geometry/path.hpp>

namespace steer::detail::inline STEER_ISA {

template <Real T>
struct Interval {
    T from = 0;
    T to = 0;

    [[nodiscard]] bool meets(const Interval& other) const { return from < other.to && other.from < to; }
    [[nodiscard]] Interval shifted(T shift) const { return {from + shift, to + shift}; }
    [[nodiscard]] Interval joined(const Interval& other) const {
        return {lesser(from, other.from), greater(to, other.to)};
    }
};

// A point on a lane, and the unit direction of travel there.
template <Vector2 V>
struct LanePose {
    V point{0};
    V tangent{0};
};

// How far a body reaches from the car's position, and how tightly the car turns.
template <Real T>
struct Footprint {
    T front = 0;
    T rear = 0;
    T width = 0;
    T turn_radius = 0;

    bool operator==(const Footprint&) const = default;

    // The smallest footprint that covers both.
    [[nodiscard]] Footprint joined(const Footprint& other) const {
        return {greater(front, other.front), greater(rear, other.rear), greater(width, other.width),
                greater(turn_radius, other.turn_radius)};
    }
};

template <Vector2 V>
Footprint<Scalar<V>> footprint_of(const Chassis<V>& car) {
    return {car.length / 2 + car.center_offset, car.length / 2 - car.center_offset, car.width,
            car.turn_radius};
}

// The body of a car at the pose, grown by the margin on every side.
template <Vector2 V>
OrientedBox<V> body_at(const LanePose<V>& pose, const Footprint<Scalar<V>>& car, Scalar<V> margin) {
    return {pose.point + pose.tangent * ((car.front - car.rear) / 2),
            V((car.front + car.rear) / 2 + margin, car.width / 2 + margin), pose.tangent};
}

// A car within `here` on one segment may touch a car within `there` on the other.
template <Real T>
struct Conflict {
    Interval<T> here{};
    std::size_t other = 0;
    Interval<T> there{};
};

template <Vector2 V>
struct StreetSegment {
    using T = Scalar<V>;

    Path<V> path{};
    Interval<T> used{};  // The part of the path that is driven. Turns may take the rest of a lane.
    T speed_limit = unlimited<T>;
    std::vector<std::size_t> next{};  // A lane's turns, or the one lane that a turn leads to.

    std::vector<T>
        radii{};  // At even steps: the squared speed that the bends allow, per unit of acceleration.
    std::vector<Conflict<T>> conflicts{};
    std::vector<Interval<T>> zones{};  // Where a car needs the right of way, in the order of their starts.
    std::size_t capacity = 1;          // How many of the largest cars can surely queue between its zones.

    [[nodiscard]] T length() const { return used.to - used.from; }

    [[nodiscard]] LanePose<V> pose_at(T distance) const {
        return {path.point_at(used.from + distance), path.tangent_at(used.from + distance)};
    }

    [[nodiscard]] T radius_at(T distance) const {
        const T place = share(distance, length()) * static_cast<T>(radii.size() - 1);
        const std::size_t i = lesser(static_cast<std::size_t>(place), radii.size() - 2);
        return radii[i] + (radii[i + 1] - radii[i]) * (place - static_cast<T>(i));
    }
};

template <Vector2 V>
struct StreetNetwork {
    std::vector<StreetSegment<V>> segments{};  // The lanes under their own indices, and then the turns.
    ResetOnMove<std::size_t> lane_count;
    Footprint<Scalar<V>> largest{};  // The design vehicle, which covers every car.
};

// How many even steps a segment is sampled in. Each is about a quarter of a car's width.
template <Vector2 V>
std::size_t sample_steps(const StreetSegment<V>& segment, const Footprint<Scalar<V>>& car) {
    constexpr auto max_steps = Scalar<V>(1e6);
    return static_cast<std::size_t>(std::ceil(clamped(4 * segment.length() / car.width, 1, max_steps)));
}

// Fills in the radii by a backward pass, for a car that brakes as hard as it corners.
template <Vector2 V>
void measure_bends(StreetSegment<V>& segment, const Footprint<Scalar<V>>& car) {
    using T = Scalar<V>;
    const std::size_t steps = sample_steps(segment, car);
    const T step = segment.length() / static_cast<T>(steps);
    segment.radii.resize(steps + 1);
    T radius = car.turn_radius * T(1e6);  // As good as straight.
    for (std::size_t i = steps + 1; i-- > 0;) {
        const T distance = segment.used.from + static_cast<T>(i) * step;
        // The turn over a short way finds a polyline's corners too, and evens out a spline's ripples.
        const T from = greater(distance - car.turn_radius / 4, 0);
        const T to = lesser(distance + car.turn_radius / 4, segment.path.length());
        const T turn = angle_between(segment.path.tangent_at(from), segment.path.tangent_at(to));
        radius += 2 * step;
        if (turn * radius > to - from) radius = (to - from) / turn;
        segment.radii[i] = radius;
    }
}

}  // namespace steer::detail::inline STEER_ISA
