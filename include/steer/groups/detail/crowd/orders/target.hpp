#pragma once

// Getting within range of a point, an agent or an obstacle.

#include <cmath>
#include <variant>

#include <steer/agent/motion.hpp>
#include <steer/geometry/obstacles.hpp>
#include <steer/groups/crowd_agent.hpp>
#include <steer/groups/detail/crowd/orders/order.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
struct Target {
    using T = Scalar<V>;

    std::variant<Place<V>, AgentHandle, ObstacleHandle> subject;
    T range = 0;

    // These two are as of this step.
    V center{0};   // the destination around which its attackers settle
    T excess = 0;  // how much nearer the agent means to get
};

// A target as one agent sees it.
template <Vector2 V>
struct Sighting {
    V center;
    Scalar<V> elevation;
    V contact;     // where the agent would touch it
    V outward{0};  // the unit direction away from it there, or zero for a point
    Scalar<V> gap = 0;
};

template <Vector2 V>
Sighting<V> sighting_of(const Place<V>& place, const Vehicle<V>& vehicle) {
    return {place.point, place.elevation, place.point, V(0), magnitude(place.point - vehicle.position)};
}

template <Vector2 V>
Sighting<V> sighting_of(const Shape<V>& shape, Scalar<V> elevation, const Vehicle<V>& vehicle) {
    const Hit<V> hit = nearest(shape, vehicle.position);
    const V middle = std::holds_alternative<Plane<V>>(shape) ? hit.point : center(bounds(shape));
    return {middle, elevation, hit.point + hit.normal * vehicle.radius, hit.normal,
            hit.distance - vehicle.radius};
}

// The time in which a vehicle would cover its way to a stop, if it kept a speed.
template <Vector2 V>
Scalar<V> lead_time(const Vehicle<V>& vehicle, Scalar<V> speed) {
    return planned_braking(vehicle) > 0 ? vehicle.response_time + speed / (2 * planned_braking(vehicle)) : 0;
}

template <Vector2 V>
bool is_level_with(const CrowdAgent<V>& agent, const Sighting<V>& seen, Scalar<V> range) {
    return std::abs(seen.elevation - agent.elevation) <= agent.height + range;
}

// An agent cannot be sure to get nearer than a sixth of its radius, so a shorter range counts as that much.
template <Vector2 V>
bool is_in_range(const CrowdAgent<V>& agent, const Sighting<V>& seen, Scalar<V> range) {
    return seen.gap <= greater(range, agent.vehicle.radius / 6) && is_level_with(agent, seen, range);
}

// Sets the order's goal for an agent that closes in on a target. The goal is right beside the target, so that
// a wall at the edge of the range does not matter. Once in range, the goal is where the agent stands.
template <Vector2 V>
void close_in(const CrowdAgent<V>& agent, const Sighting<V>& seen, Target<V>& target, Order<V>& order) {
    using T = Scalar<V>;
    // From afar, a goal that is out of date by this share of the way does as well, and spares repairs to the
    // route.
    constexpr T slack_share = T(1) / 8;
    const T radius = agent.vehicle.radius;
    const T tolerance = radius * T(tuning::arrival_tolerance);
    const T wanted_gap = greater(target.range - tolerance, tolerance / 4);  // so all who arrive are in range
    target.center = seen.center;
    target.excess =
        is_level_with(agent, seen, target.range) ? greater(seen.gap - wanted_gap, 0) : unlimited<T>;

    const Place<V> goal =
        target.excess == 0
            ? Place<V>(agent.vehicle.position, agent.elevation)
            : Place<V>(seen.contact + seen.outward * lesser(wanted_gap, radius / 2), seen.elevation);
    const T slack = lesser(target.excess, seen.gap) * slack_share;
    if (!order.has_goal || separation_of(goal, *order.destination) >= slack) order.move_goal(goal, radius);
}

}  // namespace steer::detail::inline STEER_ISA
