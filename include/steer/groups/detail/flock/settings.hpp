#pragma once

// The values that a flock's step derives from its options.

#include <optional>

#include <steer/core/assert.hpp>
#include <steer/groups/flock_rules.hpp>

namespace steer::detail::inline STEER_ISA {

// A neighbor at distance d pushes by r / d - d / r, where r is the separation radius. This tuned factor turns
// that push into a fraction of the top speed.
template <Real T>
inline constexpr T separation_gain = T(0.375);

template <Vector V>
Scalar<V> neighbor_radius_of(const FlockOptions<V>& options) {
    constexpr auto least = Scalar<V>(1e-12);  // for boids of no size
    return options.neighbor_radius.value_or(greater(8 * options.radius, least));
}

template <Vector V>
Scalar<V> response_time_of(const FlockOptions<V>& options) {
    return options.response_time.value_or(
        options.max_speed > 0 ? neighbor_radius_of(options) / options.max_speed / 4 : 0);
}

// The options with their defaults filled in. FlockOptions says what each default is.
template <Vector V>
struct FlockSettings {
    using T = Scalar<V>;

    T max_speed;
    T max_acceleration;
    T alignment;
    T neighbor_radius;
    T separation_radius;
    T response_time;
    T cruise_speed;
    // Cohesion's velocity per unit of distance to the neighbors' center. At a weight of 1, a center that is
    // one neighbor radius away pulls with half the top speed.
    T cohesion_gain;
    T separation_speed;  // the velocity for a push of 1
    T view_cosine;       // the cosine of half the field of view, or less than any if all is in view
    std::optional<Box<V>> wrap;
    V period;  // the size of the world, or zero if it does not wrap

    explicit FlockSettings(const FlockOptions<V>& options)
        : max_speed(options.max_speed),
          max_acceleration(options.max_force / options.mass),
          alignment(options.alignment),
          neighbor_radius(neighbor_radius_of(options)),
          separation_radius(
              lesser(options.separation_radius.value_or(neighbor_radius * T(0.75)), neighbor_radius)),
          response_time(response_time_of(options)),
          cruise_speed(options.cruise_speed.value_or(options.max_speed * T(0.75))),
          cohesion_gain(options.cohesion * options.max_speed / neighbor_radius / 2),
          separation_speed(options.separation * options.max_speed * separation_gain<T>),
          view_cosine(options.field_of_view < 2 * pi<T> ? sin_cos(options.field_of_view / 2).cos : -2),
          wrap(options.wrap),
          period(wrap ? wrap->max - wrap->min : V(0)) {
        STEER_ASSERT(neighbor_radius > 0 && is_finite(neighbor_radius),
                     "options.neighbor_radius must be positive");
        STEER_ASSERT(separation_radius > 0, "options.separation_radius must be positive");
        STEER_ASSERT(options.mass > 0, "options.mass must be positive");
    }
};

}  // namespace steer::detail::inline STEER_ISA
