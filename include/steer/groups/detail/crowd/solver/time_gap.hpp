#pragma once

// Walking like people, who keep a time gap to the one ahead. It is the speed rule of the collision-free speed
// model (Tordeux, Chraibi and Seyfried, "Collision-Free Speed Model for Pedestrian Dynamics", 2016).

#include <steer/groups/detail/crowd/solver/batch.hpp>

namespace steer::detail::inline STEER_ISA {
STEER_BEGIN_LANE_CODE

// Slows the preferred velocity until the gap to each agent ahead lasts for the time gap. Only those count who
// go the same way, and take up over half of the agent's path.
template <Vector V, Lanes L>
void keep_time_gap(const Batch<V, L>& batch, SelfLanes<V, L>& self) {
    L gap = L::all(unlimited<Scalar<V>>);
    for (const NeighborLanes<V, L>& other : batch.neighbors()) {
        // Both of a pair measure along the same direction, so they never wait for each other.
        const VectorLanes<V, L> flow = shared_heading(self, other);
        const L aside = Vector2<V> ? wedge(flow, other.offset) : magnitude(cross(flow, other.offset));
        const auto is_in_the_way =
            L::both(L::all(0) < dot(flow, other.offset), aside * aside * 4.0F < other.radii * other.radii);
        const auto is_followed = L::both(is_in_the_way, L::all(0) < dot(self.intent, other.intent));
        gap = choose(is_followed, lesser(gap, positive(other.gap())), gap);
    }
    const L time_gap = batch.gather(&SolverAgent<V>::time_gap);
    self.preferred =
        choose(gap < self.max_speed * time_gap, limited(self.preferred, gap / time_gap), self.preferred);
}

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
