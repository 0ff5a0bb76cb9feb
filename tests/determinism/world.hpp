#pragma once

// Travelers on hills, with chunks that come and go, an origin that moves, and agents that are left out of
// steps.

#include <cstddef>

#include "examples/support/worlds/journey.hpp"
#include "tests/determinism/record.hpp"

namespace determinism {

inline Record world(steer::ParallelFor parallel_for) {
    sim::Journey journey(12, 3);
    steer::Crowd<glm::vec2>& crowd = journey.crowd;
    steer::AreaFilter hiker;
    hiker.uphill.fill(8);
    crowd.set_filter(crowd.handle_at(0), hiker);
    crowd.set_step_interval(crowd.handle_at(1), 3);

    Record record;
    for (int step = 0; step < 1600; ++step) {
        if (step % 400 == 5) record.reload(crowd);
        if (step % 100 == 0) crowd.set_step_interval(crowd.handle_at(2), step == 100 ? 0 : 1);
        journey.drop_plot();
        if (const auto index = journey.missing_plot())
            journey.add_plot(*index, journey.landscape.plot(*index));
        journey.step(parallel_for);
        for (const auto& traveler : crowd.agents()) {
            record.add(traveler.vehicle);
            record.add(traveler.elevation);
        }
    }
    record.expect(journey.origin.x > 0, "the origin moves");
    for (const auto& traveler : crowd.agents()) {
        const float height = journey.landscape.height(journey.to_landscape(traveler.vehicle.position));
        record.expect(std::abs(traveler.elevation - height) < 0.1F, "feet are on the ground");
    }
    return record;
}

}  // namespace determinism
