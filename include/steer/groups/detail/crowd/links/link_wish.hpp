#pragma once

// How an agent walks up to a link: it stands back while it waits, and takes a run-up once its way is clear.

#include <steer/groups/detail/crowd/links/crossing.hpp>
#include <steer/groups/detail/crowd/solver/neighbors.hpp>
#include <steer/navigation/detail/route_steering.hpp>

namespace steer::detail::inline STEER_ISA {

inline Urgency urgency_at(CrossingStage stage) {
    if (stage == CrossingStage::nearing || stage == CrossingStage::waiting) return Urgency::waiting;
    return stage == CrossingStage::leaving ? Urgency::clearing : Urgency::usual;
}

// The distance past the start at which an agent aims to stop, so that it gets there at the link's speed.
template <Vector2 V>
Scalar<V> overrun_of(const Crossing<V>& crossing, const Vehicle<V>& vehicle) {
    if (!crossing.is_clear) return 0;
    const V direction = unit(crossing.start.point - vehicle.position);
    if (crossing.direction() == V(0)) return 0;
    return lesser(braking_distance(crossing.speed, planned_braking(vehicle)),
                  room_past_turn(vehicle, direction, crossing.direction()));
}

// One who waits in line with a link steps to the right of it, which leaves a way for those who come off it.
template <Vector2 V>
V keep_right_of(const Crossing<V>& crossing, const Vehicle<V>& vehicle, V direction) {
    const V right = -perpendicular(crossing.direction());
    const auto shortfall = 2 * vehicle.radius - detail::dot(vehicle.position - crossing.start.point, right);
    const auto alignment = greater(detail::dot(direction, crossing.direction()), 0);
    return right * (vehicle.max_speed * alignment * share(shortfall, vehicle.radius));
}

// Changes the wish that follows the route.
template <Vector2 V>
STEER_RARE void wish_at_link(const Vehicle<V>& vehicle, const Crossing<V>& crossing, const Route<V>& route,
                             Scalar<V> dt, Steering<V>& wish) {
    using T = Scalar<V>;
    constexpr T stand_off = T(3.5);  // radii, which is beyond the room that is kept for one who lands there
    const V direction =
        unit(wish.velocity, unit(crossing.start.point - vehicle.position, crossing.direction()));
    if (urgency_at(crossing.stage) == Urgency::waiting) {
        const T spare = crossing.way_left - stand_off * vehicle.radius;
        const T backward = greater(-spare - vehicle.radius / 2, 0);
        const T speed = backward > 0 ? -vehicle.max_speed * share(backward, 2 * vehicle.radius)
                                     : lesser(stopping_speed(spare, planned_braking(vehicle) / 2, dt),
                                              magnitude(wish.velocity));
        // The stop decides who goes first. It is never so near that the agent would seem to have arrived.
        wish = {.velocity = limited(direction * speed + keep_right_of(crossing, vehicle, direction),
                                    vehicle.max_speed),
                .strength = 1,
                .stop = direction * (crossing.way_left + vehicle.radius)};
    } else if (crossing.stage == CrossingStage::admitted && route.next == Internals::state(route).walk_end) {
        const V way = crossing.start.point - vehicle.position;
        const T room = magnitude(way) + overrun_of(crossing, vehicle);
        if (crossing.speed == 0 || !crossing.is_clear) return;
        wish.velocity = stop_after(vehicle, unit(way), room, vehicle.max_speed).velocity;
        wish.stop = unit(way) * greater(room, magnitude(*wish.stop));
    }
}

// A runner does not brake for the ledge that it is about to leave, so the walls beyond the start move back.
template <Vector2 V>
STEER_RARE void open_run_up(const Crossing<V>& crossing, const Vehicle<V>& vehicle, Neighborhood<V>& found) {
    using T = Scalar<V>;
    constexpr T least_cosine = T(0.7);  // between its way and the link
    const V way = crossing.start.point - vehicle.position;
    const T shift = overrun_of(crossing, vehicle) * T(1.25) - vehicle.radius / 2;
    const bool is_on_course = detail::dot(unit(way), crossing.direction()) > least_cosine &&
                              std::abs(wedge(unit(vehicle.velocity), way)) < vehicle.radius / 2;
    if (shift <= 0 || !is_on_course || crossing.way_left > magnitude(way) + vehicle.radius) return;
    for (NearWall<V>& wall : found.walls()) {
        const T across = detail::dot(wall.toward, crossing.direction());
        const T ahead = detail::dot(way, wall.toward);
        if (across > 0 && ahead > magnitude(way) / 2 && wall.gap >= ahead - vehicle.radius / 4)
            wall.gap += shift * across;
    }
}

}  // namespace steer::detail::inline STEER_ISA
