#pragma once

// The driver, which turns any wish into throttle, brake and steering, so that behaviors can steer a car.

#include <cmath>
#include <initializer_list>
#include <optional>

#include <steer/agent/braking.hpp>
#include <steer/driving/chassis.hpp>
#include <steer/driving/detail/maneuvers.hpp>

namespace steer {

/// The car as behaviors see it: the circle around its body. Make the wishes for `drive` with this vehicle.
template <Vector2 V>
Vehicle<V> vehicle(const Chassis<V>& car) {
    const OrientedBox<V> box = body(car);
    const auto braking = detail::lesser(car.brakes, car.grip);
    return {.position = box.center,
            .velocity = box.facing * car.speed,
            .max_speed = car.max_speed,
            .max_force = braking,
            .radius = magnitude(box.half_size),
            // A car cannot step aside, so it has to look farther ahead the wider it turns. The root is the
            // time to turn by a radian with as much force as the brakes have.
            .response_time = braking > 0 ? std::sqrt(car.turn_radius / braking) * Scalar<V>(0.35) : 0,
            .facing = box.facing};
}

/// What `drive` remembers about one car. Keep one for each car.
template <Vector2 V>
struct Driver {
    bool stuck = false;   ///< Whether the car got nowhere, and has yet to finish backing out.
    bool parked = false;  ///< Whether the car rests at the wish's stop. Use this in place of `has_arrived`.

    detail::DriverState<V> state{};  ///< The driver's working state, which is for `drive` alone.
};

/// The controls that follow a wish made for `vehicle(car)`. The driver backs up to turn and to get unstuck,
/// and parks at the wish's stop. With no opinion the car coasts. The wish's facing is ignored.
template <Vector2 V>
Controls<Scalar<V>> drive(Chassis<V> car, const Given<Steering<V>>& wish, Driver<V>& driver, Scalar<V> dt) {
    using T = Scalar<V>;
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    STEER_ASSERT(car.turn_radius > 0, "car.turn_radius must be positive");
    STEER_ASSERT(car.steering_rate > 0, "car.steering_rate must be positive");
    if (!(dt > 0)) return {};
    if (!(wish.strength > 0) || !is_finite(wish.velocity)) {
        driver = {};
        return {};
    }
    // A weak wish drives a car with that share of the power.
    const T strength = detail::lesser(wish.strength, 1);
    for (T* power : {&car.engine, &car.brakes, &car.reverse_engine}) *power *= strength;
    const V forward = from_angle<V>(car.heading);
    const auto in_car_frame = [&](V v) { return V(detail::dot(forward, v), wedge(forward, v)); };
    const auto stop = wish.stop ? std::optional(in_car_frame(*wish.stop)) : std::nullopt;

    // Close to the stop the car only rolls out, since closing a sideways gap would take a whole maneuver. A
    // parked car tolerates twice the distance, so that it does not start again at once.
    const bool at_stop = stop && magnitude(*stop) <= car.width / (driver.parked ? 4 : 8);
    CarMove<T> move;
    if (at_stop || wish.velocity == V(0)) {
        driver = {.parked = at_stop && car.speed == 0};
        const T gear = detail::sign_of(car.speed);
        if (at_stop && stop->x * gear > car.width / 1000) {
            const T parking_speed = std::abs(detail::parking_speed(car, gear, stop->x * gear, dt));
            move.speed = gear * detail::lesser(parking_speed, std::abs(car.speed));
        }
    } else {
        driver.parked = false;
        move = detail::choose_move(driver, car, in_car_frame(wish.velocity), stop, dt);
        detail::detect_stuck(driver, car, move.speed, dt);
    }

    // Asking for more turn than the tires have would only take grip from the brakes.
    const T max_curvature = car.speed == 0 ? unlimited<T> : car.grip / detail::square(car.speed);
    const Controls<T> pedals = detail::pedals_for(car, move.speed, dt);
    return {pedals.throttle * strength, pedals.brake * strength,
            detail::steering_for(car, detail::clamped(move.curvature, -max_curvature, max_curvature))};
}

}  // namespace steer
