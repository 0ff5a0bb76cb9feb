#pragma once

// How the driver picks a speed and a curvature: plain turning, backing up to turn, reversing to a stop, and
// getting unstuck. A gear is 1 for forward and -1 for reverse. A bearing is the wish's angle from the
// heading.

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

#include <steer/agent/braking.hpp>
#include <steer/driving/detail/controls.hpp>
#include <steer/driving/detail/stuck.hpp>
#include <steer/geometry/overlap.hpp>

namespace steer {

// Defined in driver.hpp.
template <Vector2 V>
struct Driver;

namespace detail::inline STEER_ISA {

// A move that the driver finishes whatever the wish says: backing up to turn, or getting unstuck.
template <Vector2 V>
struct Maneuver {
    Scalar<V> gear = 0;          // 0 for no maneuver.
    Scalar<V> turn = 0;          // The way that the nose is to swing: 1 left, -1 right, 0 straight.
    Scalar<V> min_distance = 0;  // The least distance to cover.
    V last_position{0};          // Where the car was a step ago.
    Scalar<V> covered = 0;       // The distance covered so far.
};

template <Vector2 V>
struct DriverState {
    using T = Scalar<V>;

    Maneuver<V> maneuver{};
    T bearing = 0;   // In the last step.
    T circling = 0;  // Radians by which the bearing has failed to close in a tight turn.

