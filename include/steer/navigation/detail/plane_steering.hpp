#pragma once

// The wish that takes a plane along a route. It cannot stop at a corner, so it chases a point one turning
// radius ahead (pure pursuit: Coulter, 1992). It flies that ahead of time, and if it would touch anything, it
// takes the nearest direction from which it would not.

#include <span>

#include <steer/agent/detail/turn_lag.hpp>
#include <steer/geometry/detail/fan.hpp>
#include <steer/navigation/route.hpp>

namespace steer::detail::inline STEER_ISA {

// A point that moves on along a line of points, and stays at the last.
template <Vector V>
struct Carrot {
    std::span<const V> ahead;
    V point;

    // It starts at the nearest place on the legs up to the one that the body is on.
    static Carrot on(const Route<V>& route, V position) {
        const std::span<const V> points = route.points;
        Carrot best{{}, points.back()};
        for (std::size_t i = 1; i <= route.next && route.next < points.size(); ++i) {
            const V point =
                points[i - 1] + (points[i] - points[i - 1]) * share_along(points[i - 1], points[i], position);
            if (i == 1 || squared(point - position) <= squared(best.point - position))
                best = {points.subspan(i), point};
        }
        return best;
    }

    void keep_ahead_of(V position, Scalar<V> distance) {
        for (auto left = distance - magnitude(point - position); left > 0 && !ahead.empty();) {
            const auto leg = magnitude(ahead[0] - point);
            if (leg > left) return void(point += (ahead[0] - point) * (left / leg));
            left -= leg;
            point = ahead[0];
            ahead = ahead.subspan(1);
        }
    }
};

// How many of the steps of a trial flight are clear. It holds a direction for the first few, unless that is
// zero.
template <Vector V, std::predicate<V, V> IsClear>
int trial_flight(const Vehicle<V>& plane, Carrot<V> carrot, V held, Scalar<V> turn_radius, int steps,
                 const IsClear& is_clear) {
    constexpr auto turn_per_step = Scalar<V>(0.25);  // radians
    constexpr int held_steps = 6;
    V position = plane.position;
    V facing = unit(plane.facing, axis<V>(0));
    for (int step = 0; step < steps; ++step) {
        carrot.keep_ahead_of(position, turn_radius);
        const V wanted = step < held_steps && held != V(0) ? held : carrot.point - position;
        const V turn = side_toward(wanted, facing) * lesser(angle_between(facing, wanted), turn_per_step);
        const V next_facing = unit(detail::rotation(facing, turn)(facing));
        const V next = position + unit(facing + next_facing) * (turn_radius * turn_per_step);
        if (!is_clear(position, next)) return step;
        position = next;
        facing = next_facing;
    }
    return steps;
}

// is_clear(from, to, radius) tests a straight flight. `speed` is the one to fly at while the way is clear.
template <Vector V, std::predicate<V, V, Scalar<V>> IsClear>
STEER_RARE V plane_velocity(const Vehicle<V>& plane, Carrot<V> carrot, Scalar<V> speed,
                            const IsClear& is_clear) {
    using T = Scalar<V>;
    constexpr int steps = 12;
    const T turn_radius =
        greater(greater(magnitude(plane.velocity), plane.min_speed) * turn_lag(plane), plane.radius);
    const auto clear_steps = [&](V held) {
        return trial_flight(plane, carrot, held, turn_radius, steps, [&](V from, V to) {
            return is_clear(from, to, plane.radius + turn_radius / 32);
        });
    };
    carrot.keep_ahead_of(plane.position, turn_radius);
    V best = unit(carrot.point - plane.position, unit(plane.facing, axis<V>(0)));
    int most_steps = clear_steps(V(0));
    if (most_steps == steps) return best * greater(speed, plane.min_speed);
    for (const V& direction : fan_around(best)) {
        const int count = most_steps < steps ? clear_steps(direction) : 0;
        if (count <= most_steps) continue;
        most_steps = count;
        best = direction;
    }
    return best * plane.min_speed;
}

}  // namespace steer::detail::inline STEER_ISA
