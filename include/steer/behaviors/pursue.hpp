#pragma once

// Chasing and escaping a moving vehicle by predicting where it will be: pursuit and evasion from Reynolds,
// "Steering Behaviors for Autonomous Characters" (1999).

#include <steer/agent/prediction.hpp>
#include <steer/behaviors/seek.hpp>

namespace steer {

/// How `pursue` and `evade` choose how far ahead in time to aim.
enum class Prediction {
    intercept,  ///< The time at which the two can first meet. Like `distance` if they never can.
    distance,   ///< Their distance, over the top speed plus any speed at which the other comes closer.
    fixed,      ///< The option `lead_time`, whatever the distance.
};

/// Options of `pursue` and `pursuit_point`.
template <Real T>
struct PursueOptions {
    Prediction prediction = Prediction::intercept;  ///< How to choose the time to aim ahead by.
    T max_prediction = unlimited<T>;  ///< A cap on that time. A short one suits prey that turns a lot.
    T lead_time = 1;                  ///< The time to aim ahead by, for `Prediction::fixed`.
};

/// Options of `evade`.
template <Real T>
struct EvadeOptions {
    Prediction prediction = Prediction::intercept;  ///< How to choose the time to look ahead by.
    T max_prediction = unlimited<T>;  ///< A cap on that time. A short one suits a threat that turns a lot.
    T lead_time = 1;                  ///< The time to look ahead by, for `Prediction::fixed`.
    T panic_distance = unlimited<T>;  ///< The wish has no opinion about a threat farther than this.
};

namespace detail {

// How far ahead in time a pursuer at `from` with that speed should aim at the target.
template <Vector V>
Scalar<V> lead_time(V from, Scalar<V> speed, const Vehicle<V>& target,
                    const PursueOptions<Scalar<V>>& options) {
    if (options.prediction == Prediction::fixed) return lesser(options.lead_time, options.max_prediction);
    if (options.prediction == Prediction::intercept) {
        if (const auto time = intercept_time(from, speed, target))
            return lesser(*time, options.max_prediction);
    }
    // Counting the speed at which the target comes closer keeps the aim between the two.
    const V offset = target.position - from;
    const auto closing = speed + greater(-detail::dot(target.velocity, unit(offset)), 0);
    return closing > 0 ? lesser(magnitude(offset) / closing, options.max_prediction) : 0;
}

}  // namespace detail

/// The point that `pursue` seeks: where the prey is expected.
template <Vector V>
V pursuit_point(const Vehicle<V>& vehicle, const Vehicle<V>& prey,
                const PursueOptions<Scalar<V>>& options = {}) {
    return predicted_position(prey, detail::lead_time(vehicle.position, vehicle.max_speed, prey, options));
}

/// Heads at full speed for where the prey will be.
template <Vector V>
Steering<V> pursue(const Vehicle<V>& vehicle, const Vehicle<V>& prey,
                   const PursueOptions<Scalar<V>>& options = {}) {
    return seek(vehicle, pursuit_point(vehicle, prey, options));
}

/// Flees from where the threat will be. It never flees from a point that the threat reaches only after
/// passing the vehicle, since that would send the vehicle toward the threat.
template <Vector V>
Steering<V> evade(const Vehicle<V>& vehicle, const Vehicle<V>& threat,
                  const EvadeOptions<Scalar<V>>& options = {}) {
    const V offset = threat.position - vehicle.position;
    if (magnitude(offset) > options.panic_distance) return {};
    auto time = detail::lead_time(vehicle.position, vehicle.max_speed, threat,
                                  {options.prediction, options.max_prediction, options.lead_time});
    const auto passing_time = detail::closest_approach(offset, threat.velocity).time;
    constexpr auto short_of_passing = Scalar<V>(0.9);
    if (passing_time > 0) time = detail::lesser(time, short_of_passing * passing_time);
    return flee(vehicle, predicted_position(threat, time));
}

}  // namespace steer
