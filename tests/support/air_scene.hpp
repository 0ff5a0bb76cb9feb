#pragma once

// A small crowd in the air that has one of everything.

#include <steer/groups/crowd.hpp>

#include "tests/support/hangar.hpp"

namespace support {

inline steer::Crowd<glm::vec3> air_scene() {
    using V = glm::vec3;
    steer::Crowd<V> crowd;
    crowd.search_budget = 1500;
    crowd.obstacles = hangar<V>(8);
    crowd.obstacles.set_velocity(crowd.obstacles.add(steer::Sphere<V>{{30, 20, 0}, 3}), {0, -1, 0});
    crowd.volume.remove(crowd.volume.add({.cells = {{0, 0, 0}}}).part);
    crowd.volume.add({.cells = {{0, 0, 0}, {0, 1, 0}, {0, 1, 1}}, .origin = {-14, -2, -2}, .cell_size = 2});
    crowd.volume.add(std::array<V, 3>{{{14, -4, -4}, {14, 4, -4}, {14, 0, 4}}},
                     std::array<std::uint32_t, 3>{0, 1, 2});
    for (int i = 0; i < 12; ++i) {
        const V start = V(glm::ivec3(i / 4, i % 2, i / 2 % 2)) * 4.0F - 3.0F;
        steer::CrowdAgent<V> agent{{.position = start, .max_speed = 6}};
        if (i % 4 != 0) agent.vehicle.max_turn_rate = 3;
        agent.vehicle.has_main_engine = i % 4 == 1;
        agent.vehicle.min_speed = i % 4 == 2 ? 2 : 0;
        agent.softness = i == 3 ? 0.5F : 0;
        crowd.set_goal(crowd.add(agent), start * 2.0F + V(26, 0, 0));
    }
    crowd.hold_position(crowd.handle_at(4));
    crowd.approach_agent(crowd.handle_at(8), crowd.handle_at(0), 2);
    return crowd;
}

}  // namespace support
