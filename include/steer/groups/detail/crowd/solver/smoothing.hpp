#pragma once

// What changes gradually from step to step: the velocity, and the state that each agent carries over.

#include <steer/groups/detail/crowd/solver/agent_lanes.hpp>

namespace steer::detail::inline STEER_ISA {
STEER_BEGIN_LANE_CODE

// Moves a velocity of the agent's state toward a target. It ends at exactly zero, so that agents truly rest.
template <Vector V, Lanes L>
VectorLanes<V, L> smoothed(const SelfLanes<V, L>& self, const VectorLanes<V, L>& from,
                           const VectorLanes<V, L>& to) {
    const VectorLanes<V, L> next = from + (to - from) * self.easing(self.reaction_time);
    return where(self.rest_speed() * self.rest_speed() < dot(next, next), next);
}

// Eases a value that has no unit, with a time constant. It snaps to zero, since denormals are slow.
template <Vector V, Lanes L>
L smoothed(const SelfLanes<V, L>& self, L from, L to, L time) {
    const L next = from + (to - from) * self.easing(time);
    return where(L::all(Scalar<V>(1e-12)) < next * next, next);
}

// One step of the way from the agent's velocity to the best one, by its response time.
template <Vector V, Lanes L>
VectorLanes<V, L> eased_velocity(const SelfLanes<V, L>& self, const VectorLanes<V, L>& best) {
    const VectorLanes<V, L> detour = best - self.preferred;
    const L lag = greater(self.response_time, self.reaction_time);
    // While the agent brakes for its stop with hardly any detour, a lag would make it overshoot.
    constexpr float slight_detour = 1.0F / 8;  // a share of the top speed
    const auto skips_lag =
        dot(detour, detour) < self.is_braking * self.max_speed * self.max_speed * square(slight_detour);
    const VectorLanes<V, L> eased =
        choose(skips_lag, best, self.velocity + (best - self.velocity) * self.easing(lag));
    // A crawl is rounded down to rest, unless it is the agent's own last approach to its stop.
    const auto is_crawl = greater(dot(best, best), dot(eased, eased)) < self.rest_speed() * self.rest_speed();
    const auto is_preferred =
        dot(detour, detour) * 4.0F < dot(self.preferred, self.preferred);  // within a half
    return choose(is_crawl, where(is_preferred, best), eased);
}

// Sight grows or shrinks, by up to half in a radius time, until the crowding is on target. A neighbor's mean
// nearness is about a third, so that takes about six. No list of neighbors has to be sorted.
template <Vector V, Lanes L>
L next_sight(const SelfLanes<V, L>& self, L sight, L crowding, L speed_without_avoidance) {
    const L room_for_more = within_one(1.0F - crowding * (1 / tuning::target_crowding));
    const L growth = room_for_more * self.easing(self.radius_time) * 0.5F + 1.0F;
    const L farthest = self.full_horizon * (self.max_speed * tuning::most_sight + speed_without_avoidance);
    return lesser(greater(sight, self.radius) * growth, farthest);
}

// Blockage is averaged over twice the time that it takes to get up to speed, so a start from rest hardly
// counts.
template <Vector V, Lanes L>
L next_blockage(const SelfLanes<V, L>& self, const VectorLanes<V, L>& velocity) {
    const L preferred = dot(self.preferred, self.preferred);
    const L lost = positive(preferred - dot(velocity, self.preferred)) / at_least(preferred, tiny_square);
    const L time = self.radius_time + self.max_speed / self.acceleration * 2.0F + self.flip_time;
    return smoothed(self, self.blockage, at_most(lost, 1.0F), time);
}

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
