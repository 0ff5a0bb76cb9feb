#pragma once

// A view of the obstacles that spares a boid from searching them several times from one place in a step.

#include <optional>

#include <steer/geometry/cast.hpp>

namespace steer::detail::inline STEER_ISA {

// The obstacles, with the knowledge that no surface is nearer to `center` than the distance `clearance`.
// Queries give the same results as on the obstacles themselves.
template <Vector V, ObstaclesOf<V> Set>
struct KnownClearance {
    const Set& obstacles;
    V center;
    Scalar<V> clearance;

    friend std::optional<Hit<V>> nearest(const KnownClearance& known, V point, Scalar<V> reach) {
        if (point == known.center && reach < known.clearance) return std::nullopt;
        return nearest(known.obstacles, point, reach);
    }

    friend std::optional<Hit<V>> cast(const KnownClearance& known, const Sweep<V>& sweep) {
        return cast(known.obstacles, sweep);
    }
};

}  // namespace steer::detail::inline STEER_ISA
