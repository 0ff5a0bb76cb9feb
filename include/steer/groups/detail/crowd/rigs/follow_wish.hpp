#pragma once

// A rig that follows a wish has no route. In each step it takes the one arc that suits the wish, or the best
// that is free beside it. It keeps its old way unless it could stop on the new one.

#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include <steer/driving/detail/ways/surroundings.hpp>
#include <steer/groups/detail/crowd/rigs/claims.hpp>

namespace steer::detail::inline STEER_ISA {

// The arc that a rig would take on open ground. `wanted` and `facing` are in its own frame, and `distance` is
// to the wish's stop.
template <Vector2 V>
Arc<Scalar<V>> arc_for(const Mover<V>& mover, V wanted, Scalar<V> distance, V facing) {
    using T = Scalar<V>;
    const Rig<V>& rig = mover.rig;
    const T speed = mover.way->speed;
    const Gear gear = speed > 0 ? mover.way->stretches.front().arc.gear() : Gear::none;
    const T bearing = angle_of(wanted);
    // Closing a small gap to the side would take a whole maneuver.
    const bool is_aside = distance < 2 * rig.bend_radius() * std::abs(unit(wanted).y) || wanted.x < 0;
    if (magnitude(wanted) < rig.max_speed / 256 || distance < rig.width() / (is_aside ? 4 : 64)) {
        const T turn = rig.pivots() ? angle_of(facing) : 0;
        return {0, std::abs(turn) > T(0.001) ? turn : 0};
    }
    if (rig.pivots() && (is_aside || std::abs(bearing) > (gear == Gear::forward ? 1 : T(0.3))))
        return {0, bearing};
    // It would go around a stop that is inside its turning circle for good.
    if (!rig.reverses() && distance < T(2.02) * rig.turn_radius * std::abs(unit(wanted).y))
        return {rig.length() + rig.turn_radius, 0};
    if (is_aside) {
        std::pair<T, Arc<T>> best{unlimited<T>, {}};
        const Frame<V> goal{unit(wanted) * lesser(distance, 8 * rig.turn_radius), V(0)};
        for_each_curve<V>({}, goal, {rig.turn_radius, rig.reverse_cost}, [&](const Curve<T>& curve) {
            if (curve.size > 0 && rig.cost(gear, curve) < best.first)
                best = {rig.cost(gear, curve), curve.storage[0]};
        });
        if (std::abs(best.second.turn) > T(0.5) || best.second.length < 0) return best.second;
    }
    // It turns the bearing to zero over a distance that grows with its speed.
    const T settling = lesser(
        greater(rig.bend_radius() / 2, speed * greater(2 * mover.dt, start_time(rig) / 8)), distance / 2);
    const T curvature = clamped(bearing / settling, -1 / rig.bend_radius(), 1 / rig.bend_radius());
    const T length = lesser(distance, mover.warning());
    return Arc<T>{length, length * curvature}.part(lesser(T(1.5) / std::abs(length * curvature), 1));
}

// One rig's choice of an arc.
template <Vector2 V>
struct ArcChoice {
    using T = Scalar<V>;

    const Claims<V>& claims;
    const Snapshot<V>& snapshot;
    const Surroundings<V>& around;
    Mover<V>& mover;
    Way<V>& trial;  // scratch
    const Rig<V>& rig = mover.rig;
    Stance<V> stance{mover.frame(), mover.agent->elevation, around.planner.spot.face};

    // How far it could drive an arc before walls, other rigs or those who will not step aside. It is negative
    // if the rig could not stop on it. This leaves that much of it in `trial`.
    [[nodiscard]] T try_arc(const Arc<T>& arc, T speed) const {
        Curve<T> curve;
        curve.add(arc);
        trial.clear();
        Stance<V> end = stance;
        add_curve(around, end, curve, trial);
        if (trial.is_empty()) return -1;
        trial.speed = speed;
        if (const auto wall = first_wall(around, stance, trial, everywhere<V>(), rig.width() / 12))
            trial.cut(rig, *wall);
        const T braking = rig.acceleration_on(arc);
        const T needed = braking_distance(greater(speed - braking * mover.dt / 2, 0), braking);
        if (trial.is_empty() || trial.end() < needed ||
            rig.top_speed(arc) < lesser(speed - braking * mover.dt, rig.max_speed * T(0.99)))
            return -1;
        Hold<T> hold = claims.first_claim(mover, trial, 0, trial.end());
        hold.include(claims.first_fixed(snapshot, mover, trial, 0, trial.end()));
        if (hold.station < needed ||
            is_finite(claims.first_walker(snapshot, mover, trial, 0, needed).station))
            return -1;
        trial.claim = needed;
        return lesser(greater(hold.station - rig.width() / 4, 0), trial.end());
    }

