// The scene of a published p5.js pursuit sketch, in its units: pixels and frames. The `pursuit` sim shows it,
// and a test holds it to the sketch's own trajectory.
#pragma once

#include <steer/agent/motion.hpp>
#include <steer/behaviors/pursue.hpp>

namespace sim {

struct ClassicPursuit {
    using Body = steer::Vehicle<glm::dvec2>;

    static constexpr steer::Box<glm::dvec2> world{{0, 0}, {400, 400}};
    static constexpr steer::PursueOptions<double> aim{.prediction = steer::Prediction::fixed,
                                                      .lead_time = 10};

    Body pursuer{.position = {100, 100}, .max_speed = 4, .max_force = 0.25, .radius = 16};
    Body target{.position = {200, 100}, .max_speed = 4, .max_force = 0.25, .radius = 16};

    /// With a dt of one frame, `advance` is Reynolds' formula exactly.
    void step() {
        steer::advance(pursuer, steer::pursue(pursuer, target, aim), 1);
        steer::wrap(target, world, target.radius);
        steer::advance(target, {}, 1);  // no wish: it coasts
    }
};

}  // namespace sim
