#pragma once

// Guards on a baked level, who take its drops while a wall falls and is built again.

#include "examples/support/worlds/castle.hpp"
#include "tests/determinism/record.hpp"

namespace determinism {

inline Record castle(steer::ParallelFor parallel_for) {
    sim::Garrison garrison(12, 1);
    garrison.bake = steer::Bake(garrison.level, garrison.bake.options(), parallel_for);

    Record record;
    for (int step = 0; step < 1500; ++step) {
        if (step % 600 == 5) {
            record.reload(garrison.bake);
            record.reload(garrison.crowd);
        }
        if (step == 400) record.expect(garrison.toggle_breach() > 0, "a chunk is baked again");
        garrison.step();
        for (const auto& guard : garrison.crowd.agents()) {
            record.add(guard.vehicle);
            record.add(guard.elevation);
        }
    }
    record.expect(garrison.drops > 0, "a guard drops from a ledge");
    return record;
}

}  // namespace determinism
