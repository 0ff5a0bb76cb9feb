#pragma once

// The search for the nearest clear direction past what blocks a sweep.

#include <array>
#include <cmath>
#include <optional>

#include <steer/geometry/cast.hpp>

namespace steer::detail::inline STEER_ISA {

// The given side and its opposite, and in 3D the two between them.
template <Vector V>
auto sides(V forward, V side) {
    if constexpr (Vector2<V>) {
        return std::array{side, -side};
    } else {
        return std::array{side, -side, glm::cross(forward, side), glm::cross(side, forward)};
    }
}

// A unit vector after a turn toward `side`, which is one at right angles to it.
template <Vector V>
V turned(V forward, V side, Scalar<V> angle) {
    const auto [sin, cos] = sin_cos(angle);
    return forward * cos + side * sin;
}

// A turn after which the way is clear.
template <Vector V>
struct Opening {
    V side;           // A unit vector at right angles to the course.
    Scalar<V> angle;  // Radians to turn toward that side.
};

// The angle from `forward` toward `side` past which a probe of that radius and length misses a point.
template <Vector V>
Scalar<V> angle_past(V offset, V forward, V side, Scalar<V> radius, Scalar<V> length) {
    using T = Scalar<V>;
    const T x = detail::dot(offset, forward);
    const T y = detail::dot(offset, side);
    const T squared_tangent = greater(squared(offset) - square(radius), 0);
    // The point's distance along the probe when it last touches: on the flank, or on the tip if it is far.
    const T along = squared_tangent <= square(length) ? std::sqrt(squared_tangent)
                                                      : (square(length) + squared_tangent) / (2 * length);
    const T across = std::sqrt(greater(x * x + y * y - along * along, T(0)));
    // The sum of the angles of (x, y) and (along, across), which takes only one arc tangent.
    const auto way = unit(glm::vec<2, T>(along, across), {1, 0});
    const T sum = arc_tangent(y * way.x + x * way.y, x * way.x - y * way.y);
    return y >= 0 && x < 0 && sum < 0 ? sum + 2 * pi<T> : sum;
}

// Each try in a search for a clear direction turns by at least a step that grows by this factor, which bounds
// the number of tries.
template <Real T>
inline constexpr T turn_step_growth = T(1.2);

// The smallest turn off a blocked sweep after which the way is clear, or a half turn if there is none.
// Each try turns just past the point or the sphere that the last one hit, so no gap is skipped, however
// narrow.
template <Vector V, ObstaclesOf<V> Set>
Opening<V> nearest_opening(const Set& obstacles, const Sweep<V>& blocked, const Hit<V>& first_hit) {
    using T = Scalar<V>;
    const V forward = unit(blocked.to - blocked.from);
    const T length = magnitude(blocked.to - blocked.from);
    Opening<V> best{side_toward(first_hit.normal, forward), pi<T>};
    for (const V& side : sides(forward, best.side)) {
        Opening<V> tried{side, 0};
        std::optional<Hit<V>> hit = first_hit;
        constexpr T first_step = T(0.002);  // Radians.
        for (T least_step = first_step; hit; least_step *= turn_step_growth<T>) {
            const V center = hit->point - hit->normal * hit->hint.sphere_radius;
            const T past = angle_past(center - blocked.from, forward, side,
                                      blocked.radius + hit->hint.sphere_radius, length);
            tried.angle = greater(tried.angle, past) + least_step;
            if (!(tried.angle < best.angle)) break;
            const V way = turned(forward, side, tried.angle);
            hit = cast(obstacles, Sweep<V>{blocked.from, blocked.from + way * length, blocked.radius});
        }
        if (tried.angle < best.angle) best = tried;
    }
    return best;
}

}  // namespace steer::detail::inline STEER_ISA
