#pragma once

#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <steer/agent/braking.hpp>
#include <steer/driving/chassis.hpp>
#include <steer/geometry/path_progress.hpp>

namespace steer {

template <Real T>
struct SpeedPlanOptions {
    T grip_share = T(0.985);  // how much of the grip to plan on; the rest corrects errors
};

namespace detail {

// What the friction circle leaves for braking or speeding up in a bend.
template <Real T>
T spare_grip(T grip, T speed, T curvature) {
    return std::sqrt(greater(square(grip) - square(speed * speed * curvature), 0));
}

}  // namespace detail

// A path with the highest speed at each place from which a car can still make every bend ahead, and stop at
// an open end. It serves any car with at least this one's grip and brakes.
template <Vector2 V>
class SpeedPlan {
public:
    using T = Scalar<V>;

    SpeedPlan() = default;

    SpeedPlan(Path<V> path, const Chassis<V>& car, const SpeedPlanOptions<T>& options = {})
        : path_(std::move(path)) {
        STEER_ASSERT(car.length > 0, "car.length must be positive");
        const auto steps =
            static_cast<std::size_t>(detail::clamped(8 * path_.length() / car.length, 1, T(1e6)));
        step_ = path_.length() / static_cast<T>(steps);
        squared_speeds_.assign(steps + 1, 0);
        const T grip = car.grip * options.grip_share;
        const T brakes = car.brakes * options.grip_share;

        // Backward from the end. A loop needs a second lap, to brake before the line for what comes after it.
        T squared = path_.closed() ? detail::square(car.max_speed) : 0;
        for (int lap = 0; lap < (path_.closed() ? 2 : 1); ++lap) {
            for (std::size_t i = steps + 1; i-- > 0;) {
                const T curvature = std::abs(path_.curvature_at(static_cast<T>(i) * step_));
                squared = detail::lesser(squared, detail::square(car.max_speed));
                if (curvature > 0) squared = detail::lesser(squared, grip / curvature);
                squared_speeds_[i] = squared;
                if (i > 0)
                    squared +=
                        2 * step_ *
                        detail::lesser(brakes, detail::spare_grip(grip, std::sqrt(squared), curvature));
            }
        }
    }

    [[nodiscard]] const Path<V>& path() const { return path_; }

    [[nodiscard]] T speed_at(T distance) const {
        if (step_ == 0) return 0;
        const T place = path_.normalized(distance) / step_;
        const std::size_t i = detail::lesser(static_cast<std::size_t>(place), squared_speeds_.size() - 2);
        const T share = detail::share(place - static_cast<T>(i), 1);
        return std::sqrt(squared_speeds_[i] * (1 - share) + squared_speeds_[i + 1] * share);
    }

private:
    Path<V> path_;
    std::vector<T> squared_speeds_;  // linear in distance under steady braking
    T step_ = 0;
};

namespace detail {

// How a car stands to the line that it follows.
template <Real T>
struct Tracking {
    T offset = 0;  // to the left of it
    T angle = 0;   // to the left of its direction
    T curvature = 0;
    T speed = 0;  // planned for the end of this step
};

// Moves the progress up to the car. The first call looks along the whole path if the car is not at its
// progress.
template <Vector2 V>
void keep_up(const Chassis<V>& car, const Path<V>& path, PathProgress<Scalar<V>>& progress, Scalar<V> dt) {
    if (!progress.joined && magnitude(path.point_at(progress.distance) - car.position) > 2 * car.length) {
        progress.distance = path.project(car.position);
    }
    progress.joined = true;
    const auto range = 2 * (car.length + std::abs(car.speed) * dt);
    const auto moved =
        path.project(car.position, progress.distance, progress.distance + range) - progress.distance;
    move_progress(progress, moved, path.length(), repeat_on(path, {}));
}

template <Vector2 V>
Tracking<Scalar<V>> track(const Chassis<V>& car, const SpeedPlan<V>& plan, Scalar<V> distance, Scalar<V> dt) {
    const Path<V>& path = plan.path();
    const V tangent = path.tangent_at(distance);
    const auto run = car.speed * dt;
    auto speed = plan.speed_at(distance + run);
    if (!path.closed()) {
        // Near the end the plan is too coarse for an exact stop.
        const auto left = path.length() - distance;
        if (left < 2 * run) speed = plan.speed_at(distance);
        speed = lesser(speed, stopping_speed(left > car.length / 1000 ? left : 0,
                                             braking_share<Scalar<V>> * car.brakes, dt));
    }
    return {wedge(tangent, car.position - path.point_at(distance)),
            angle_difference(angle_of(tangent), car.heading), path.curvature_at(distance + run / 2), speed};
}

// Steers for the line's own curvature plus a critically damped correction. Steering gets the grip first.
template <Vector2 V>
Controls<Scalar<V>> controls_for(const Chassis<V>& car, const Tracking<Scalar<V>>& line, Scalar<V> dt,
                                 Scalar<V> limit = unlimited<Scalar<V>>) {
    using T = Scalar<V>;
    const T lag = greater(2 * dt, T(1.5) / car.steering_rate);
    const T settling = greater(greater(car.turn_radius * T(0.8), car.length / 2), std::abs(car.speed) * lag);
    // No steeper a way back than it has the grip to pull out of.
    const T steepest =
        lesser(std::sqrt(car.grip * std::abs(line.offset) / 4) / greater(std::abs(car.speed), epsilon<T>), 1);
    const T approach = -std::copysign(lesser(std::abs(line.offset) / (2 * settling), steepest), line.offset);
    T curvature = line.curvature + 2 * (approach - line.angle) / settling;
    const T wanted = std::abs(curvature) * square(car.speed);
    if (wanted > car.grip) curvature *= car.grip / wanted;

    const T spare = spare_grip(car.grip, car.speed, curvature);
    // Too fast for what is ahead, it gives up some of the turn for the brakes.
    const T urgent = car.grip * (T(0.25) + share(car.speed - line.speed * T(1.02), line.speed / 10) / 2);
    const T speed = clamped(lesser(line.speed, lesser(limit, car.max_speed)),
                            car.speed - greater(spare, urgent) * dt, car.speed + spare * dt);
    Controls<T> controls = pedals_for(car, speed, dt);
    controls.steering = steering_for(car, curvature);
    return controls;
}

}  // namespace detail

// Drives forward along the plan's path at its speeds: round and round a closed one, and to rest at the end of
// an open one.
template <Vector2 V>
Controls<Scalar<V>> drive_path(const Chassis<V>& car, const SpeedPlan<V>& plan,
                               PathProgress<Scalar<V>>& progress, Scalar<V> dt) {
    STEER_ASSERT(!progress.reversed, "progress.reversed is not for cars: plan the reversed path");
    if (!(dt > 0)) return {};
    detail::keep_up(car, plan.path(), progress, dt);
    const auto left = plan.path().length() - progress.distance;
    if (!plan.path().closed() && left <= car.length / 1000)
        detail::move_progress(progress, 2 * left, plan.path().length(), Repeat::once);
    return detail::controls_for(car, detail::track(car, plan, progress.distance, dt), dt);
}

}  // namespace steer
