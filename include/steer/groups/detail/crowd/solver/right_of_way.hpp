#pragma once

// What one agent does at close quarters: it yields to those with the right of way, and gets out of overlaps.
//
// Right of way is a total order with priority inheritance, as in PIBT (Okumura, Machida, Defago and Tamura,
// "Priority Inheritance with Backtracking for Iterative Multi-agent Path Finding", 2019). An agent that
// yields takes on the other's precedence, so the push travels through a pack to where there is room.

#include <array>
#include <cstdint>
#include <span>

#include <steer/core/random.hpp>
#include <steer/groups/detail/crowd/solver/neighbors.hpp>
#include <steer/groups/half_planes.hpp>

namespace steer::detail::inline STEER_ISA {

// One who has the right of way can push others into a wedge that only its own retreat would undo. So each
// time that it has been stuck for long, it falls back behind its neighbors. This stands in for PIBT's
// backtracking. Every third time, it even falls behind those of a lower priority, for one such time.
template <Vector V>
bool waives_priority(const SolverAgent<V>& self) {
    return self.times_wedged % 3 == 2;
}

// The agent's `wedged_for` after a step. It counts while the agent goes first and yet hardly moves.
template <Vector V>
Scalar<V> next_wedged_for(const SolverAgent<V>& self, const SolverState<V>& state, bool goes_first,
                          Scalar<V> dt) {
    constexpr auto least_blockage = Scalar<V>(0.9);
    if (!state.is_blocked()) return 0;
    return state.wedged_for +
           ((goes_first && state.blockage > least_blockage) || waives_priority(self) ? dt : 0);
}

// The agent's precedence before it inherits any. Its priority comes first, and then what it is doing.
template <Vector V>
Precedence<V> own_precedence(const SolverAgent<V>& self) {
    using T = Scalar<V>;
    enum Activity { resting, returning, roaming, waiting, traveling, starving, activities };
    const auto precedence = [&](Activity activity, T distance) {
        return Precedence<V>{activities * self.priority + activity, distance, self.tag, 0,
                             activity == resting ? 0 : self.radius};
    };
    if (self.is_fixed) return {Precedence<V>::top_rank, 0, self.tag};
    const T tie_break = same_point(self.radius) * self.jitter;
    const bool is_nearly_back = self.returns && self.distance_left < T(tuning::yield_gap) * self.radius;
    if (self.is_settled() || is_nearly_back) return precedence(resting, 0);
    // Of those that were pushed off their destinations, the farthest goes first. Of travelers, the nearest.
    if (self.returns) return precedence(returning, tie_break - self.distance_left);
    if (!self.has_stop())
        return self.preferred == V(0) ? precedence(resting, 0) : precedence(roaming, tie_break);
    constexpr T setback = 8;  // radii, more than lie between any close neighbors
    Activity activity = self.urgency == Urgency::starving ? starving : traveling;
    if (self.urgency == Urgency::waiting) activity = waiting;
    Precedence<V> own = precedence(
        activity, tie_break + self.distance_left + static_cast<T>(self.times_wedged) * setback * self.radius);
    if (self.urgency == Urgency::clearing) own.rank = Precedence<V>::top_rank - 2;
    if (waives_priority(self)) own.rank = 1 - Precedence<V>::top_rank;
    return own;
}

// The gap within which an agent gives way to a wall that closes in at a speed, and the others to that agent.
// `start_time` is what it needs to get up to its top speed.
template <RealOrLanes Number>
Number pushing_gap(Number radius, Number closing, Number start_time) {
    return radius + closing * (start_time + start_time);
}

// Works out one agent's answer to its close neighbors. Show it each neighbor, call `yield_to_rivals`, show it
// each wall, and then read the results.
template <Vector V>
class RightOfWay {
public:
    using T = Scalar<V>;

    // `preferred` is the velocity that the agent would take if nobody were close, and `own` its own
    // precedence.
    RightOfWay(const SolverAgent<V>& self, V preferred, const Precedence<V>& own, T dt)
        : self_(self),
          preferred_(preferred),
          dt_(dt),
          precedence_(own),
          per_moving_speed_(1 / greater(T(tuning::moving_speed) * self.max_speed, T(tiny))),
          per_closing_time_(1 / greater(T(tuning::closing_time) * self.radius_time(), dt)),
          per_reaction_time_(1 / greater(T(tuning::reaction_time) * self.radius_time(), dt)) {}

