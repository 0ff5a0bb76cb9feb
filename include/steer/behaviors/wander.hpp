#pragma once

#include <cmath>
#include <optional>

#include <steer/agent/steering.hpp>
#include <steer/agent/vehicle.hpp>
#include <steer/core/random.hpp>

namespace steer {

// What a wanderer remembers. Give each its own seed: `Wander<glm::vec2> roaming{.random = {7}}`.
template <Vector V>
struct Wander {
    Random random{};
    V heading{0};  // the way it wants to go
    V target{0};   // on the unit circle or sphere; the heading turns toward it
};

template <Vector V>
struct WanderOptions {
    std::optional<Scalar<V>> speed{};  // max_speed by default
    std::optional<Scalar<V>>
        turn_rate{};       // radians per time at most; by default, circles of about five radii
    Scalar<V> jitter = 1;  // how restlessly the target moves; low gives long arcs
    V plane_normal{0};     // in 3D, keeps to the plane at right angles to this
};

// Roams in smooth random curves. A target drifts on a circle or sphere, and the heading turns toward it.
template <Vector V>
Steering<V> wander(const Vehicle<V>& vehicle, Wander<V>& state, Scalar<V> dt,
                   const Given<WanderOptions<V>>& options = {}) {
    using T = Scalar<V>;
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    const T speed = detail::lesser(options.speed.value_or(vehicle.max_speed), vehicle.max_speed);
    if (!(speed > 0)) return {V(0), 1};
    const T turn_radius = detail::greater(5 * vehicle.radius, 2 * speed / max_acceleration(vehicle) * speed);
    const T turn = dt * options.turn_rate.value_or(turn_radius > 0 ? speed / turn_radius : 1);
    const V normal = unit(options.plane_normal);
    const auto in_plane = [&](V v) { return normal == V(0) ? unit(v) : detail::side_toward(v, normal); };

    const V going = in_plane(course(vehicle));
    const V heading = state.heading == V(0) ? going : in_plane(state.heading);
    const V target = state.target == V(0) ? state.random.template direction<V>() : state.target;
    // It also turns toward where the vehicle really goes, so it does not keep pulling at a wall.
    const auto rotate =
        detail::rotation(heading, lateral(in_plane(target) + going, heading) * detail::lesser(turn, 1));
    // Random steps add up as squares, so the root makes their spread the same at any frame rate.
    const V noise = state.random.uniform(V(-1), V(1)) * (options.jitter * std::sqrt(6 * turn));
    state.heading = in_plane(rotate(heading));
    state.target = in_plane(rotate(target) + noise);
    return {state.heading * speed, 1};
}

}  // namespace steer