    StuckTimer<T> timer{};
    std::size_t escapes = 0;  // Tries in a row to get unstuck.
};

template <Real T>
T sign_of(T x) {
    return x < 0 ? -1 : 1;
}

// The signed speed from which the car can stop within the distance.
template <Vector2 V>
Scalar<V> parking_speed(const Chassis<V>& car, Scalar<V> gear, Scalar<V> distance, Scalar<V> dt) {
    const auto braking = lesser(gear > 0 ? car.brakes : car.engine, car.grip);
    constexpr auto planned_share = Scalar<V>(0.7);  // The rest of the braking corrects errors.
    return gear * stopping_speed(distance, planned_share * braking, dt);
}

// A speed that is slow enough to stop within a quarter of the turning radius.
template <Vector2 V>
Scalar<V> maneuver_speed(const Chassis<V>& car) {
    return lesser(stopping_speed(car.turn_radius / 4, lesser(car.engine, car.grip)), car.max_reverse_speed);
}

// The distance that the car needs in order to stop, if it goes on in a gear for this step.
template <Vector2 V>
Scalar<V> maneuver_lookahead(const Chassis<V>& car, Scalar<V> gear, Scalar<V> dt) {
    const auto speed = greater(car.speed * gear, 0);
    const auto braking = braking_share<Scalar<V>> * lesser(gear > 0 ? car.brakes : car.engine, car.grip);
    return braking_distance(speed, braking) + 2 * speed * dt + car.length / 16;
}

// The car after a signed distance. `turn` is the share of full lock, and positive swings the nose left.
template <Vector2 V>
Chassis<V> after_arc(Chassis<V> car, Scalar<V> distance, Scalar<V> turn) {
    const auto swing = turn * lesser(std::abs(distance) / car.turn_radius, 1);
    car.position += from_angle<V>(car.heading + swing / 2) * distance;
    car.heading += swing;
    return car;
}

// Whether a move from `now` to `then` takes a body nearer to another, and within the margin of it.
template <Vector2 V>
bool closes_in(const OrientedBox<V>& now, const OrientedBox<V>& then, const OrientedBox<V>& other,
               Scalar<V> margin) {
    return separating_axis(then, other).distance < lesser(separating_axis(now, other).distance, margin);
}

// Whether the car is circling a target that it cannot reach by turning. At full lock, the bearing of a point
// closes at under half the rate of turn exactly when the point is inside the turning circle. So this test
// needs no distance, which most wishes do not have.
template <Vector2 V>
bool is_circling(Driver<V>& driver, const Chassis<V>& car, Scalar<V> bearing, Scalar<V> dt) {
    using T = Scalar<V>;
    const T turn = greater(car.speed, 0) * dt / car.turn_radius;
    const T opened = clamped(std::abs(bearing) - std::abs(driver.state.bearing), -2 * turn, 2 * turn);
    constexpr T full_lock_bearing = 1;  // Radians. At a smaller bearing the car may not be at full lock.
    constexpr T tolerated_circling = T(0.5);  // Radians.
    driver.state.circling =
        std::abs(bearing) > full_lock_bearing ? greater(driver.state.circling + opened + turn / 2, 0) : 0;
    return driver.state.circling > tolerated_circling;
}

// The curvature of the arc in reverse that takes the middle of the body to a stop close behind. Empty if the
// car cannot turn that tightly. `stop` is in the car's frame, with x ahead.
template <Vector2 V>
std::optional<Scalar<V>> arc_back_to(const Chassis<V>& car, V stop) {
    using T = Scalar<V>;
    const T longest_reverse = 3 * car.turn_radius;  // For a farther stop, the car turns around.
    if (stop.x >= 0 || magnitude(stop) > longest_reverse) return std::nullopt;
    // The arc through the stop has a curvature of 2 * stop.y / span.
    const T span = squared(stop) + 2 * car.center_offset * stop.x;
    // A car that is already reversing tolerates a little more, so that it keeps at it.
    const T slack = car.speed < 0 ? car.width * car.width / 16 : 0;
    if (2 * std::abs(stop.y) * car.turn_radius >= std::abs(span) + slack) return std::nullopt;
    return span == 0 ? 0 : 2 * stop.y / span;
}

// The next move of the maneuver, if one is under way. It ends once the car has gone far enough and either
// points within a radian of the wish or has covered its turning radius.
template <Vector2 V>
std::optional<CarMove<Scalar<V>>> continue_maneuver(Driver<V>& driver, const Chassis<V>& car,
                                                    Scalar<V> bearing) {
    using T = Scalar<V>;
    Maneuver<V>& maneuver = driver.state.maneuver;
    if (maneuver.gear == 0) return std::nullopt;
    const T moved = detail::dot(car.position - maneuver.last_position, from_angle<V>(car.heading));
    maneuver.covered = greater(maneuver.covered + moved * maneuver.gear, 0);
    maneuver.last_position = car.position;
    const bool is_aimed = bearing * maneuver.turn < 1 || maneuver.covered > car.turn_radius;
    if (maneuver.covered > maneuver.min_distance && is_aimed) {
        // The wish may know nothing of the obstacle, so a car that was stuck first drives straight past.
        // It goes half as far again as it had to back up, to get beyond where it was stuck.
        const T detour_length = 3 * maneuver.min_distance / 2;
        const Maneuver<V> detour{
            .gear = 1, .turn = 0, .min_distance = detour_length, .last_position = car.position};
        driver = {.state = {.maneuver = driver.stuck && maneuver.gear < 0 ? detour : Maneuver<V>{},
                            .bearing = bearing}};
        return std::nullopt;
    }
    // A stuck car starts straight, or one of its corners would swing into the wall.
    const T steering_share = driver.stuck ? share(maneuver.covered, car.length / 2) : 1;
    const T gear = car.speed == 0 ? maneuver.gear : sign_of(car.speed);
    return CarMove<T>{maneuver.gear * maneuver_speed(car),
                      gear * maneuver.turn * steering_share / car.turn_radius};
}

// The move that best serves the wished velocity. `wanted` and `stop` are in the car's frame, with x ahead.
template <Vector2 V>
CarMove<Scalar<V>> choose_move(Driver<V>& driver, const Chassis<V>& car, V wanted,
                               const std::optional<V>& stop, Scalar<V> dt) {
    using T = Scalar<V>;
    const T bearing = angle_of(wanted);
    const bool circling = is_circling(driver, car, bearing, dt);
    driver.state.bearing = bearing;
    if (const auto move = continue_maneuver(driver, car, bearing)) return *move;

    const T distance = stop ? magnitude(*stop) : unlimited<T>;
    const T speed = magnitude(wanted);
    constexpr T same_way_cosine = T(0.99);  // Within 8 degrees.
    const bool heads_for_stop = stop && detail::dot(unit(*stop), unit(wanted)) > same_way_cosine;
    if (heads_for_stop) {
        if (const auto arc = arc_back_to(car, *stop))
            return {greater(parking_speed(car, -1, distance, dt), -lesser(speed, maneuver_speed(car))), *arc};
    }
    // Backing up swings the tail toward any wall that the wish turns from, so a forward turn comes first.
    constexpr T behind_bearing = T(2.8);  // Radians: within 20 degrees of straight back.
    const bool behind = std::abs(bearing) > behind_bearing;
    // A car that is much faster than a maneuver slows down in the forward turn before it backs up.
    constexpr T max_entry_ratio = T(1.5);  // Of the car's speed to the maneuver's.
    const bool can_reverse = car.speed < max_entry_ratio * maneuver_speed(car) && car.max_reverse_speed > 0;
    if ((behind || circling) && can_reverse) {
        constexpr T min_turn = T(0.4);  // Radians.
        const Maneuver<V> back_up{.gear = -1,
                                  .turn = sign_of(bearing),
                                  .min_distance = min_turn * car.turn_radius,
                                  .last_position = car.position};
        driver = {.state = {.maneuver = back_up, .bearing = bearing}};
    }

    // The car turns the bearing to zero over a distance long enough for the steering to keep up.
    constexpr T lag_steps = T(1.5);  // More than one, so that no single step turns past the bearing.
    const T time_to_full_lock = 1 / car.steering_rate;
    const T lag = lag_steps * dt + time_to_full_lock;
    const T settling_distance = greater(std::abs(car.speed) * lag, lesser(car.turn_radius, distance) / 4);
    const T curvature =
        sign_of(bearing) * share(std::abs(bearing) * car.turn_radius, settling_distance) / car.turn_radius;
    // Only the part of the wish that lies ahead is speed to keep, but it takes some speed to turn.
    const T onward_speed = greater(wanted.x, lesser(speed, std::sqrt(car.engine * car.turn_radius / 2)));
    const T cornering_limit = curvature == 0 ? unlimited<T> : std::sqrt(car.grip / std::abs(curvature));
    const T stopping_limit = stop ? parking_speed(car, 1, distance, dt) : unlimited<T>;
    return {lesser(lesser(onward_speed, cornering_limit), stopping_limit),
            car.speed < 0 ? -curvature : curvature};
}

// Starts an escape if the car has made no progress for too long.
template <Vector2 V>
void detect_stuck(Driver<V>& driver, const Chassis<V>& car, Scalar<V> speed, Scalar<V> dt) {
    using T = Scalar<V>;
    if (!is_stuck(driver.state.timer, car, speed, dt)) return;
    // Each try goes the other way from what just failed, and steers differently.
    const T turn = std::array<T, 3>{1, 0, -1}[driver.state.escapes++ % 3] * sign_of(driver.state.bearing);
    driver.state.maneuver = {.gear = -sign_of(speed),
                             .turn = turn,
                             .min_distance = greater(car.length, car.turn_radius),
                             .last_position = car.position};
    driver.stuck = true;
}

}  // namespace detail::inline STEER_ISA
}  // namespace steer
