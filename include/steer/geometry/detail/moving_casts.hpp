#pragma once

// Sweeps that take time, against obstacles that move. Each obstacle is met in its own frame, where it stands
// still and the sweep is still straight.

#include <concepts>
#include <optional>

#include <steer/geometry/obstacles.hpp>

namespace steer::detail::inline STEER_ISA {

// Only an `Obstacles` set knows of velocities.
template <Vector V, ObstaclesOf<V> Set>
Scalar<V> speed_bound_of(const Set& obstacles) {
    if constexpr (std::derived_from<Set, Obstacles<V>>) {
        return obstacles.speed_bound();
    } else {
        return 0;
    }
}

// The first hit of a sweep that lasts for `duration`, in a frame that moves at the velocity `frame`. The
// hit's point is where it lies in that frame at the time of the touch.
template <Vector V>
std::optional<Hit<V>> cast_in_time(const Obstacles<V>& obstacles, const Sweep<V>& sweep, Scalar<V> duration,
                                   V frame) {
    std::optional<Hit<V>> first;
    auto earliest = unlimited<Scalar<V>>;  // as a share of the duration
    const Sweep<V> within_reach{sweep.from, sweep.to + frame * duration,
                                sweep.radius + obstacles.speed_bound() * duration};
    obstacles.for_each_along(
        within_reach, unlimited<Scalar<V>>, [&](const Shape<V>& shape, ObstacleHandle handle) {
            const V drift = (velocity_of(obstacles, handle) - frame) * duration;
            const auto length = magnitude(sweep.to - drift - sweep.from);
            const auto hit =
                cast_one(obstacles, shape, handle, {sweep.from, sweep.to - drift, sweep.radius}, length);
            if (!hit || share(hit->distance, length) >= earliest) return;
            earliest = share(hit->distance, length);
            first = labeled(*hit, obstacles, handle);
            first->point += drift * earliest;
            if (drift != V(0)) first->hint = {};  // the rest of it is elsewhere when the body gets there
            first->distance = earliest * magnitude(sweep.to - sweep.from);
        });
    return first;
}

// The obstacles as a body meets them that makes its sweeps at `speed`, in a frame that moves at the velocity
// `frame`.
template <Vector V, ObstaclesOf<V> Set>
struct InMotion {
    const Set& obstacles;
    Scalar<V> speed;
    V frame{0};

    friend std::optional<Hit<V>> nearest(const InMotion& seen, V point, Scalar<V> reach) {
        return nearest(seen.obstacles, point, reach);
    }

    friend std::optional<Hit<V>> cast(const InMotion& seen, const Sweep<V>& sweep) {
        if constexpr (std::derived_from<Set, Obstacles<V>>) {
            if (seen.obstacles.speed_bound() > 0 && seen.speed > 0)
                return cast_in_time(seen.obstacles, sweep, magnitude(sweep.to - sweep.from) / seen.speed,
                                    seen.frame);
        }
        return cast(seen.obstacles, sweep);
    }
};

}  // namespace steer::detail::inline STEER_ISA
