#pragma once

// Tanks, cars and people who turn meet at a gate, and some of them are hit.

#include "tests/determinism/record.hpp"
#include "tests/support/motor_pool.hpp"

namespace determinism {

inline Record vehicles(steer::ParallelFor parallel_for) {
    steer::Crowd<glm::vec2> crowd = support::motor_pool();
    Record record;
    for (int step = 0; step < 600; ++step) {
        if (step == 1 || step == 150) record.reload(crowd);
        if (step == 60) crowd.push(crowd.handle_at(0), {0, 3});
        crowd.step(0.1F, parallel_for);
        for (const auto& agent : crowd.agents()) {
            record.add(agent.vehicle.position);
            record.add(agent.vehicle.facing);
        }
    }
    for (std::size_t i = 0; i < crowd.size(); ++i)
        record.expect(crowd.status(crowd.handle_at(i)) == steer::CrowdStatus::arrived, "the vehicles arrive");
    return record;
}

}  // namespace determinism