    // False, and no change, if it could not stop on the arc.
    bool take(const Arc<T>& arc, T speed) const {
        const T free = try_arc(arc, speed);
        if (free < 0) return false;
        std::swap(trial, *mover.way);
        if (free < mover.way->end()) mover.hold.include({free});
        return true;
    }

    // Returns the speed that it should have.
    T follow(const Steering<V>& wish) const {
        const Way<V>& way = *mover.way;
        const Gear gear = way.speed > 0 ? way.stretches.front().arc.gear() : Gear::none;
        const V wanted = wish.strength > 0 ? stance.frame.local(wish.velocity) : V(0);
        const T distance = has_stop(wish) ? magnitude(*wish.stop) : unlimited<T>;
        const Arc<T> arc = arc_for(mover, wanted, distance,
                                   wish.facing_strength > 0 ? stance.frame.local(wish.facing) : V(0));
        if (arc.length == 0 && arc.turn == 0) return 0;
        const T speed = lesser(rig.top_speed(arc), arc.is_pivot() ? unlimited<T> : magnitude(wanted));
        // It finishes backing up, or it would go to and fro.
        if (gear == Gear::reverse && arc.length >= 0) return rig.reverse_speed;
        if (gear != Gear::none && gear != arc.gear()) return 0;
        const Arc<T> best = arc.length > 0 ? best_beside(arc, wanted) : arc;
        if (!take(best, way.speed) && way.speed == 0 && arc.is_pivot() && wanted != V(0))
            take(best_beside({rig.length(), 0}, axis<V>(0)), 0);
        return best.length < 0 ? lesser(rig.reverse_speed, magnitude(wanted))
                               : lesser(speed, rig.top_speed(best));
    }

private:
    // Whether the first rig on an arc goes the same way at a good pace, so that there is no need to pass it.
    [[nodiscard]] bool is_led(const Arc<T>& arc, V wanted) const {
        const std::uint32_t ahead = claims.first_claim(mover, trial, 0, rig.span(arc)).agent;
        return ahead != Hold<T>::nobody &&
               detail::dot(stance.frame.local(claims.agent(ahead).vehicle.velocity), wanted) >
                   squared(wanted) / 2;
    }

    // Among those that are as good, it keeps to the right. If all are blocked, it backs up.
    [[nodiscard]] Arc<T> best_beside(const Arc<T>& wished, V wanted) const {
        const T speed = mover.way->speed;
        const T slowed = greater(speed - rig.acceleration * mover.dt / 2, rig.max_speed / 256);
        const T tightest =
            lesser(1 / rig.bend_radius(), lesser(rig.turn_rate / slowed, rig.acceleration / square(slowed)));
        const auto bent = [&](T curvature) {
            const Arc<T> arc{wished.length, wished.length * clamped(curvature, -tightest, tightest)};
            return arc.part(lesser(T(1.5) / std::abs(arc.turn), 1));
        };
        Arc<T> best = bent(wished.turn / wished.length);
        T farthest = try_arc(best, speed);
        if (farthest >= best.length * T(0.99) || (farthest >= 0 && is_led(best, wanted))) return best;
        const auto score = [&](const Arc<T>& arc, T free) {
            const T gain = detail::dot(after<V>({}, arc.part(free / arc.length)).position, unit(wanted));
            return free < 0 ? -unlimited<T> : gain + (free >= arc.length * T(0.99) ? wished.length : free);
        };
        T best_score = score(best, farthest);
        for (const T share_of_tightest : {T(-0.1), T(0.1), T(0), T(-0.3), T(0.3), T(-1), T(1)}) {
            const Arc<T> arc = bent(share_of_tightest * tightest);
            const T free = try_arc(arc, speed);
            farthest = greater(farthest, free);
            if (!(score(arc, free) > best_score + rig.width() / 8)) continue;
            best = arc;
            best_score = score(arc, free);
        }
        if (speed > 0 || farthest > lesser(rig.width() / 8, wished.length / 2) ||
            wished.length < rig.length() || !rig.reverses())
            return best;
        const T back = rig.length() / 2 + rig.bend_radius() / 2;
        const Arc<T> swinging{-back, -back / rig.bend_radius() / 2};
        return try_arc(swinging, 0) > back / 2 ? swinging : Arc<T>{-back, 0};
    }
};

}  // namespace steer::detail::inline STEER_ISA
