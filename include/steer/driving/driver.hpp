#pragma once

// From a wish to throttle, brake and steering.

#include <array>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <optional>

#include <steer/agent/braking.hpp>
#include <steer/driving/chassis.hpp>

namespace steer {

// The car as behaviors see it: the circle around its body.
template <Vector2 V>
Vehicle<V> vehicle(const Chassis<V>& car) {
    const OrientedBox<V> box = body(car);
    const auto braking = detail::lesser(car.brakes, car.grip);
    return {.position = box.center,
            .velocity = box.facing * car.speed,
            .max_speed = car.max_speed,
            .max_force = braking,
            .radius = magnitude(box.half_size),
            // A car cannot step aside, so it has to look farther ahead the wider it turns.
            .response_time = braking > 0 ? std::sqrt(car.turn_radius / braking) * Scalar<V>(0.35) : 0,
            .facing = box.facing};
}

namespace detail {

// A stretch that the driver sees through whatever the wish: backing up to turn, or getting free.
template <Vector2 V>
struct Maneuver {
    Scalar<V> gear = 0;   // 1 forward, -1 in reverse, 0 for no maneuver
    Scalar<V> turn = 0;   // the way that the nose is to swing
    Scalar<V> least = 0;  // the distance to cover
    V last{0};            // where the car was a step ago
    Scalar<V> done = 0;   // the distance covered
};

template <Vector2 V>
struct DriverState {
    using T = Scalar<V>;

    Maneuver<V> maneuver{};
    T bearing = 0;   // of the wish in the last step, from the heading
    T circling = 0;  // radians by which the bearing has failed to close in a tight turn

    std::optional<V> anchor{};  // where it last made headway
    T waited = 0;               // the time since
    T expected = 0;             // how far it has meant to go since
    std::size_t escapes = 0;    // in a row
};

}  // namespace detail

// What `drive` remembers about one car.
template <Vector2 V>
struct Driver {
    bool stuck = false;   // it got nowhere, and has yet to finish backing out
    bool parked = false;  // at rest at the wish's stop

