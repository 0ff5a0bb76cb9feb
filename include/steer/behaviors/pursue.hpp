#pragma once

#include <steer/agent/prediction.hpp>
#include <steer/behaviors/seek.hpp>

namespace steer {

// How far ahead in time to aim.
enum class Prediction {
    intercept,  // when they can first meet; like `distance` if they never can
    distance,   // the distance over the top speed, plus any speed at which the other comes closer
    fixed,      // `lead_time`, whatever the distance
};

template <Real T>
struct PursueOptions {
    Prediction prediction = Prediction::intercept;
    T max_prediction = unlimited<T>;  // a cap on the time; short suits prey that turns a lot
    T lead_time = 1;                  // for Prediction::fixed
};

template <Real T>
struct EvadeOptions {
    Prediction prediction = Prediction::intercept;
    T max_prediction = unlimited<T>;
    T lead_time = 1;
    T panic_distance = unlimited<T>;  // no opinion about a threat farther than this
};

namespace detail {

// How far ahead something at `from` with that speed should aim at the target.
template <Vector V>
Scalar<V> lead_time(V from, Scalar<V> speed, const Vehicle<V>& target,
                    const PursueOptions<Scalar<V>>& options) {
    if (options.prediction == Prediction::fixed) return lesser(options.lead_time, options.max_prediction);
    if (options.prediction == Prediction::intercept) {
        if (const auto time = intercept_time(from, speed, target))
            return lesser(*time, options.max_prediction);
    }
    // Counting the speed at which it comes closer keeps the aim between the two.
    const V offset = target.position - from;
    const auto closing = speed + greater(-detail::dot(target.velocity, unit(offset)), 0);
    return closing > 0 ? lesser(magnitude(offset) / closing, options.max_prediction) : 0;
}

}  // namespace detail

// The point that `pursue` seeks.
template <Vector V>
V pursuit_point(const Vehicle<V>& vehicle, const Vehicle<V>& prey,
                const PursueOptions<Scalar<V>>& options = {}) {
    return predicted_position(prey, detail::lead_time(vehicle.position, vehicle.max_speed, prey, options));
}

// Seeks where the prey will be.
template <Vector V>
Steering<V> pursue(const Vehicle<V>& vehicle, const Vehicle<V>& prey,
                   const PursueOptions<Scalar<V>>& options = {}) {
    return seek(vehicle, pursuit_point(vehicle, prey, options));
}

// Flees from where the threat will be, but never from a point past itself, which would run it into the
// threat.
template <Vector V>
Steering<V> evade(const Vehicle<V>& vehicle, const Vehicle<V>& threat,
                  const EvadeOptions<Scalar<V>>& options = {}) {
    const V offset = threat.position - vehicle.position;
    if (magnitude(offset) > options.panic_distance) return {};
    auto time = detail::lead_time(vehicle.position, vehicle.max_speed, threat,
                                  {options.prediction, options.max_prediction, options.lead_time});
    const auto passing = detail::closest_approach(offset, threat.velocity).time;
    if (passing > 0) time = detail::lesser(time, Scalar<V>(0.9) * passing);
    return flee(vehicle, predicted_position(threat, time));
}

}  // namespace steer
