#pragma once

// Taking an agent across a link, and setting it down on the far end.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <steer/groups/detail/crowd/agent_index.hpp>
#include <steer/groups/detail/crowd/level/crowd_level.hpp>
#include <steer/navigation/detail/link_arc.hpp>

namespace steer::detail::inline STEER_ISA {

// The velocity with which an agent leaves a link. It keeps as much of its speed as it has room to brake from.
template <Vector2 V>
V landing_velocity(const Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level,
                   const IndexedBodies<V>& nearby, Scalar<V> dt) {
    using T = Scalar<V>;
    const CrowdAgent<V>& agent = agents.bodies[i];
    const Vehicle<V>& vehicle = agent.vehicle;
    const Crossing<V>& crossing = agents.crossings[i];
    const V direction = crossing.direction();
    const T braking = planned_braking(vehicle);
    const T speed = lesser(crossing.speed, vehicle.max_speed);
    if (direction == V(0) || speed == 0 || !(braking > 0)) return V(0);

    const V end = crossing.end.point;
    const T needed = speed * dt + braking_distance(speed, braking);
    T room = lesser(needed, level.planner_for(agent, agents.paths[i])
                                .free_distance(crossing.end, end + direction * needed, vehicle.radius));
    if (agents.orders[i].has_goal)
        room = lesser(room, separation_of(crossing.end, *agents.orders[i].destination));
    // Another agent may be coming this way. It gets the room to brake, and half of the rest.
    nearby.for_each_near(end, vehicle.radius + 4 * needed, [&](std::size_t index) {
        const CrowdAgent<V>& other = agents.bodies[index];
        const V offset = other.vehicle.position - end;
        const T closing = greater(-detail::dot(other.vehicle.velocity, unit(offset)), 0);
        const T gap = magnitude(offset) - vehicle.radius - other.vehicle.radius -
                      closing * stopping_time(magnitude(other.vehicle.velocity),
                                              greater(max_acceleration(other.vehicle), braking), dt);
        const T ahead = detail::dot(unit(offset), direction);
        if (index != i && ahead > 0 && gap < 2 * needed && !agents.paths[index].is_at_link() &&
            std::abs(other.elevation - crossing.end.elevation) <= greater(agent.height, other.height))
            room = clamped(gap / 2, 0, room);
    });
    return direction * lesser(speed, stopping_speed(room, braking, dt));
}

// Puts the agent on the far end of its link, from where it goes on.
template <Vector2 V>
void land(Agents<V>& agents, std::size_t i, V velocity) {
    CrowdAgent<V>& agent = agents.bodies[i];
    Crossing<V>& crossing = agents.crossings[i];
    agent.vehicle.position = crossing.end.point;
    agent.vehicle.velocity = velocity;
    agent.elevation = crossing.end.elevation;
    agents.paths[i].footing = {};
    finish_link(agents.paths[i].route);
    agents.orders[i].outcome.delay = Delay::none;
    agents.orders[i].is_stationary = false;
    crossing.begin(CrossingStage::leaving);
}

// The share of its way that a carried agent has behind it.
template <Vector2 V>
Scalar<V> share_done(const Crossing<V>& crossing, const Vehicle<V>& vehicle) {
    const auto length =
        crossing.motion == LinkMotion::line
            ? distance_in_space(crossing.start, crossing.end)
            : greater(magnitude(crossing.end.point - crossing.start.point), 2 * vehicle.radius);
    return length > 0 ? lesser(crossing.time * crossing.speed / length, 1) : 1;
}

// Takes back as much of this step's time as the agent cannot keep up with. It may have been slowed, or be
// held back by a character controller.
template <Vector2 V>
void wait_for_body(const Vehicle<V>& vehicle, Scalar<V> dt, Crossing<V>& crossing) {
    crossing.time = greater(crossing.time - dt, 0);
    const auto lag = magnitude(crossing.point_at(share_done(crossing, vehicle)) - vehicle.position) -
                     resolution(vehicle.position);
    crossing.time += dt * share(vehicle.max_speed * dt - greater(lag, 0), crossing.speed * dt);
}

template <Vector2 V>
struct Carried {
    std::size_t agent;
    std::uint32_t layers;      // its own
    std::optional<V> landing;  // its velocity, if it lands in this step
};

// Gives a carried agent its velocity and elevation for this step. Until `set_down` it is scripted, so it goes
// just so. And it is on no layer, since its clearing keeps the others out of its way.
template <Vector2 V>
Carried<V> pick_up(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level,
                   const IndexedBodies<V>& nearby, Scalar<V> dt) {
    CrowdAgent<V>& agent = agents.bodies[i];
    Crossing<V>& crossing = agents.crossings[i];
    wait_for_body(agent.vehicle, dt, crossing);
    const auto done = share_done(crossing, agent.vehicle);
    const auto landing =
        done == 1 ? std::optional(landing_velocity(agents, i, level, nearby, dt)) : std::nullopt;
    agent.vehicle.velocity =
        limited((crossing.point_at(done) - agent.vehicle.position) / dt, agent.vehicle.max_speed);
    agent.elevation =
        elevation_on_arc(crossing.start.elevation, crossing.end.elevation, crossing.arc_height, done);
    agent.scripted = true;
    agents.orders[i].has_wish = false;
    return {i, std::exchange(agent.layers, 0), landing};
}

template <Vector2 V>
void set_down(Agents<V>& agents, const Carried<V>& carried) {
    agents.bodies[carried.agent].scripted = false;
    agents.bodies[carried.agent].layers = carried.layers;
    agents.paths[carried.agent].footing = {};
    if (carried.landing) land(agents, carried.agent, *carried.landing);
}

}  // namespace steer::detail::inline STEER_ISA
