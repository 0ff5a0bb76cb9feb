#pragma once

// Soft agents who chase a hard player around walls, fall, come in and are thrown.

#include "examples/support/worlds/onslaught.hpp"
#include "tests/determinism/record.hpp"

namespace determinism {

inline Record horde(steer::ParallelFor parallel_for) {
    sim::Onslaught game(300, 1);
    Record record;
    for (int step = 0; step < 300; ++step) {
        if (step % 100 == 5) record.reload(game.crowd);
        if (step == 150) game.blast();
        game.step(parallel_for);
        for (const auto& agent : game.crowd.agents()) {
            record.add(agent.vehicle.position);
            record.add(agent.vehicle.velocity);
        }
    }
    record.expect(game.fallen > 20, "the horde gets to the player");
    return record;
}

}  // namespace determinism
