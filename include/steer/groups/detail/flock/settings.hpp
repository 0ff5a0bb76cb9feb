#pragma once

// The values that a flock's step derives from its options.

#include <steer/core/assert.hpp>
#include <steer/groups/flock_rules.hpp>

namespace steer::detail {

// The options with their defaults filled in. FlockOptions says what each default is.
template <Vector V>
struct FlockSettings {
    using T = Scalar<V>;
    // Keeps the default neighbor radius positive for boids of no size.
    static constexpr T min_neighbor_radius = T(1e-12);

    T neighbor_radius;
    T separation_radius;
    T response_time;
    T cruise_speed;
    // Cohesion's velocity per unit of distance to the neighbors' center. At a weight of 1, a center that is
    // one neighbor radius away pulls with half the top speed.
    T cohesion_gain;

    explicit FlockSettings(const FlockOptions<V>& options)
        : neighbor_radius(options.neighbor_radius.value_or(greater(8 * options.radius, min_neighbor_radius))),
          separation_radius(
              lesser(options.separation_radius.value_or(neighbor_radius * T(0.75)), neighbor_radius)),
          response_time(options.response_time.value_or(
              options.max_speed > 0 ? neighbor_radius / options.max_speed / 4 : 0)),
          cruise_speed(options.cruise_speed.value_or(options.max_speed * T(0.75))),
          cohesion_gain(options.cohesion * options.max_speed / neighbor_radius / 2) {
        STEER_ASSERT(neighbor_radius > 0 && is_finite(neighbor_radius),
                     "options.neighbor_radius must be positive");
        STEER_ASSERT(separation_radius > 0, "options.separation_radius must be positive");
        STEER_ASSERT(options.mass > 0, "options.mass must be positive");
    }
};

}  // namespace steer::detail