    // Takes a neighbor within the yield gap. The indices only serve to part agents on the same spot.
    void meet(const SolverAgent<V>& other, V toward, T distance, std::uint32_t index,
              std::uint32_t other_index) {
        const T radii = self_.radius + other.radius;
        const bool has_direction =
            distance > radii * T(0.001);  // any closer, the offset is mostly rounding error
        const V away =
            has_direction ? -toward
                          : unit(self_.preferred - other.preferred, parting_direction<V>(index, other_index));
        const T gap = distance - radii;
        // Those ahead of a wall keep their distances, as a tight pack could not move.
        if (other.is_driven && detail::dot(other.intent, away) > magnitude(other.intent) / 4) {
            inherit(other.precedence);
            if (precedence_.is_pushed_by_wall())
                drive(other.intent,
                      1 - share(gap, yield_gap(self_.radius, self_.blockage, self_.max_speed, dt_)));
        }
        if (gap < -T(tuning::ignored_overlap) * radii) {
            leave_overlap(away, -gap / radii);
        } else if (self_.shares_destination(other) && !other.precedence.is_pushed_by_wall()) {
            meets_pack_ = meets_pack_ || (!self_.is_settled() && (other.is_settled() || other.seeks_room));
            if (other.is_settled() || self_.is_settled()) return;
            // Of two who have both stood there, the nearer has it. Otherwise each would push the other off.
            if (self_.returns && other.returns) {
                note_rival({&other, away, gap}, other.distance_left < self_.distance_left);
                return;
            }
        }
        if (!is_chased_by(other))
            note_rival({&other, away, gap}, other.precedence.precedes(self_.precedence));
    }

    void yield_to_rivals() {
        for (const Rival& rival : std::span(rivals_.data(), rival_count_))
            yield_to(*rival.agent, rival.away, rival.gap);
    }

    void meet(const NearWall<V>& wall) {
        if (wall.gap < -T(tuning::ignored_overlap) * self_.radius) {
            leave_overlap(-wall.toward, -wall.gap / greater(self_.radius, T(tiny)));  // a radius may be 0
            preferred_ -= wall.toward * greater(detail::dot(preferred_, wall.toward), 0);
            // All make way for it, or they would shut it in.
            is_walled_in_ = true;
            precedence_ = {Precedence<V>::top_rank - 1, wall.gap, self_.tag};
        }
        // A wall that slides toward the agent cannot wait either.
        const T pushing = pushing_gap(self_.radius, wall.closing, self_.max_speed / self_.acceleration);
        if (wall.closing > 0 && wall.gap < pushing) {
            drive(-wall.toward * wall.closing, share(pushing - wall.gap, pushing));
            precedence_ = {Precedence<V>::top_rank - 1, wall.gap, self_.tag};
        }
        // The wall is within a quarter of a radius, and within 60 degrees of the detour.
        is_detour_blocked_ = is_detour_blocked_ ||
                             (wall.gap < self_.radius / 4 && detail::dot(self_.detour, wall.toward) > T(0.5));
        // An agent that yields must not be sent into the wall.
        if (count_ > 0)
            planes_[count_++] = {wall.toward, greater(wall.gap, 0) / greater(self_.radius_time(), dt_)};
    }

    // The agent's own precedence, or the best that it has inherited.
    [[nodiscard]] Precedence<V> precedence() const { return precedence_; }

    // Whether no close neighbor who is on its way has the right of way over it.
    [[nodiscard]] bool goes_first() const { return goes_first_; }

    // SolverState explains these three.
    [[nodiscard]] bool is_driven() const { return drive_ != V(0); }
    [[nodiscard]] bool meets_pack() const { return meets_pack_; }
    [[nodiscard]] bool is_detour_blocked() const { return is_detour_blocked_; }

    // What the agent asks the others to yield to, given what its wish asks for.
    [[nodiscard]] V requested(V for_wish) const {
        if (is_driven()) return drive_;
        return is_walled_in_ ? preferred() : (self_.detour != V(0) ? V(0) : for_wish);
    }

    // The new preferred velocity. Getting out of an overlap comes before the wish.
    [[nodiscard]] V preferred() const {
        V velocity = self_.detour != V(0) ? self_.detour * magnitude(preferred_) : preferred_;
        if (is_driven()) {
            const V ahead = unit(drive_);
            const T least_speed = magnitude(drive_) + (self_.max_speed - magnitude(drive_)) * drive_nearness_;
            velocity = lateral(velocity, ahead) * (1 - drive_nearness_) +
                       ahead * greater(detail::dot(velocity, ahead), least_speed);
        }
        if (overlap_urgency_ == 0) return velocity;
        return velocity * (1 - lesser(overlap_urgency_, 1)) + limited(way_out_, 1) * self_.max_speed;
    }

    // The least change to the preferred velocity that yields to all. If there is none, the agent backs off by
    // 40% of that, and in the end only stops pressing on the others.
    V yielding() {
        if (is_driven()) return V(0);
        const std::span planes(planes_.data(), count_);
        for (const T share_of_retreat : {T(1), T(0.4), T(0)}) {
            for (HalfPlane<V>& plane : planes)
                plane.limit = greater(plane.limit, plane.limit * share_of_retreat);
            if (const auto way =
                    nearest_allowed<V>(preferred_ + sidestep_, V(0), 2 * self_.max_speed, planes))
                return *way - preferred_;
        }
        return -preferred_;
    }

private:
    // A close neighbor who goes first.
    struct Rival {
        const SolverAgent<V>* agent;
        V away;
        T gap;
    };

