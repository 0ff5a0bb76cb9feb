#pragma once

// The shortest ways between two poses for a body with a turning radius, on open ground.

#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include <steer/driving/detail/ways/shortest_curves.hpp>
#include <steer/geometry/path.hpp>

namespace steer {

/// Where a body is, and which way it points.
template <Vector2 V>
struct Pose {
    V position{0};          ///< For a car, the middle of the rear axle.
    Scalar<V> heading = 0;  ///< Radians from +x toward +y.
};

/// The part of a curve that is driven in one gear.
template <Vector2 V>
struct CurveLeg {
    Path<V> path{};           ///< Where the body's position goes.
    bool is_reverse = false;  ///< Whether the body backs along it.
};

namespace detail::inline STEER_ISA {

template <Vector2 V>
Frame<V> frame_of(const Pose<V>& pose) {
    return {pose.position, from_angle<V>(pose.heading)};
}

template <Vector2 V>
std::optional<Curve<Scalar<V>>> shortest_curve(const Pose<V>& from, const Pose<V>& to,
                                               const CurveOptions<Scalar<V>>& options) {
    using T = Scalar<V>;
    std::optional<Curve<T>> best;
    T least = unlimited<T>;
    if (!(options.radius > 0) || !is_finite(options.radius + from.heading + to.heading) ||
        !is_finite(to.position - from.position))
        return best;
    for_each_curve(frame_of(from), frame_of(to), options, [&](const Curve<T>& curve) {
        T length = 0;
        for (const Arc<T>& arc : curve.arcs()) length += std::abs(arc.length);
        if (!(length < least)) return;
        least = length;
        best = curve;
    });
    return best;
}

template <Vector2 V>
std::vector<CurveLeg<V>> legs_of(const Pose<V>& from, const Curve<Scalar<V>>& curve) {
    using T = Scalar<V>;
    constexpr T most_turn = T(1) / 32;  // radians between two points
    const std::span<const Arc<T>> arcs = curve.arcs();
    Frame<V> frame = frame_of(from);
    std::vector<CurveLeg<V>> legs;
    std::vector<V> points;
    for (std::size_t i = 0; i < arcs.size(); ++i) {
        for_each_piece(frame, arcs[i], {unlimited<T>, most_turn}, [&](const Frame<V>& start, const Arc<T>&) {
            points.push_back(start.position);
            return true;
        });
        frame = after(frame, arcs[i]);
        if (i + 1 < arcs.size() && arcs[i + 1].gear() == arcs[i].gear()) continue;
        points.push_back(frame.position);
        legs.push_back({Path<V>(points), arcs[i].length < 0});
        points.clear();
    }
    return legs;
}

}  // namespace detail::inline STEER_ISA

/// The shortest way for a body that goes only forward: a Dubins curve. Its points are under 2 degrees of turn
/// apart. It is empty if a value is not finite, or the radius is not positive.
template <Vector2 V>
Path<V> dubins_path(const Pose<V>& from, const Given<Pose<V>>& to, Scalar<V> turn_radius) {
    const auto curve = detail::shortest_curve(from, to, {turn_radius, unlimited<Scalar<V>>});
    if (!curve) return {};
    return curve->size == 0 ? Path<V>{from.position} : detail::legs_of(from, *curve).front().path;
}

/// The same for a body that may also reverse: a Reeds-Shepp curve, with a path for each gear in turn. There
/// are none if the poses are the same.
template <Vector2 V>
std::vector<CurveLeg<V>> reeds_shepp_paths(const Pose<V>& from, const Given<Pose<V>>& to,
                                           Scalar<V> turn_radius) {
    const auto curve = detail::shortest_curve(from, to, {turn_radius, 1});
    return curve ? detail::legs_of(from, *curve) : std::vector<CurveLeg<V>>();
}

}  // namespace steer
