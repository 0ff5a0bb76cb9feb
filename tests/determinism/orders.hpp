#pragma once

// A crowd with every kind of order, that queues at two doors, rounds a line that holds, and gathers.

#include <cstddef>

#include <steer/steer.hpp>

#include "tests/determinism/record.hpp"

namespace determinism {

inline Record orders(steer::ParallelFor parallel_for) {
    using V = glm::vec2;
    steer::Crowd<V> crowd;
    crowd.obstacles = {steer::Box<V>{{0, -40}, {1, -1}}, steer::Box<V>{{0, 0.5F}, {1, 4}},
                       steer::Box<V>{{0, 5.5F}, {1, 40}}};
    crowd.obstacles.set_layers(crowd.obstacles.handle_at(0), 2);
    const steer::AgentHandle giant = crowd.add({{.position = {9, 8}, .radius = 1.5F}});
    crowd.hold_position(giant);
    for (int i = 0; i < 3; ++i)
        crowd.hold_position(crowd.add({{.position = V(glm::ivec2(5, i - 2)) * 1.125F}}));
    for (int i = 0; i < 30; ++i) {
        const steer::AgentHandle agent =
            crowd.add({.vehicle = {.position = V(glm::ivec2(-2 - i / 6, i % 6 - 3)) * 1.25F, .max_speed = 3},
                       .obstacle_mask = i == 0 ? 1 : steer::all_layers,
                       .time_gap = i % 5 == 0 ? 0.5F : 0});
        if (i % 4 == 1) {
            crowd.approach_agent(agent, giant, 0.25F);
        } else {
            crowd.set_goal(agent, {9, -1});
            crowd.queue_goal(agent, {16, -4});
        }
    }

    Record record;
    for (int step = 0; step < 700; ++step) {
        if (step % 100 == 5) record.reload(crowd);
        crowd.step(1.0F / 20, parallel_for);
        for (std::size_t i = 0; i < crowd.size(); ++i) record.add(crowd.vehicle(i));
    }
    for (std::size_t i = 0; i < crowd.size(); ++i)
        record.expect(crowd.status(crowd.handle_at(i)) == steer::CrowdStatus::arrived, "all orders end");
    return record;
}

}  // namespace determinism
