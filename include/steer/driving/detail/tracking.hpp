#pragma once

// The controller that holds a car on a planned line: the line's own curvature, plus feedback on the car's
// offset and angle.

#include <cmath>

#include <steer/agent/braking.hpp>
#include <steer/behaviors/detail/rejoin.hpp>
#include <steer/driving/detail/controls.hpp>
#include <steer/geometry/path_progress.hpp>

namespace steer {

// Defined in drive_path.hpp.
template <Vector2 V>
class SpeedPlan;

namespace detail::inline STEER_ISA {

// What the friction circle leaves for braking or speeding up in a bend.
template <Real T>
T spare_grip(T grip, T speed, T curvature) {
    return std::sqrt(greater(square(grip) - square(speed * speed * curvature), 0));
}

// Within this distance of an open path's end, a car has reached the end.
template <Vector2 V>
Scalar<V> end_tolerance(const Chassis<V>& car) {
    return car.length / 1000;
}

// Where a car is, relative to the line that it follows.
template <Real T>
struct Tracking {
    T offset = 0;     // The car's distance to the left of the line.
    T angle = 0;      // The car's heading to the left of the line's direction, in radians.
    T curvature = 0;  // The line's, halfway through this step.
    T speed = 0;      // The speed planned for the end of this step.
};

// Moves the progress up to the car. The first call looks along the whole path if the car is not at its
// progress. Later calls look only a little way ahead, so that a crossing cannot make the progress jump.
template <Vector2 V>
void update_progress(const Chassis<V>& car, const Path<V>& path, PathProgress<Scalar<V>>& progress,
                     Scalar<V> dt) {
    if (is_from_another_path(path, progress, 0)) rejoin(path, car.position, progress);
    if (!progress.joined && magnitude(path.point_at(progress.distance) - car.position) > 2 * car.length) {
        progress.distance = path.project(car.position);
    }
    progress.joined = true;
    const auto range = 2 * (car.length + std::abs(car.speed) * dt);
    const auto moved =
        path.project(car.position, progress.distance, progress.distance + range) - progress.distance;
    move_progress(progress, moved, path.length(), repeat_on(path, {}));
}

// Compares the car with the plan at a distance along the plan's path.
template <Vector2 V>
Tracking<Scalar<V>> tracking_of(const Chassis<V>& car, const SpeedPlan<V>& plan, Scalar<V> distance,
                                Scalar<V> dt) {
    const Path<V>& path = plan.path();
    const V tangent = path.tangent_at(distance);
    const auto step_distance = car.speed * dt;
    auto speed = plan.speed_at(distance + step_distance);
    if (!path.closed()) {
        // Near the end the plan is too coarse for an exact stop.
        const auto remaining = path.length() - distance;
        if (remaining < 2 * step_distance) speed = plan.speed_at(distance);
        speed = lesser(speed, stopping_speed(remaining > end_tolerance(car) ? remaining : 0,
                                             braking_share<Scalar<V>> * car.brakes, dt));
    }
    return {wedge(tangent, car.position - path.point_at(distance)),
            angle_difference(angle_of(tangent), car.heading), path.curvature_at(distance + step_distance / 2),
            speed};
}

// Steers for the line's own curvature plus a critically damped correction. Steering gets the grip first, and
// the pedals get what is left.
template <Vector2 V>
Controls<Scalar<V>> controls_for(const Chassis<V>& car, const Tracking<Scalar<V>>& line, Scalar<V> dt,
                                 Scalar<V> speed_limit = unlimited<Scalar<V>>) {
    using T = Scalar<V>;
    // The correction is spread over a distance that the frame rate, the steering and the turning circle
    // allow.
    const T lag = greater(2 * dt, T(1.5) / car.steering_rate);
    const T settling_distance =
        greater(greater(car.turn_radius * T(0.8), car.length / 2), std::abs(car.speed) * lag);
    // The car heads back to the line no more steeply than it has the grip to pull out of, and one radian at
    // most.
    const T steepest_angle =
        lesser(std::sqrt(car.grip * std::abs(line.offset) / 4) / greater(std::abs(car.speed), epsilon<T>), 1);
    const T approach_angle =
        -std::copysign(lesser(std::abs(line.offset) / (2 * settling_distance), steepest_angle), line.offset);
    T curvature = line.curvature + 2 * (approach_angle - line.angle) / settling_distance;
    const T sideways_acceleration = std::abs(curvature) * square(car.speed);
    if (sideways_acceleration > car.grip) curvature *= car.grip / sideways_acceleration;

    const T spare = spare_grip(car.grip, car.speed, curvature);
    // A quarter of the grip is always there for braking. That grows to three quarters, at the cost of the
    // turn, as the car goes from 2% to 12% over the planned speed.
    const T overspeed = share(car.speed - line.speed * T(1.02), line.speed / 10);
    const T reserved_braking = car.grip * (T(0.25) + overspeed / 2);
    const T speed = clamped(lesser(line.speed, lesser(speed_limit, car.max_speed)),
                            car.speed - greater(spare, reserved_braking) * dt, car.speed + spare * dt);
    Controls<T> controls = pedals_for(car, speed, dt);
    controls.steering = steering_for(car, curvature);
    return controls;
}

}  // namespace detail::inline STEER_ISA
}  // namespace steer