    // About half of all neighbors go first, so a branch here would often be mispredicted.
    void note_rival(const Rival& rival, bool goes_first) {
        rivals_[rival_count_] = rival;
        rival_count_ += static_cast<std::size_t>(goes_first);
    }

    // A chaser would drive the agent on forever if that made way for it.
    [[nodiscard]] bool is_chased_by(const SolverAgent<V>& other) const {
        return other.follows_body && !other.precedence.is_pushed_by_wall() &&
               squared(other.destination - self_.position) < square(self_.radius);
    }

    // The nearer what pushes it is, the more of the agent's speed goes into keeping ahead.
    void drive(V velocity, T nearness) {
        if (nearness <= drive_nearness_) return;
        drive_ = velocity;
        drive_nearness_ = nearness;
    }

    // `depth` is the overlap as a share of the radii. The agent leaves at a tenth of its top speed or more,
    // and at full speed from a depth of about a quarter. From a depth of a half, it ignores its wish.
    void leave_overlap(V away, T depth) {
        depth = lesser(depth, T(1e6));  // it has no bound for an agent with no radius
        way_out_ += away * (T(0.1) + 4 * depth);
        overlap_urgency_ += 2 * depth;
    }

    // The speed at which the agent may close up on one who goes first. A blocked agent leaves a gap, so that
    // those in front have room to move, and cannot lock into an arch across a door.
    [[nodiscard]] T queuing_speed(const SolverAgent<V>& other, V away, T gap) const {
        const T spare_gap =
            gap - (T(tuning::yield_gap) * self_.radius + self_.max_speed * dt_) * self_.blockage;
        return greater(spare_gap * per_closing_time_ - detail::dot(other.velocity, away), 0);
    }

    // In a jam, a traveler leaves room for the other's next step, or long steps would push slowly. But one
    // who moves freely would then drive it on, and never slide past.
    [[nodiscard]] T jam_share(const SolverAgent<V>& other) const {
        if (self_.returns || !self_.has_stop()) return 0;
        return clamped(
            (lesser(self_.blockage, other.blockage) - T(tuning::blocked)) / (1 - T(tuning::blocked)), 0, 1);
    }

    // Backs off and steps aside as fast as the other agent means to approach. It reads the other's intent as
    // well as its velocity, because in a jam all velocities are zero.
    void yield_to(const SolverAgent<V>& other, V away, T gap) {
        goes_first_ = goes_first_ && other.is_settled();
        const T speed = magnitude(other.intent);
        const T intended_approach = detail::dot(other.intent, away);
        // It yields in full to one who is on the move, unless that one is leaving.
        const T urgency = lesser((intended_approach + speed) * per_moving_speed_, 1);
        const T queuing = other.is_settled() ? unlimited<T> : queuing_speed(other, away, gap);
        if (!(urgency > 0)) {
            if (is_finite(queuing)) planes_[count_++] = {-away, queuing};
            return;
        }
        const T margin = T(other.precedence.cannot_wait() ? tuning::yield_gap : tuning::yield_margin);
        const T approach = greater(intended_approach, detail::dot(other.velocity, away));
        const T step = greater(approach, 0) * dt_ * jam_share(other);
        const T spare_gap = gap - (margin * self_.radius + step) * urgency;
        const T retreat = lesser(approach - spare_gap * per_reaction_time_, self_.max_speed);
        const T shortfall = retreat - detail::dot(preferred_, away);
        planes_[count_++] = {-away, lesser(queuing, greater(shortfall, 0) * (1 - urgency) - retreat)};
        if (!(shortfall > 0 && intended_approach > 0)) return;

        const V left = left_of(other.intent / speed, away);
        const V nearer_side = detail::dot(left, away) < 0 ? -left : left;
        sidestep_ += nearer_side * (lesser(shortfall, intended_approach) * T(tuning::sidestep));
        inherit(other.precedence);
    }

    // Hops are counted, or a ring of agents would pass a precedence around forever.
    void inherit(Precedence<V> inherited) {
        ++inherited.hops;
        if (static_cast<float>(inherited.hops) < tuning::most_hops && inherited.precedes(precedence_))
            precedence_ = inherited;
    }

    const SolverAgent<V>& self_;
    V preferred_;
    T dt_;
    Precedence<V> precedence_;
    T per_moving_speed_;
    T per_closing_time_;
    T per_reaction_time_;
    bool meets_pack_ = false;
    bool is_detour_blocked_ = false;
    bool goes_first_ = true;
    bool is_walled_in_ = false;
    V drive_{0};  // the velocity of a wall that pushes the agent, itself or through others
    T drive_nearness_ = 0;
    V sidestep_{0};
    V way_out_{0};  // from overlaps, as a share of the top speed
    T overlap_urgency_ = 0;
    std::array<HalfPlane<V>, most_constraints> planes_;  // the velocities that yield enough
    std::size_t count_ = 0;
    std::array<Rival, most_neighbors> rivals_;
    std::size_t rival_count_ = 0;
};

}  // namespace steer::detail::inline STEER_ISA
