#pragma once

// Looking for room at a shared destination, by following the edge of the pack that has settled there.

#include <cmath>
#include <cstdint>

#include <steer/core/random.hpp>
#include <steer/groups/detail/crowd/solver/snapshot.hpp>

namespace steer::detail::inline STEER_ISA {

// The radii from a target's range within which agents look for room. That is about four ranks.
template <Real T>
inline constexpr T seeking_depth = 8;

// Whether an agent is so far behind others with its target that it only waits.
template <Vector V>
bool is_in_reserve(const SolverAgent<V>& self, const Settling<V>& settling) {
    return settling.has_range && self.distance_left > seeking_depth<Scalar<V>> * self.radius;
}

template <Vector V>
bool is_held_off(const SolverAgent<V>& self) {
    constexpr auto crawl = Scalar<V>(1) / 32;  // of the top speed
    return squared(self.velocity) < square(self.max_speed * crawl) &&
           self.blockage > Scalar<V>(tuning::blocked);
}

// A quarter turn to the left. In space, each agent goes around a pack in a plane of its own.
template <Vector V>
V turned_left(const SolverAgent<V>& self, V direction) {
    if constexpr (Vector2<V>) {
        return perpendicular(direction);
    } else {
        const V around = side_toward(Random{self.tag}.direction<V>(), unit(self.preferred, axis<V>(0)));
        return unit(glm::cross(around, direction));
    }
}

// That edge, as one agent meets it in one step.
template <Vector V>
struct PackEdge {
    using T = Scalar<V>;

    V along{0};                  // the unit direction in which to follow it
    T turn = -unlimited<T>;      // grows with the angle from the way ahead to the neighbor that is followed
    bool is_in_the_way = false;  // whether it keeps the agent from its destination
    bool is_followed = false;    // whether the agent follows it, or follows others who do

    [[nodiscard]] bool is_notch() const { return turn > 0; }

    // Takes in a close neighbor who is looking for room. Attackers behind it go along, or they would hem it
    // in.
    void meet_seeker(const SolverAgent<V>& self, const Settling<V>& settling, const SolverAgent<V>& other,
                     V toward) {
        const V ahead = unit(self.preferred);
        if (!settling.has_range || is_in_reserve(self, settling) || is_followed ||
            detail::dot(ahead, toward) <= 0 || other.distance_left >= self.distance_left)
            return;
        is_followed = true;
        if (!is_finite(turn)) along = turned_left(self, ahead) * T(settling.side);
    }

    // Takes in a close neighbor who has settled. The agent follows the one who is farthest to its side.
    void meet_settled(const SolverAgent<V>& self, const Settling<V>& settling, const SolverAgent<V>& other,
                      V toward, T gap) {
        // An attacker would be in range before it touched this one, which may be its target.
        if (settling.has_range && self.distance_left < gap) return;
        const V ahead = unit(self.preferred);
        const bool blocks =
            detail::dot(ahead, toward) > 0 && (other.distance_left < self.distance_left || is_held_off(self));
        // It gets close before it stops, or the pack would be loose. But avoidance may hold it off for good.
        const bool counts_from_afar =
            blocks && (settling.seeking_for > 0 || is_held_off(self) || other.precedence.cannot_wait());
        if (gap > self.radius * T(tuning::arrival_tolerance) && !counts_from_afar) return;
        is_in_the_way = is_in_the_way || blocks;
        is_followed = is_followed || blocks;

        const auto side = static_cast<T>(settling.side);
        const T its_turn = std::copysign(1 - detail::dot(ahead, toward),
                                         detail::dot(turned_left(self, ahead), toward) * side);
        if (its_turn <= turn) return;
        turn = its_turn;
        along = unit(turned_left(self, toward) * side + toward * share(gap, self.radius));
    }
};

// The edge that the close neighbors make for the agent at a sorted index.
template <Vector V>
PackEdge<V> find_edge(const Snapshot<V>& snapshot, std::uint32_t at, const Settling<V>& settling) {
    using T = Scalar<V>;
    const SolverAgent<V>& self = snapshot.agents[at];
    const T close = yield_gap(self.radius, self.blockage, self.max_speed, snapshot.dt_at(at));
    PackEdge<V> edge;
    const auto meet = [&](std::uint32_t other_at) {
        const SolverAgent<V>& other = snapshot.agents[other_at];
        if (other_at == at || !self.shares_destination(other) || !self.heeds(other) ||
            !snapshot.share_a_floor(at, other_at))
            return;
        const T radii = self.radius + other.radius;
        const T gap = magnitude(other.position - self.position) - radii;
        if (gap >= close || gap < -T(tuning::ignored_overlap) * radii) return;
        const V toward = unit(other.position - self.position);
        if (other.is_settled()) {
            edge.meet_settled(self, settling, other, toward, gap);
        } else if (other.seeks_room) {
            edge.meet_seeker(self, settling, other, toward);
        }
    };
    snapshot.for_each_near(self.position, self.radius + close + snapshot.reach_near(at).radius, meet);
    return edge;
}

// The share of its patience that an agent has spent on looking for room. An attacker's lasts most of the way
// around its target, and twice that if a wall has turned it back.
template <Vector V>
Scalar<V> patience_spent(const SolverAgent<V>& self, const Settling<V>& settling) {
    const auto around = Scalar<V>(settling.has_met_wall ? 2.8 : 1.4) * pi<Scalar<V>>;
    const auto angle = settling.has_range ? around : Scalar<V>(tuning::give_up);
    const auto way = angle * magnitude(self.destination - self.position);
    return settling.seeking_for * self.max_speed / greater(way, Scalar<V>(tiny));
}

// Whether an agent stops where others are in its way. One that meets them within its gathering stops at once.
// Any other follows the edge to a notch that is within it. After the timeout it stops in any notch, and after
// half as long again, anywhere.
template <Vector V>
bool stops_at(const PackEdge<V>& edge, const SolverAgent<V>& self, const Settling<V>& settling,
              Scalar<V> pack_radius, Scalar<V> dt) {
    constexpr auto last_patience = Scalar<V>(1.5);
    if (is_in_reserve(self, settling) || settling.has_stopped_short ||
        patience_spent(self, settling) > (edge.is_notch() ? 1 : last_patience))
        return true;
    if (settling.has_range || self.distance_left > pack_radius) return false;
    return edge.is_notch() || settling.seeking_for <= dt || !is_finite(pack_radius);
}

}  // namespace steer::detail::inline STEER_ISA