    detail::DriverState<V> state{};
};

namespace detail {

template <Real T>
struct Move {
    T speed = 0;
    T curvature = 0;
};

template <Real T>
T sign_of(T x) {
    return x < 0 ? -1 : 1;
}

template <Vector2 V>
Scalar<V> parking_speed(const Chassis<V>& car, Scalar<V> gear, Scalar<V> distance, Scalar<V> dt) {
    const auto braking = lesser(gear > 0 ? car.brakes : car.engine, car.grip);
    return gear * stopping_speed(distance, Scalar<V>(0.7) * braking, dt);
}

// Slow enough to stop within a fraction of its turning radius.
template <Vector2 V>
Scalar<V> maneuver_speed(const Chassis<V>& car) {
    return lesser(stopping_speed(car.turn_radius / 4, lesser(car.engine, car.grip)), car.max_reverse_speed);
}

// At full lock, the bearing of a point closes at under half the rate of turn exactly when the point is inside
// the turning circle. So this needs no distance, which most wishes do not have.
template <Vector2 V>
bool is_circling(Driver<V>& driver, const Chassis<V>& car, Scalar<V> bearing, Scalar<V> dt) {
    using T = Scalar<V>;
    const T turn = greater(car.speed, 0) * dt / car.turn_radius;
    const T opened = clamped(std::abs(bearing) - std::abs(driver.state.bearing), -2 * turn, 2 * turn);
    driver.state.circling = std::abs(bearing) > 1 ? greater(driver.state.circling + opened + turn / 2, 0) : 0;
    return driver.state.circling > T(0.5);
}

// The arc in reverse that takes the middle of the body to a stop close behind, if there is one.
template <Vector2 V>
std::optional<Scalar<V>> arc_back_to(const Chassis<V>& car, V stop) {
    using T = Scalar<V>;
    if (stop.x >= 0 || magnitude(stop) > 3 * car.turn_radius) return std::nullopt;
    const T span = squared(stop) + 2 * car.center_offset * stop.x;
    const T slack = car.speed < 0 ? car.width * car.width / 16 : 0;  // once under way, it keeps at it
    if (2 * std::abs(stop.y) * car.turn_radius >= std::abs(span) + slack) return std::nullopt;
    return span == 0 ? 0 : 2 * stop.y / span;
}

// Carries on with the maneuver until it has gone far enough and points the right way, or has turned a lot.
template <Vector2 V>
std::optional<Move<Scalar<V>>> carry_on(Driver<V>& driver, const Chassis<V>& car, Scalar<V> bearing) {
    using T = Scalar<V>;
    Maneuver<V>& maneuver = driver.state.maneuver;
    if (maneuver.gear == 0) return std::nullopt;
    const T moved = detail::dot(car.position - maneuver.last, from_angle<V>(car.heading));
    maneuver.done = greater(maneuver.done + moved * maneuver.gear, 0);
    maneuver.last = car.position;
    const bool aimed = bearing * maneuver.turn < 1 || maneuver.done > car.turn_radius;
    if (maneuver.done > maneuver.least && aimed) {
        // The wish may know nothing of what it was stuck on, so it first gets past on the new heading.
        const Maneuver<V> detour{1, 0, 3 * maneuver.least / 2, car.position};
        driver = {.state = {.maneuver = driver.stuck && maneuver.gear < 0 ? detour : Maneuver<V>{},
                            .bearing = bearing}};
        return std::nullopt;
    }
    // Off a wall it starts straight, or a corner would swing into it.
    const T lock = driver.stuck ? share(maneuver.done, car.length / 2) : 1;
    const T gear = car.speed == 0 ? maneuver.gear : sign_of(car.speed);
    return Move<T>{maneuver.gear * maneuver_speed(car), gear * maneuver.turn * lock / car.turn_radius};
}

// `wanted` and `stop` are in the car's frame, with x ahead.
template <Vector2 V>
Move<Scalar<V>> choose_move(Driver<V>& driver, const Chassis<V>& car, V wanted, const std::optional<V>& stop,
                            Scalar<V> dt) {
    using T = Scalar<V>;
    const T bearing = angle_of(wanted);
    const bool circling = is_circling(driver, car, bearing, dt);
    driver.state.bearing = bearing;
    if (const auto move = carry_on(driver, car, bearing)) return *move;

    const T distance = stop ? magnitude(*stop) : unlimited<T>;
    const T speed = magnitude(wanted);
    if (stop && detail::dot(unit(*stop), unit(wanted)) > T(0.99)) {
        if (const auto arc = arc_back_to(car, *stop))
            return {greater(parking_speed(car, -1, distance, dt), -lesser(speed, maneuver_speed(car))), *arc};
    }
    // Backing up swings the tail toward any wall that the wish turns from, so a forward turn comes first.
    const bool behind = std::abs(bearing) > T(2.8);
    if ((behind || circling) && car.speed < T(1.5) * maneuver_speed(car) && car.max_reverse_speed > 0) {
        driver = {.state = {.maneuver = {-1, sign_of(bearing), T(0.4) * car.turn_radius, car.position},
                            .bearing = bearing}};
    }

    // It takes the bearing out over a distance long enough for the steering to keep up.
    const T lag = T(1.5) * dt + 1 / car.steering_rate;
    const T settle = greater(std::abs(car.speed) * lag, lesser(car.turn_radius, distance) / 4);
    const T curvature =
        sign_of(bearing) * share(std::abs(bearing) * car.turn_radius, settle) / car.turn_radius;
    // Only the part of the wish that lies ahead is speed to keep, but it takes some speed to turn.
    const T onward = greater(wanted.x, lesser(speed, std::sqrt(car.engine * car.turn_radius / 2)));
    const T cornering = curvature == 0 ? unlimited<T> : std::sqrt(car.grip / std::abs(curvature));
    const T stopping = stop ? parking_speed(car, 1, distance, dt) : unlimited<T>;
    return {lesser(lesser(onward, cornering), stopping), car.speed < 0 ? -curvature : curvature};
}

// Goes by the position alone, since a car that bounces or spins its wheels has speed.
template <Vector2 V>
void watch_headway(Driver<V>& driver, const Chassis<V>& car, Scalar<V> speed, Scalar<V> dt) {
    using T = Scalar<V>;
    const T headway = car.length / 4;
    driver.state.waited += dt;
    driver.state.expected += std::abs(speed) * dt;
    // Three times what the headway takes from rest.
    const T pull = lesser(speed < 0 ? car.reverse_engine : car.engine, car.grip);
    const bool overdue =
        square(driver.state.waited / 3) * pull > 2 * headway && driver.state.expected > 4 * headway;
    if (overdue) {
        // Each try goes the other way from what just failed, and steers differently.
        const T turn = std::array<T, 3>{1, 0, -1}[driver.state.escapes++ % 3] * sign_of(driver.state.bearing);
        driver.state.maneuver = {-sign_of(speed), turn, greater(car.length, car.turn_radius), car.position};
        driver.stuck = true;
    }
    if (overdue || !driver.state.anchor || magnitude(car.position - *driver.state.anchor) > headway) {
        driver.state.anchor = car.position;
        driver.state.waited = driver.state.expected = 0;
    }
}

}  // namespace detail

// The controls that follow a wish made for `vehicle(car)`. A silent wish coasts, and facing is ignored.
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
    const auto local = [&](V v) { return V(detail::dot(forward, v), wedge(forward, v)); };
    const auto stop = wish.stop ? std::optional(local(*wish.stop)) : std::nullopt;

    // Close to the stop it only rolls out, since closing a sideways gap would take a whole maneuver.
    const bool there = stop && magnitude(*stop) <= car.width / (driver.parked ? 4 : 8);
    detail::Move<T> move;
    if (there || wish.velocity == V(0)) {
        driver = {.parked = there && car.speed == 0};
        const T gear = detail::sign_of(car.speed);
        if (there && stop->x * gear > car.width / 1000) {
            const T rolling = std::abs(detail::parking_speed(car, gear, stop->x * gear, dt));
            move.speed = gear * detail::lesser(rolling, std::abs(car.speed));
        }
    } else {
        driver.parked = false;
        move = detail::choose_move(driver, car, local(wish.velocity), stop, dt);
        detail::watch_headway(driver, car, move.speed, dt);
    }

    // Asking for more turn than the tires have would only take grip from the brakes.
    const T tightest = car.speed == 0 ? unlimited<T> : car.grip / detail::square(car.speed);
    const Controls<T> pedals = detail::pedals_for(car, move.speed, dt);
    return {pedals.throttle * strength, pedals.brake * strength,
            detail::steering_for(car, detail::clamped(move.curvature, -tightest, tightest))};
}

}  // namespace steer
