#pragma once

// Telling that a car is stuck. This goes by the position alone, since a car that bounces or spins its wheels
// still has speed.

#include <cmath>
#include <optional>

#include <steer/driving/chassis.hpp>

namespace steer::detail::inline STEER_ISA {

template <Real T>
struct StuckTimer {
    std::optional<glm::vec<2, T>> anchor{};  // Where the car last made progress.
    T waited = 0;                            // The time since then.
    T expected = 0;                          // How far the driver has meant to go since then.
};

// Whether the car has made no progress for too long, though its driver wants this speed. If so, the timer
// starts again.
template <Vector2 V>
bool is_stuck(StuckTimer<Scalar<V>>& timer, const Chassis<V>& car, Scalar<V> speed, Scalar<V> dt) {
    using T = Scalar<V>;
    const T min_progress = car.length / 4;
    timer.waited += dt;
    timer.expected += std::abs(speed) * dt;
    const T acceleration = lesser(speed < 0 ? car.reverse_engine : car.engine, car.grip);
    // The car has had three times as long as the progress takes from rest, and has meant to go much farther.
    const bool is_overdue = square(timer.waited / 3) * acceleration > 2 * min_progress;
    const bool stuck = is_overdue && timer.expected > 4 * min_progress;
    if (stuck || !timer.anchor || magnitude(car.position - V(*timer.anchor)) > min_progress)
        timer = {glm::vec<2, T>(car.position)};
    return stuck;
}

}  // namespace steer::detail::inline STEER_ISA
