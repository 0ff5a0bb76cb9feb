#pragma once

// Keeping right. Each agent turns its preferred velocity aside for the traffic ahead, so that streams and
// roundabouts form before a jam does. Pedestrians' bias to one side is described by Moussaid et al.,
// "Experimental study of the behavioural mechanisms underlying self-organization in human crowds", 2009.

#include <span>

#include <steer/groups/detail/crowd/agent_lanes.hpp>

namespace steer::detail {
inline namespace STEER_ISA {

// Sums over an agent's neighbors, in which near ones and those straight ahead count the most.
template <Vector2 V>
struct Traffic {
    using L = Lanes<Scalar<V>>;

    L crowding = L::all(0);       // all neighbors
    L oncoming = L::all(0);       // those that come toward the agent
    L oncoming_left = L::all(0);  // the same, positive on its left and negative on its right
    L crossing = L::all(0);       // those that cross, positive toward its left
};

template <Vector2 V, class L = Lanes<Scalar<V>>>
Traffic<V> read_traffic(const SelfLanes<V>& self, std::span<const NeighborLanes<V>> neighbors) {
    Traffic<V> traffic;
    for (const NeighborLanes<V>& other : neighbors) {
        const L ahead = positive(dot(self.heading, other.toward)) * other.nearness;
        const L left = wedge(self.heading, other.offset) / at_least(other.radii, tiny);
        const L in_the_way = positive(1.0F - left * left * square(1 / tuning::oncoming_width));
        const L oncoming = positive(-tuning::oncoming_cosine - other.alignment) * ahead * in_the_way;
        traffic.crowding = traffic.crowding + other.nearness;
        traffic.oncoming = traffic.oncoming + oncoming;
        traffic.oncoming_left = traffic.oncoming_left + oncoming * within_one(left);
        traffic.crossing = traffic.crossing + other.crossing * ahead;
    }
    return traffic;
}

// The tangent of the angle by which to keep right. The agent keeps right of oncoming traffic and when it is
// blocked, steps away from oncoming agents that are off center, and passes behind those that cross.
template <Vector2 V, class L = Lanes<Scalar<V>>>
L veer_for(const SelfLanes<V>& self, const Traffic<V>& traffic) {
    const L oncoming = at_most(traffic.oncoming * tuning::oncoming_gain, 1.0F);
    const L keep_right = oncoming * tuning::veer_oncoming + self.blockage * tuning::veer_blocked;
    const L veer = keep_right * (self.jitter * tuning::veer_jitter + 1.0F) +
                   within_one(traffic.oncoming_left) * tuning::veer_aside +
                   within_one(traffic.crossing) * tuning::veer_crossing;
    // The veer fades out near the stop, and for an agent that is nearly alone.
    constexpr float alone = 1.0F / 8;
    const L before_stop = at_most(self.distance_left / at_least(self.radius * tuning::veer_fade, tiny), 1.0F);
    return veer * before_stop * at_most(traffic.crowding * (1 / alone), 1.0F);
}

// The preferred velocity, turned by the veer that the agent has built up over the last steps.
template <Vector2 V>
VectorLanes<V> veered_velocity(const SelfLanes<V>& self) {
    const VectorLanes<V>& ahead = self.preferred;
    return VectorLanes<V>{ahead.x + ahead.y * self.veer, ahead.y - ahead.x * self.veer} *
           (1.0F / root(self.veer * self.veer + 1.0F));
}

}  // namespace STEER_ISA
}  // namespace steer::detail
