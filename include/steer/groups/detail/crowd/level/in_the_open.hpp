#pragma once

// Most of a soft horde is far from any wall and has no route. Such an agent is in the open, and the step
// leaves out its path as it would on blank ground.

#include <cmath>
#include <cstddef>

#include <steer/groups/detail/crowd/level/crowd_level.hpp>

namespace steer::detail::inline STEER_ISA {

// Notes the room around an agent that has just looked for its way. On floors and on chunks, it needs its path
// anyway.
template <Vector2 V>
void note_room(const Planner<V>& planner, const CrowdAgent<V>& agent, const mesh::Spot& spot,
               Chase<V>& chase) {
    constexpr Scalar<V> most_radii = 12;
    const mesh::World<V>& world = *planner.world;
    const mesh::Walker walker = world.walker(agent.vehicle.radius, *planner.filter, agent.height);
    chase.free.radius = 0;
    if (!is_soft(agent) || world.level().surface.has_floors() || world.level().is_streamed ||
        !walker.is_open(spot.face))
        return;
    const double room = mesh::room_at(walker, spot, world.to_steps(most_radii * agent.vehicle.radius));
    chase.free = {world.place_at(spot).point, world.to_distance(room - 2 * world.level().rounding)};
    chase.ground = world.fingerprint();
}

// That of three steps, since others may push the agent faster than it goes.
template <Vector2 V>
Scalar<V> least_open_room(V velocity, Scalar<V> max_speed, Scalar<V> dt) {
    return 3 * dt * greater(max_speed, std::abs(velocity.x) + std::abs(velocity.y));
}

template <Vector2 V>
bool has_room_for_step(const Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level, Scalar<V> dt) {
    if (!agents.follows_horde(i)) return false;
    const CrowdAgent<V>& agent = agents.bodies[i];
    const Chase<V>& chase = agents.target_of(i)->chase;
    const auto spare =
        chase.free.radius - least_open_room(agent.vehicle.velocity, agent.vehicle.max_speed, dt);
    return spare > 0 && squared(agent.vehicle.position - chase.free.center) < square(spare) &&
           is_soft(agent) && level.obstacles.speed_bound() == 0 && level.sliding.speed_bound() == 0 &&
           chase.ground == level.ground_for(agent.obstacle_mask).fingerprint();
}

// Call it in each step of the agent, once a horde may have led it.
template <Vector2 V>
void update_openness(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level, Scalar<V> dt) {
    const bool has_room = !agents.paths.empty() && has_room_for_step(agents, i, level, dt);
    if (has_room == agents.is_in_the_open(i)) return;
    PathState<V>& path = agents.paths[i];
    if (has_room &&
        (agents.has_route(i) || path.way_out || path.standstill.turn_left > 0 || path.is_stationary))
        return;
    path.footing.spot = {};
    agents.in_the_open.resize(agents.size());
    agents.in_the_open[i] = has_room ? 1 : 0;
}

}  // namespace steer::detail::inline STEER_ISA
