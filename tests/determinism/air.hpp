#pragma once

// Balls, ships and planes fly out of a hangar, past voxels, a triangle and a rock that drifts.

#include "tests/determinism/record.hpp"
#include "tests/support/air_scene.hpp"

namespace determinism {

inline Record air(steer::ParallelFor parallel_for) {
    steer::Crowd<glm::vec3> crowd = support::air_scene();
    Record record;
    for (int step = 0; step < 700; ++step) {
        if (step % 200 == 3) record.reload(crowd);
        crowd.step(0.05F, parallel_for);
        if (step < 100) crowd.obstacles.step(0.05F);
        for (const auto& agent : crowd.agents()) record.add(agent.vehicle);
    }
    for (std::size_t i = 0; i < crowd.size(); ++i)
        record.expect(i == 4 || crowd.vehicle(i).position.x > 10, "the fliers get behind the hangar");
    return record;
}

}  // namespace determinism
