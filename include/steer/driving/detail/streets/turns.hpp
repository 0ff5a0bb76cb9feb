#pragma once

// Joining lanes by curves that every car can drive. A curve is a cubic that stays close to a circular arc.

#include <array>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <steer/driving/detail/streets/network.hpp>
#include <steer/geometry/detail/spline.hpp>

namespace steer::detail::inline STEER_ISA {

// Adds the points of a curve between two poses, after the first, which `points` already ends with.
template <Vector2 V>
void add_curve(std::vector<V>& points, const LanePose<V>& from, const LanePose<V>& to, Scalar<V> radius) {
    using T = Scalar<V>;
    const V chord = to.point - from.point;
    const T length = magnitude(chord);
    if (length == 0) return;
    // These slopes fit a circular arc. `half_cosine` is the cosine of half the change of direction.
    const T half_cosine = magnitude(from.tangent + to.tangent) / 2;
    V slopes(2 / (1 + half_cosine));
    // Where the two directions meet at a corner, each slope follows its own distance to the corner.
    const T sine = wedge(from.tangent, to.tangent);
    if (std::abs(sine) > T(0.1)) {
        const V legs = V(wedge(chord, to.tangent), wedge(from.tangent, chord)) / (sine * length);
        if (lesser(legs.x, legs.y) > T(0.125)) slopes *= legs * (2 * half_cosine);
    }
    const Cubic<V> curve(from.point, from.tangent * slopes.x, to.point, to.tangent * slopes.y);
    const auto steps = static_cast<int>(clamped(16 * length / radius, 4, 64));
    for (int i = 1; i < steps; ++i) points.push_back(curve.point(static_cast<T>(i) / static_cast<T>(steps)));
    points.push_back(to.point);
}

template <Vector2 V>
bool is_u_turn(const LanePose<V>& from, const LanePose<V>& to) {
    return detail::dot(from.tangent, to.tangent) < Scalar<V>(-0.9);
}

// The points of the turn between two poses. A U-turn swings out into a loop as wide as it needs.
template <Vector2 V>
std::vector<V> turn_points(LanePose<V> from, const LanePose<V>& to, Scalar<V> radius) {
    using T = Scalar<V>;
    std::vector<V> points{from.point};
    if (is_u_turn(from, to)) {
        const V chord = to.point - from.point;
        const V ahead = unit(from.tangent - to.tangent);
        const V across = side_toward(chord, ahead);
        const T half_gap = detail::dot(chord, across) / 2;
        const T loop = greater(radius, half_gap);
        // A cubic that shifts sideways by d over a length l has a curvature of up to 6 d / l^2.
        const T lead_in = greater(std::sqrt(6 * (loop - half_gap) * radius), radius / 2);
        const V center =
            from.point + chord / T(2) + ahead * (std::abs(detail::dot(chord, ahead)) / 2 + lead_in);
        for (const LanePose<V>& pose : std::array<LanePose<V>, 3>{{{center - across * loop, ahead},
                                                                   {center + ahead * loop, across},
                                                                   {center + across * loop, -ahead}}})
            add_curve(points, std::exchange(from, pose), pose, radius);
    }
    add_curve(points, from, to, radius);
    return points;
}

// Whether the turn is too short or too tight to drive.
template <Vector2 V>
bool needs_more_room(const LanePose<V>& from, const LanePose<V>& to, Scalar<V> radius) {
    if (is_u_turn(from, to)) return false;
    if (magnitude(to.point - from.point) < radius / 2) return true;
    const std::vector<V> points = turn_points(from, to, radius);
    V before = from.tangent;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const V step = points[i] - points[i - 1];
        if (angle_between(before, step) * radius > magnitude(step)) return true;
        before = step;
    }
    return false;
}

// Gives a turn a little more of its lanes, if it needs that. Each lane keeps its middle tenth.
template <Vector2 V>
bool widen_turn(StreetSegment<V>& from, StreetSegment<V>& to, Scalar<V> radius) {
    using T = Scalar<V>;
    const LanePose<V> entry = from.pose_at(from.length());
    const LanePose<V> exit = to.pose_at(0);
    if (!needs_more_room(entry, exit, radius)) return false;
    // A lopsided turn is tight only at the end that is nearer to the corner, so only that end moves.
    const T step = radius / 16;
    const T entry_excess = detail::dot(exit.point - entry.point, entry.tangent - exit.tangent);
    const T end = greater(from.used.to - (entry_excess < step ? step : 0), from.path.length() * T(0.55));
    const T start = lesser(to.used.from + (entry_excess > -step ? step : 0), to.path.length() * T(0.45));
    const bool has_changed = end < from.used.to || start > to.used.from;
    from.used.to = end;
    to.used.from = start;
    return has_changed;
}

// Adds a turn for each lane's `next`, which comes in as other lanes and goes out as the turns to them.
template <Vector2 V>
void add_turns(StreetNetwork<V>& network) {
    // A car needs some steering to spare, to correct its errors.
    const auto radius = greater(network.largest.turn_radius * Scalar<V>(1.2), network.largest.width);
    auto& segments = network.segments;
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (StreetSegment<V>& lane : segments) {
            for (const std::size_t exit : lane.next) has_changed |= widen_turn(lane, segments[exit], radius);
        }
    }
    std::vector<StreetSegment<V>> turns;
    for (StreetSegment<V>& lane : segments) {
        for (std::size_t& next : lane.next) {
            const StreetSegment<V>& exit = segments[next];
            const Path<V> path(turn_points(lane.pose_at(lane.length()), exit.pose_at(0), radius),
                               {.smooth = true});
            turns.push_back({path, {0, path.length()}, lesser(lane.speed_limit, exit.speed_limit), {next}});
            next = segments.size() + turns.size() - 1;
        }
    }
    segments.insert(segments.end(), turns.begin(), turns.end());
}

}  // namespace steer::detail::inline STEER_ISA
