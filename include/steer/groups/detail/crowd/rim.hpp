#pragma once

// Looking for room at a shared destination, by following the outline of those who have settled there.

#include <cmath>
#include <cstdint>

#include <steer/groups/detail/crowd/solver_agent.hpp>

namespace steer::detail::inline STEER_ISA {

// The radii from a target's range within which agents look for room. That is about four ranks.
template <Real T>
inline constexpr T seeking_depth = 8;

// Whether an agent is so far behind others with its target that it only waits.
template <Vector2 V>
bool is_in_reserve(const SolverAgent<V>& self) {
    return self.has_range && self.distance_left > seeking_depth<Scalar<V>> * self.radius;
}

// That outline, as one agent meets it in one step.
template <Vector2 V>
struct Rim {
    using T = Scalar<V>;

    V along{0};                  // the unit direction in which to follow it
    T turn = -unlimited<T>;      // grows with the angle from the way ahead to the neighbor that is followed
    bool is_in_the_way = false;  // whether it keeps the agent from its destination
    bool is_followed = false;    // whether the agent follows it, or follows others who do
    bool ends_at_wall = false;   // whether a wall keeps the agent from following it
    bool leads_outward = false;  // whether the agent is in a notch

    // Takes in a wall, after the neighbors.
    void meet_wall(const SolverAgent<V>& self, V toward, T gap) {
        ends_at_wall =
            ends_at_wall || (is_followed && gap < self.radius / 4 && detail::dot(along, toward) > T(0.5));
    }

    // Takes in a close neighbor who is looking for room. Attackers behind it go along, or they would hem it
    // in.
    void meet_seeker(const SolverAgent<V>& self, const SolverAgent<V>& other, V toward) {
        const V ahead = unit(self.preferred);
        if (!self.has_range || is_in_reserve(self) || is_followed || detail::dot(ahead, toward) <= 0 ||
            other.distance_left >= self.distance_left)
            return;
        is_followed = true;
        if (!is_finite(turn)) along = perpendicular(ahead) * T(self.arrival.side);
    }

    // Takes in a close neighbor who has settled. The agent follows the one who is farthest to its side.
    void meet_settled(const SolverAgent<V>& self, const SolverAgent<V>& other, V toward, T gap) {
        // An attacker would be in range before it touched this one, which may be its target.
        if (self.has_range && self.distance_left < gap) return;
        const V ahead = unit(self.preferred);
        const bool blocks = detail::dot(ahead, toward) > 0 && other.distance_left < self.distance_left;
        // It gets close before it stops, or the gathering would be loose. But avoidance may hold it off for
        // good.
        const bool is_held_off =
            squared(self.velocity) < square(self.max_speed / 32) && self.blockage > T(tuning::blocked);
        const bool counts_from_afar =
            blocks && (self.arrival.queued_for > 0 || is_held_off || other.precedence.cannot_wait());
        if (gap > self.radius * T(tuning::arrival_tolerance) && !counts_from_afar) return;
        is_in_the_way = is_in_the_way || blocks;
        is_followed = is_followed || blocks;
        const auto side = static_cast<T>(self.arrival.side);
        const T its_turn = std::copysign(1 - detail::dot(ahead, toward), wedge(ahead, toward) * side);
        if (its_turn <= turn) return;
        turn = its_turn;
        along = unit(perpendicular(toward) * side + toward * share(gap, self.radius));
        leads_outward = turn > 0;
    }
};

// The share of its patience that an agent has spent on looking for room. An attacker's lasts all the way
// around its target.
template <Vector2 V>
Scalar<V> patience_spent(const SolverAgent<V>& self) {
    const auto angle = self.has_range ? 2 * pi<Scalar<V>> : Scalar<V>(tuning::give_up);
    const auto way = angle * magnitude(self.destination - self.position);
    return self.arrival.queued_for * self.max_speed / greater(way, Scalar<V>(tiny));
}

// Whether an agent stops where others are in its way. One that meets them within its gathering stops at once.
// Any other follows the rim to a notch that is within it. Out of patience, it takes any notch, and then any
// place.
template <Vector2 V>
bool stops_at_rim(const SolverAgent<V>& self, const Rim<V>& rim, Scalar<V> dt) {
    if (is_in_reserve(self) || self.arrival.has_stopped_short ||
        patience_spent(self) > Scalar<V>(rim.leads_outward ? 1 : 1.5))
        return true;
    if (self.has_range || self.distance_left > self.gathering_radius) return false;
    return rim.leads_outward || self.arrival.queued_for <= dt || !is_finite(self.gathering_radius);
}

// The agent's progress at its destination after a step. Once it has stopped short, it stays there until it
// has had to yield at a quarter of its top speed.
template <Vector2 V>
Arrival<Scalar<V>> next_arrival(const SolverAgent<V>& self, const Rim<V>& rim, Scalar<V> dt) {
    Arrival<Scalar<V>> next = self.arrival;
    next.is_shifting = self.shifts;
    next.has_met_wall = next.has_met_wall || rim.ends_at_wall;
    if (self.shifts) {
        next.shifted_for += dt;
    } else if (next.is_crowded_out) {
        next.queued_for = 0;
        next.has_stopped_short = true;
        next.is_crowded_out = squared(self.yielding) < square(self.max_speed / 4);
    } else if (self.distance_left <= self.same_point()) {
        next.queued_for = 0;
        next.has_been_there = true;
    } else if (self.is_settled() && self.gathering_radius > 0 && !self.has_range) {
        next.is_crowded_out = true;  // the others may leave it no room to get any nearer
    } else if (rim.is_in_the_way) {
        next.is_crowded_out = stops_at_rim(self, rim, dt);
        next.queued_for += dt;
    } else if (rim.is_followed || next.queued_for > 0) {
        next.queued_for =
            patience_spent(self) < 2 ? next.queued_for + dt : 0;  // it has lost the rim for good
    }
    return next;
}

}  // namespace steer::detail::inline STEER_ISA
