#pragma once

// A small crowd with each kind of body that turns. They come from both sides of a gate.

#include <steer/groups/crowd.hpp>

namespace support {

inline steer::Crowd<glm::vec2> motor_pool() {
    using V = glm::vec2;
    steer::Crowd<V> crowd;
    crowd.obstacles = {steer::Box<V>{{-1, 4}, {1, 60}}, steer::Box<V>{{-1, -60}, {1, -4}}};
    const auto send = [&](steer::CrowdAgent<V> agent, V from) {
        agent.vehicle.position = from;
        const steer::AgentHandle handle = crowd.add(agent);
        crowd.set_goal(handle, {-from.x * 1.5F, from.y});
        crowd.set_goal_facing(handle, {0, 1});
    };
    const steer::Vehicle<V> heavy{.max_speed = 6, .max_force = 4, .max_turn_rate = 0.7F};
    send({.vehicle = heavy, .box = {3.5F, 3.5F, 3.4F}}, {-14, 8});
    send({.vehicle = heavy, .turn_radius = 4.5F, .box = {3.6F, 0.9F, 2}}, {14, -8});
    send({.vehicle = {.radius = 1}, .turn_radius = 3, .max_reverse_speed = 0}, {-10, -14});
    send({.vehicle = {.max_turn_rate = 4}, .box = {0.3F, 0.3F, 0.6F}}, {-5, 0});
    send({.vehicle = {.max_turn_rate = 4}, .sidesteps = false}, {6, 0});
    send({}, {4, 2});
    return crowd;
}

}  // namespace support
