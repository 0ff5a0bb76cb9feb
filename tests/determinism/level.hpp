#pragma once

// A crowd on a mesh with two floors, an area, a link and a crate that comes and goes.

#include <cstddef>

#include <steer/steer.hpp>

#include "tests/determinism/record.hpp"
#include "tests/support/two_floors.hpp"

namespace determinism {

inline Record level(steer::ParallelFor parallel_for) {
    using V = glm::vec2;
    constexpr std::size_t count = 12;
    steer::Crowd<V> crowd;
    Record record;
    record.expect(crowd.mesh.set_polygons(support::two_floors<float>()).status == steer::MeshStatus::ok,
                  "the mesh is taken");
    crowd.mesh.add_area(steer::Circle<V>{{14, 5}, 2}, 1, {.high = 1});
    crowd.mesh.set_area_cost(1, 3);
    crowd.mesh.add_link({{1, 5}, 4}, {{3, 5}, 0}, {.one_way = true});
    crowd.search_budget = 40;  // so that searches take several steps
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t column = i / 2;
        const V position(1.5F + static_cast<float>(column), i % 2 == 0 ? 2 : 8);
        const float elevation = i % 4 < 2 ? 0 : 4;
        const steer::AgentHandle agent = crowd.add(
            {.vehicle = {.position = position, .max_speed = 3, .radius = 0.3F}, .elevation = elevation});
        crowd.set_goal(agent, position + V(2, 0), 4 - elevation);
    }

    steer::ObstacleHandle crate;
    for (int step = 0; step < 700; ++step) {
        if (step == 10) crate = crowd.obstacles.add(steer::OrientedBox<V>{{18, 6}, {1, 0.5F}, {3, 1}});
        if (step == 150) crowd.obstacles.remove(crate);
        if (step % 100 == 5) record.reload(crowd);
        crowd.step(1.0F / 20, parallel_for);
        for (std::size_t i = 0; i < count; ++i) {
            crowd.finish_link(crowd.handle_at(i));
            record.add(crowd.vehicle(i));
            record.add(V(crowd.agents()[i].elevation));
        }
    }
    for (std::size_t i = 0; i < count; ++i) {
        record.expect(crowd.status(crowd.handle_at(i)) == steer::CrowdStatus::arrived, "all arrive");
        record.expect((crowd.agents()[i].elevation > 2) == (i % 4 < 2), "all change floors");
    }
    return record;
}

}  // namespace determinism
