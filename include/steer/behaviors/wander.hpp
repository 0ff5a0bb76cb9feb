#pragma once

// Roaming at random. This is the wander of Reynolds, "Steering Behaviors for Autonomous Characters" (1999),
// with a random walk that has the same statistics at any frame rate.

#include <cmath>
#include <optional>

#include <steer/agent/entity.hpp>
#include <steer/agent/steering.hpp>
#include <steer/core/random.hpp>

namespace steer {

/// What one wanderer remembers. Give each its own seed: `Wander<glm::vec2> roaming{.random = {7}}`.
template <Vector V>
struct Wander {
    Random random{};  ///< The source of the wanderer's random numbers.
    V heading{0};  ///< The unit direction in which the wanderer wants to go. Zero takes the vehicle's course.
    V target{0};   ///< A unit direction that drifts at random, and that the heading turns toward.
};

/// Options of `wander`.
template <Vector V>
struct WanderOptions {
    /// Distance per time. The vehicle's `max_speed` by default, and at most.
    std::optional<Scalar<V>> speed{};
    /// How fast the heading turns, in radians per time. Higher gives tighter curves. The default suits a
    /// circle of five radii, or the circle that takes half of `max_force` if that is wider.
    std::optional<Scalar<V>> turn_rate{};
    /// How restlessly the target drifts, as a factor. Lower gives longer arcs.
    Scalar<V> jitter = 1;
    /// In 3D, keeps the wish at right angles to this. Zero roams in all directions.
    V plane_normal{0};
};

/// Roams in smooth random curves. Call it once a step, with the vehicle's own state.
template <AnyEntity E>
Steering<VectorOf<E>> wander(const E& entity, Wander<VectorOf<E>>& state, ScalarOf<E> dt,
                             const WanderOptions<VectorOf<E>>& options = {}) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    const T speed = detail::lesser(options.speed.value_or(vehicle.max_speed), vehicle.max_speed);
    if (!(speed > 0)) return {V(0), 1};
    const T turn_radius = detail::greater(5 * vehicle.radius, 2 * speed / max_acceleration(vehicle) * speed);
    const T turn_angle = dt * options.turn_rate.value_or(turn_radius > 0 ? speed / turn_radius : 1);
    const V normal = unit(options.plane_normal);
    const auto in_plane = [&](V v) { return normal == V(0) ? unit(v) : detail::side_toward(v, normal); };

    const V travel = in_plane(course(vehicle));
    const V heading = state.heading == V(0) ? travel : in_plane(state.heading);
    const V target = state.target == V(0) ? state.random.template direction<V>() : state.target;
    // The heading also turns toward the way the vehicle really goes, so it does not keep pulling at a wall.
    const V pull = lateral(in_plane(target) + travel, heading);
    const auto rotate = detail::rotation(heading, pull * detail::lesser(turn_angle, 1));
    // Random steps add up as squares, so the square root makes their spread the same at any frame rate. A
    // uniform number has a variance of 1/3, so the 6 gives a variance of 2 for each radian of turn.
    const V noise = state.random.uniform(V(-1), V(1)) * (options.jitter * std::sqrt(6 * turn_angle));
    state.heading = in_plane(rotate(heading));
    state.target = in_plane(rotate(target) + noise);
    return {state.heading * speed, 1};
}

}  // namespace steer
