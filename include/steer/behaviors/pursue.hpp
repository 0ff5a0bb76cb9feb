#pragma once

// Chasing and escaping a moving vehicle by predicting where it will be: pursuit and evasion from Reynolds,
// "Steering Behaviors for Autonomous Characters" (1999).

#include <cmath>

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

namespace detail::inline STEER_ISA {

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

// How near the threat could come, if the vehicle held its course at top speed and the threat cut it off as
// well as its present speed allows. It is negative if the threat would get there first.
template <Vector V>
Scalar<V> closest_interception(const Vehicle<V>& vehicle, const Vehicle<V>& threat) {
    const V offset = threat.position - vehicle.position;
    const auto ratio = share(magnitude(threat.velocity), vehicle.max_speed);
    // The threat can meet any course within this angle of it: the tangent to the circle of Apollonius.
    const auto covered = arc_tangent(ratio, std::sqrt(1 - square(ratio)));
    const auto spare = angle_between(vehicle.velocity, offset) - covered;
    return magnitude(offset) * sin_cos(lesser(spare, pi<Scalar<V>> / 2)).sin;
}

// A faster vehicle that is already getting past its chaser turns away from it only little by little. Turning
// straight away would send it back into any corner that it is leaving.
template <Vector V>
V slipping_past(const Vehicle<V>& vehicle, const Vehicle<V>& threat, V fleeing) {
    using T = Scalar<V>;
    constexpr T turn = T(0.35);  // radians
    const V away = unit(vehicle.position - threat.position);
    const T speed = magnitude(threat.velocity);
    if (!(detail::dot(threat.velocity, away) > 0) || speed >= vehicle.max_speed) return fleeing;
    const T commitment = share(2 * closest_interception(vehicle, threat), vehicle.radius + threat.radius) *
                         share(4 * magnitude(vehicle.velocity), vehicle.max_speed);
    // At most it circles the threat, so it never wishes to get nearer.
    const T angle = lesser(angle_between(vehicle.velocity, away) - turn, pi<T> / 2) * commitment;
    const V side = side_toward(vehicle.velocity, away);
    if (angle <= greater(arc_tangent(detail::dot(fleeing, side), detail::dot(fleeing, away)), 0))
        return fleeing;
    return detail::rotation(away, side * angle)(away) * vehicle.max_speed;
}

}  // namespace detail::inline STEER_ISA

/// The point that `pursue` seeks: where the prey is expected.
template <AnyEntity E, EntityOf<VectorOf<E>> Other = Vehicle<VectorOf<E>>>
VectorOf<E> pursuit_point(const E& entity, const Other& prey_entity,
                          const PursueOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const Vehicle<V>& prey = as_vehicle(prey_entity);
    return predicted_position(prey, detail::lead_time(vehicle.position, vehicle.max_speed, prey, options));
}

/// Heads at full speed for where the prey will be.
template <AnyEntity E, EntityOf<VectorOf<E>> Other = Vehicle<VectorOf<E>>>
Steering<VectorOf<E>> pursue(const E& entity, const Other& prey_entity,
                             const PursueOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const Vehicle<V>& prey = as_vehicle(prey_entity);
    return seek(vehicle, pursuit_point(vehicle, prey, options));
}

/// Flees from where the threat will be. It never flees from a point that the threat reaches only after
/// passing the vehicle, since that would send the vehicle toward the threat. A faster vehicle keeps to a
/// course that gets it past a chaser, and so slips out of a corner.
template <AnyEntity E, EntityOf<VectorOf<E>> Other = Vehicle<VectorOf<E>>>
Steering<VectorOf<E>> evade(const E& entity, const Other& threat_entity,
                            const EvadeOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const Vehicle<V>& threat = as_vehicle(threat_entity);
    const V offset = threat.position - vehicle.position;
    if (magnitude(offset) > options.panic_distance) return {};
    auto time = detail::lead_time(vehicle.position, vehicle.max_speed, threat,
                                  {options.prediction, options.max_prediction, options.lead_time});
    const auto passing_time = detail::closest_approach(offset, threat.velocity).time;
    constexpr auto short_of_passing = Scalar<V>(0.9);
    if (passing_time > 0) time = detail::lesser(time, short_of_passing * passing_time);
    return {detail::slipping_past(vehicle, threat, flee(vehicle, predicted_position(threat, time)).velocity),
            1};
}

}  // namespace steer
