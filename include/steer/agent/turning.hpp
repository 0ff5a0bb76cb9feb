#pragma once

#include <glm/mat3x3.hpp>

#include <steer/agent/braking.hpp>
#include <steer/agent/steering.hpp>
#include <steer/agent/vehicle.hpp>

namespace steer {
namespace detail {

// The direction of travel, or zero when too slow for that to mean anything.
template <Vector V>
V travel_direction(const Vehicle<V>& vehicle) {
    const auto creep = is_finite(vehicle.max_speed) ? vehicle.max_speed / 100 : 0;
    return magnitude(vehicle.velocity) > creep ? unit(vehicle.velocity) : V(0);
}

// So near its stop, the last nudges say nothing of where to look.
template <Vector V>
bool is_settling(const Vehicle<V>& vehicle, const Steering<V>& wish) {
    return wish.stop && squared(*wish.stop) < square(vehicle.radius / 2);
}

// What the wish says, and for the rest of the strength the direction of travel. Zero to hold still.
template <Vector V>
V wanted_facing(const Vehicle<V>& vehicle, const Steering<V>& wish) {
    const V travel = is_settling(vehicle, wish) ? V(0) : travel_direction(vehicle);
    const auto strength = clamped(wish.facing_strength, 0, 1);
    return unit(wish.facing) * strength + travel * (1 - strength);
}

}  // namespace detail

// Turns the facing by the short way, within the turn limits and without overshoot. `advance` calls this;
// call it yourself when your own physics moves the vehicle.
template <Vector V>
void turn(Vehicle<V>& vehicle, const Given<Steering<V>>& wish, Scalar<V> dt) {
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    const V wanted = detail::wanted_facing(vehicle, wish);
    const V facing = unit(vehicle.facing, axis<V>(0));
    auto angle = angle_between(facing, wanted);
    if (angle < 32 * detail::epsilon<Scalar<V>>) angle = 0;  // too small to tell which way to turn
    if (!(dt > 0) || (angle == 0 && vehicle.turning == V(0))) return;

    auto rate = detail::lesser(angle / detail::greater(vehicle.response_time, dt), vehicle.max_turn_rate);
    rate = detail::lesser(rate, stopping_speed(angle, vehicle.max_turn_acceleration, dt));
    const V wanted_turning = detail::side_toward(wanted, facing) * rate;
    const V excess = lateral(vehicle.turning, facing) - wanted_turning;
    const V turning = wanted_turning + (excess - limited(excess, vehicle.max_turn_acceleration * dt));

    // The whole frame turns together, so it has no pole to roll over at.
    const auto rotate = detail::rotation(facing, turning * dt);
    vehicle.facing = unit(rotate(facing));
    vehicle.up = detail::side_toward(rotate(vehicle.up), vehicle.facing);
    vehicle.turning = rotate(turning);
}

namespace detail {

template <Vector V>
STEER_RARE void turn_slowly(Vehicle<V>& vehicle, const Steering<V>& wish, Scalar<V> dt) {
    turn(vehicle, wish, dt);
}

// `turn` at a tenth of the cost, for crowds: with no limit and no wish for it, the facing eases along the
// chord.
template <Vector2 V>
void turn_quickly(Vehicle<V>& vehicle, const Steering<V>& wish, Scalar<V> dt) {
    const bool is_plain = wish.facing_strength == 0 && !is_finite(vehicle.max_turn_rate) &&
                          !is_finite(vehicle.max_turn_acceleration);
    if (is_plain && (vehicle.velocity == V(0) || is_settling(vehicle, wish))) {
        vehicle.turning = V(0);
        return;
    }
    const V way = travel_direction(vehicle);
    if (!is_plain || !(detail::dot(way, vehicle.facing) > 0)) return turn_slowly(vehicle, wish, dt);
    vehicle.turning = (way - vehicle.facing) / greater(vehicle.response_time, dt);
    vehicle.facing = unit(vehicle.facing + vehicle.turning * dt);
    vehicle.up = perpendicular(vehicle.facing);
}

}  // namespace detail

template <Real T>
struct BankOptions {
    T lean = 1;                 // 1 leans as an aircraft does, 0 only keeps level
    T response_time = T(0.25);  // longer rolls more lazily
};

// Rolls `up` away from gravity and into the turn. Call it after `advance`; it does not change the motion.
template <Vector3 V>
void bank(Vehicle<V>& vehicle, Given<V> gravity, Scalar<V> dt, const BankOptions<Scalar<V>>& options = {}) {
    if (!(dt > 0)) return;
    const V facing = unit(vehicle.facing, axis<V>(0));
    const V up = detail::side_toward(vehicle.up, facing);
    const V wing = glm::cross(facing, up);
    // Short when flying straight up or down, where no roll is better than another.
    const V lift =
        lateral(unit(vehicle.turning * (magnitude(vehicle.velocity) * options.lean) - gravity), facing);
    const auto error = detail::arc_tangent(detail::dot(lift, wing), detail::dot(lift, up));
    const auto roll = error * magnitude(lift) * dt / detail::greater(options.response_time, dt);
    vehicle.up = unit(detail::rotation(up, wing * roll)(up));
}

// A rotation matrix whose columns are the facing, up, and their cross product.
template <Real T, glm::qualifier Q>
glm::mat<3, 3, T, Q> orientation(const Vehicle<glm::vec<3, T, Q>>& vehicle) {
    const auto facing = unit(vehicle.facing, {1, 0, 0});
    const auto up = detail::side_toward(vehicle.up, facing);
    return {facing, up, glm::cross(facing, up)};
}

}  // namespace steer
