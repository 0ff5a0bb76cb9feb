#pragma once

// Keeping right. In dense traffic, each agent turns its preferred velocity aside for those ahead, so that
// streams and roundabouts form before a jam does. Pedestrians' bias to one side is described by Moussaid et
// al., "Experimental study of the behavioural mechanisms underlying self-organization in human crowds", 2009.

#include <span>

#include <steer/groups/detail/crowd/solver/batch.hpp>

namespace steer::detail::inline STEER_ISA {
STEER_BEGIN_LANE_CODE

// The direction in which a neighbor means to go. It fades to zero for one that hardly moves.
template <Vector V, Lanes L>
VectorLanes<V, L> heading_of(const SelfLanes<V, L>& self, const NeighborLanes<V, L>& other) {
    return other.intent * (1.0F / greater(magnitude(other.intent), self.max_speed * tuning::moving_speed));
}

// The sum of the neighbors' nearness.
template <Vector V, Lanes L>
L crowding_of(std::span<const NeighborLanes<V, L>> neighbors) {
    L crowding = L::all(0);
    for (const NeighborLanes<V, L>& other : neighbors) crowding = crowding + other.nearness;
    return crowding;
}

// A body that needs over four radii to stop veers sooner and harder, by a factor of up to 2.
template <Vector V, Lanes L>
L sluggishness(const SelfLanes<V, L>& self) {
    const L squared_limit = at_least(self.acceleration * self.radius * 8.0F, tiny_square);
    return at_least(at_most(self.max_speed * self.max_speed / squared_limit, 2.0F), 1.0F);
}

// How much of its veer an agent takes, from 0 to 1. It takes none in a thin crowd, where avoidance alone does
// better. The veer also fades out near the stop.
template <Vector V, Lanes L>
L need_to_veer(const SelfLanes<V, L>& self, L crowding, L sight) {
    const L scale = self.radius / at_least(sight + self.radius + self.radius, tiny);
    const L density = crowding * scale * scale * sluggishness(self);
    const L before_stop = at_most(self.distance_left / (self.max_speed * self.full_horizon), 1.0F);
    return at_most(positive(density * (2 / tuning::dense) - 2.0F), 1.0F) * before_stop;
}

// The tangent of the angle by which to keep right of oncoming traffic, and to pass behind those that cross.
// Near neighbors and those straight ahead count the most. An agent also imitates those whom it follows, so
// the back of a group moves over before it meets anyone.
template <Vector V, Lanes L>
L veer_for(const Batch<V, L>& batch, const SelfLanes<V, L>& self, L crowding, L sight) {
    const L need = need_to_veer(self, crowding, sight);
    if (L::bits(L::all(0) < need) == 0) return L::all(0);
    L oncoming = L::all(0);
    L crossing = L::all(0);
    L led = L::all(0);
    const L way = batch.gather(&SolverAgent<V>::portal_way);
    for (std::size_t row = 0; row < batch.neighbors().size(); ++row) {
        const NeighborLanes<V, L>& other = batch.neighbors()[row];
        // Those who converge on a door from two sides are not oncoming.
        const L other_way =
            batch.snapshot().bounds.has_corners ? batch.gather(row, &SolverAgent<V>::portal_way) : way;
        const auto shares_door =
            (way - other_way) * (way - other_way) < where(L::all(0) < way * way, L::all(1));
        const L facing = positive(dot(self.heading, other.toward));
        // Those who only step back to their places are no traffic.
        const L travels = batch.snapshot().bounds.has_returners
                              ? 1.0F - batch.gather(row, &SolverAgent<V>::returns)
                              : L::all(1);
        const L ahead = choose(shares_door, L::all(0), facing) * other.nearness * travels;
        const VectorLanes<V, L> heading = heading_of(self, other);
        const L alignment = dot(self.heading, heading);
        // Oncoming is within 60 degrees of head on, or 90 for an agent that is blocked.
        oncoming = oncoming + positive(alignment * -2.0F - 1.0F + self.blockage) * ahead;
        crossing = crossing + leftward(self.heading, heading) * ahead;
        led = greater(led, where(L::all(0) < alignment, batch.gather(row, &StatePart<V>::veer) * facing));
    }
    const L right = greater(at_most(oncoming * tuning::keep_right, tuning::most_veer) * sluggishness(self),
                            led * tuning::imitation);
    // Agents differ in this, or two like streams would mirror each other and lock.
    return (right + within_one(crossing) * (self.jitter + 1.0F) * tuning::pass_behind) * need;
}

// The preferred velocity, turned by the veer that the agent has built up over the last steps.
template <Vector V, Lanes L>
VectorLanes<V, L> veered_velocity(const SelfLanes<V, L>& self) {
    return (self.preferred + to_right(self.preferred) * self.veer) *
           (1.0F / root(self.veer * self.veer + 1.0F));
}

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
