#pragma once

// Driving a car along a path as fast as its grip allows. The speeds come from a backward pass over the path
// under the friction circle.

#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <steer/agent/braking.hpp>
#include <steer/driving/chassis.hpp>
#include <steer/driving/detail/tracking.hpp>
#include <steer/geometry/path_progress.hpp>

namespace steer {

/// Options of `SpeedPlan`.
template <Real T>
struct SpeedPlanOptions {
    /// The share of the grip and the brakes to plan on, from 0 to 1. The rest corrects errors. Lower is
    /// slower, and suits a car whose physics slips.
    T grip_share = T(0.985);
};

/// A path with the highest speed at each place from which a car can still make every bend ahead, and stop at
/// an open end. The plan serves any car with at least the grip and brakes of the one that it was made for.
template <Vector2 V>
class SpeedPlan {
public:
    /// The number type: float or double.
    using T = Scalar<V>;

    /// An empty plan, on which a car brakes to rest. A plan that was moved from is empty too.
    SpeedPlan() = default;

    /// Plans the speeds, and keeps the path. Do this once, when the level loads.
    SpeedPlan(Path<V> path, const Chassis<V>& car, const SpeedPlanOptions<T>& options = {})
        : path_(std::move(path)) {
        STEER_ASSERT(car.length > 0, "car.length must be positive");
        constexpr int samples_per_car_length = 8;
        constexpr T max_samples = T(1e6);
        const auto steps = static_cast<std::size_t>(
            detail::clamped(samples_per_car_length * path_.length() / car.length, 1, max_samples));
        step_ = path_.length() / static_cast<T>(steps);
        squared_speeds_.assign(steps + 1, 0);
        const T grip = car.grip * options.grip_share;
        const T brakes = car.brakes * options.grip_share;

        // Backward from the end. A loop needs a second lap, to brake before the line for what comes after it.
        T squared_speed = path_.closed() ? detail::square(car.max_speed) : 0;
        for (int lap = 0; lap < (path_.closed() ? 2 : 1); ++lap) {
            for (std::size_t i = steps + 1; i-- > 0;) {
                const T curvature = std::abs(path_.curvature_at(static_cast<T>(i) * step_));
                squared_speed = detail::lesser(squared_speed, detail::square(car.max_speed));
                if (curvature > 0) squared_speed = detail::lesser(squared_speed, grip / curvature);
                squared_speeds_[i] = squared_speed;
                if (i == 0) break;
                const T spare = detail::spare_grip(grip, std::sqrt(squared_speed), curvature);
                squared_speed += 2 * step_ * detail::lesser(brakes, spare);
            }
        }
    }

    /// The path that the speeds are for.
    [[nodiscard]] const Path<V>& path() const { return path_; }

    /// The planned speed at a distance along the path. It is 0 on an empty plan.
    [[nodiscard]] T speed_at(T distance) const {
        if (squared_speeds_.empty() || step_ == 0) return 0;
        const T place = path_.normalized(distance) / step_;
        const std::size_t i = detail::lesser(static_cast<std::size_t>(place), squared_speeds_.size() - 2);
        const T share = detail::share(place - static_cast<T>(i), 1);
        return std::sqrt(squared_speeds_[i] * (1 - share) + squared_speeds_[i + 1] * share);
    }

private:
    Path<V> path_;
    std::vector<T> squared_speeds_;  // Squared, since that is linear in distance under steady braking.
    T step_ = 0;                     // The distance between samples.
};

/// The controls that drive forward along the plan's path at its speeds: lap after lap on a closed path, and
/// to rest at the end of an open one. The path's bends must be no tighter than the car's turning circle.
///
/// Start each new path with a new progress. A progress that cannot belong to the path, such as one past its
/// end, rejoins at the nearest point by itself.
template <Vector2 V>
Controls<Scalar<V>> drive_path(const Chassis<V>& car, const SpeedPlan<V>& plan,
                               PathProgress<Scalar<V>>& progress, Scalar<V> dt) {
    STEER_ASSERT(!progress.reversed, "progress.reversed is not for cars: plan the reversed path");
    if (!(dt > 0)) return {};
    detail::update_progress(car, plan.path(), progress, dt);
    const auto remaining = plan.path().length() - progress.distance;
    // Moving by twice what remains passes the end whatever the rounding.
    if (!plan.path().closed() && remaining <= detail::end_tolerance(car))
        detail::move_progress(progress, 2 * remaining, plan.path().length(), Repeat::once);
    return detail::controls_for(car, detail::tracking_of(car, plan, progress.distance, dt), dt);
}

}  // namespace steer
