#pragma once

// How a crowd's agents get out of the way of obstacles that move. Routes know only where those are now.

#include <steer/agent/blend.hpp>
#include <steer/behaviors/avoid_obstacles.hpp>
#include <steer/groups/crowd_agent.hpp>
#include <steer/navigation/detail/mesh/world.hpp>

namespace steer::detail::inline STEER_ISA {

// Only a mesh with floors heeds an obstacle's elevations.
template <Vector2 V>
bool is_on_floor(const mesh::World<V>& ground, ObstacleHandle handle, Scalar<V> elevation) {
    const auto [low, high] = ground.obstacles().elevations(*ground.obstacles().index_of(handle));
    return !ground.level().surface.has_floors() || (low <= elevation && elevation <= high);
}

// Puts a dodge before the wish, if the first obstacle that the agent would touch is one that moves.
template <Vector2 V>
STEER_RARE void dodge_moving_obstacles(const CrowdAgent<V>& agent, const mesh::World<V>& ground,
                                       Steering<V>& wish) {
    const Vehicle<V>& vehicle = agent.vehicle;
    if (agent.scripted || !(max_acceleration(vehicle) > 0)) return;
    const auto margin = 2 * vehicle.radius;  // room for a neighbor who must get out of the way too
    const auto threat = first_threat(vehicle, ground.obstacles(), vehicle.radius + margin);
    if (!threat || threat->velocity == V(0) || !is_on_floor(ground, threat->obstacle, agent.elevation))
        return;
    wish = priority(avoid_obstacles(vehicle, ground.obstacles(), {.margin = margin}), wish);
}

}  // namespace steer::detail::inline STEER_ISA
