#pragma once

// Turning a vehicle's facing, banking it into turns, and its orientation for drawing.

#include <cmath>
#include <optional>

#include <glm/mat3x3.hpp>

#include <steer/agent/braking.hpp>
#include <steer/agent/entity.hpp>
#include <steer/agent/steering.hpp>

namespace steer {
namespace detail::inline STEER_ISA {

// The direction of travel. It is zero under a hundredth of the top speed, where it would only jitter.
template <Vector V>
V travel_direction(const Vehicle<V>& vehicle) {
    const auto least_speed = is_finite(vehicle.max_speed) ? vehicle.max_speed / 100 : 0;
    return magnitude(vehicle.velocity) > least_speed ? unit(vehicle.velocity) : V(0);
}

// Whether the vehicle is so near the wish's stop that its last corrections say nothing of where to look.
template <Vector V>
bool is_settling(const Vehicle<V>& vehicle, const Steering<V>& wish) {
    return wish.stop && squared(*wish.stop) < square(vehicle.radius / 2);
}

// Whether the vehicle is as near the wish's stop as `has_arrived` asks, so that it is not worth a turn.
template <Vector V>
bool is_on_stop(const Vehicle<V>& vehicle, const Steering<V>& wish) {
    return wish.stop && magnitude(*wish.stop) <= arrival_slack(vehicle, vehicle.position);
}

// The wish's facing, blended with the direction of travel as far as the wish is weak. Zero to hold still.
template <Vector V>
V wanted_facing(const Vehicle<V>& vehicle, const Steering<V>& wish) {
    const V travel = is_settling(vehicle, wish) ? V(0) : travel_direction(vehicle);
    const auto strength = clamped(wish.facing_strength, 0, 1);
    return unit(wish.facing) * strength + travel * (1 - strength);
}

// About how long the vehicle needs to turn by an angle, from not turning to not turning.
template <Vector V>
Scalar<V> turning_time(const Vehicle<V>& vehicle, Scalar<V> angle) {
    if (angle == 0) return 0;
    const auto acceleration = vehicle.max_turn_acceleration;
    const auto top_rate = lesser(vehicle.max_turn_rate, std::sqrt(angle * acceleration));
    if (!(top_rate > 0)) return unlimited<Scalar<V>>;
    return angle / top_rate + (is_finite(acceleration) ? top_rate / acceleration : 0);
}

// `turn`, toward a direction of any length. For zero, the turning dies away.
template <Vector V>
void turn_toward(Vehicle<V>& vehicle, V wanted, Scalar<V> response_time, Scalar<V> dt) {
    const V facing = unit(vehicle.facing, axis<V>(0));
    auto angle = angle_between(facing, wanted);
    // Within rounding error of zero, there is no telling which way to turn.
    if (angle < 32 * epsilon<Scalar<V>>) angle = 0;
    if (!(dt > 0) || (angle == 0 && vehicle.turning == V(0))) return;

    // The turn rate is planned like a speed: no higher than the vehicle can brake from within the angle.
    auto rate = lesser(angle / greater(response_time, dt), vehicle.max_turn_rate);
    rate = lesser(rate, stopping_speed(angle, vehicle.max_turn_acceleration, dt));
    const V wanted_turning = side_toward(wanted, facing) * rate;
    // The turning moves toward the wanted one by as much as the turn acceleration allows.
    const V excess = lateral(vehicle.turning, facing) - wanted_turning;
    const V turning = wanted_turning + (excess - limited(excess, vehicle.max_turn_acceleration * dt));

    // The whole frame turns together, so it has no pole to roll over at.
    const auto rotate = detail::rotation(facing, turning * dt);
    vehicle.facing = unit(rotate(facing));
    vehicle.up = side_toward(rotate(vehicle.up), vehicle.facing);
    vehicle.turning = rotate(turning);
}

}  // namespace detail::inline STEER_ISA

/// Turns the facing by the short way, within the turn limits and without overshoot. `advance` calls this;
/// call it yourself when your own physics moves the vehicle.
template <AnyEntity E>
void turn(E& entity, const Steering<VectorOf<E>>& wish, ScalarOf<E> dt) {
    auto&& vehicle = detail::edit<VectorOf<E>>(entity);
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    detail::turn_toward(vehicle, detail::wanted_facing(vehicle, wish), vehicle.response_time, dt);
}

/// Options of `bank`.
template <Real T>
struct BankOptions {
    T lean = 1;  ///< How far to lean into a turn: 1 leans as an aircraft does, and 0 only keeps level.
    T response_time = T(0.25);  ///< The time to close a gap in the roll. Longer rolls more lazily.
    /// The fastest roll, in radians per time. By default it is three times the vehicle's `max_turn_rate`.
    std::optional<T> max_roll_rate{};
};

/// Rolls `up` away from gravity and into the turn. Call it after `advance`; it does not change the motion.
template <Entity3 E>
void bank(E& entity, VectorOf<E> gravity, ScalarOf<E> dt, const BankOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    auto&& vehicle = detail::edit<V>(entity);
    if (!(dt > 0)) return;
    const V facing = unit(vehicle.facing, axis<V>(0));
    const V up = detail::side_toward(vehicle.up, facing);
    const V right = glm::cross(facing, up);
    const V lean = vehicle.turning * (magnitude(vehicle.velocity) * options.lean);
    // The lift is short when flying straight up or down, where no roll is better than another.
    const V lift = lateral(unit(lean - gravity), facing);
    const auto roll_error = detail::arc_tangent(detail::dot(lift, right), detail::dot(lift, up));
    const auto roll = roll_error * magnitude(lift) * dt / detail::greater(options.response_time, dt);
    const auto most = options.max_roll_rate.value_or(3 * vehicle.max_turn_rate) * dt;
    vehicle.up = unit(detail::rotation(up, right * detail::clamped(roll, -most, most))(up));
}

/// A rotation matrix whose columns are the facing, up, and their cross product.
template <Real T, glm::qualifier Q>
glm::mat<3, 3, T, Q> orientation(const Vehicle<glm::vec<3, T, Q>>& vehicle) {
    const auto facing = unit(vehicle.facing, {1, 0, 0});
    const auto up = detail::side_toward(vehicle.up, facing);
    return {facing, up, glm::cross(facing, up)};
}

}  // namespace steer
