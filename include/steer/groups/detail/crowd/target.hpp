#pragma once

// Getting within range of a point, an agent or an obstacle.

#include <cmath>
#include <optional>
#include <span>
#include <variant>

#include <steer/agent/motion.hpp>
#include <steer/geometry/obstacles.hpp>
#include <steer/groups/crowd_agent.hpp>
#include <steer/groups/detail/crowd/order.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
struct Target {
    using T = Scalar<V>;

    std::variant<Place<V>, AgentHandle, ObstacleHandle> subject;
    T range = 0;

    // These two are as of this step.
    V center{0};   // names the target to the solver, as a shared destination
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

// One who moves is seen a little ahead of where it is. Otherwise the chaser would brake, and stay out of
// range.
template <Vector2 V>
Sighting<V> sighting_of(const CrowdAgent<V>& other, const Vehicle<V>& vehicle) {
    const Vehicle<V>& body = other.vehicle;
    const V ahead = body.position + body.velocity * lead_time(vehicle, magnitude(body.velocity));
    return sighting_of<V>(Circle<V>{ahead, body.radius}, other.elevation, vehicle);
}

// All that a target's handle may name.
template <Vector2 V>
struct Subjects {
    const HandleTable<AgentHandle>& handles;
    std::span<const CrowdAgent<V>> agents;
    const Obstacles<V>& obstacles;
};

// Nothing if the target has been removed.
template <Vector2 V>
std::optional<Sighting<V>> look_at(const Target<V>& target, const CrowdAgent<V>& agent,
                                   const Subjects<V>& subjects) {
    if (const auto* place = std::get_if<Place<V>>(&target.subject)) return sighting_of(*place, agent.vehicle);
    if (const auto* handle = std::get_if<AgentHandle>(&target.subject)) {
        const auto index = subjects.handles.index_of(*handle);
        return index ? std::optional(sighting_of(subjects.agents[*index], agent.vehicle)) : std::nullopt;
    }
    const Obstacles<V>& obstacles = subjects.obstacles;
    const auto index = obstacles.index_of(*std::get_if<ObstacleHandle>(&target.subject));
    if (!index) return std::nullopt;
    const auto [low, high] = obstacles.elevations(*index);
    return sighting_of<V>(obstacles.shapes()[*index], clamped(agent.elevation, low, high), agent.vehicle);
}

// Sets the order's goal for an agent that closes in on a target. The goal is right beside the target, so that
// a wall at the edge of the range does not matter. Once in range, the goal is where the agent stands.
template <Vector2 V>
void close_in(const CrowdAgent<V>& agent, const Sighting<V>& seen, Target<V>& target, Order<V>& order) {
    using T = Scalar<V>;
    const T radius = agent.vehicle.radius;
    const T tolerance = radius * T(tuning::arrival_tolerance);
    const T wanted_gap =
        greater(target.range - tolerance, tolerance / 4);  // so all who have arrived are in range
    const bool is_on_its_floor = std::abs(seen.elevation - agent.elevation) <= agent.height + target.range;
    target.center = seen.center;
    target.excess = is_on_its_floor ? greater(seen.gap - wanted_gap, 0) : unlimited<T>;
    const Place<V> goal =
        target.excess == 0
            ? Place<V>(agent.vehicle.position, agent.elevation)
            : Place<V>(seen.contact + seen.outward * lesser(wanted_gap, radius / 2), seen.elevation);
    // From afar, a goal that is a little out of date does as well, and spares repairs to the route.
    const T slack = lesser(target.excess, seen.gap) / 8;
    if (!order.has_goal || magnitude(goal.point - *order.destination) >= slack) order.move_goal(goal, radius);
}

}  // namespace steer::detail::inline STEER_ISA
