#pragma once

// Chooses how wide each agent swings around its next corner; see corner.hpp. One with nobody on its inner
// side cuts it close, and any other leaves room for those inside. So a group keeps as many abreast as fit.

#include <cstddef>

#include <steer/groups/detail/crowd/solver/batch.hpp>
#include <steer/groups/detail/crowd/solver/smoothing.hpp>

namespace steer::detail::inline STEER_ISA {
STEER_BEGIN_LANE_CODE

// The new offset of each lane's agent. It widens at once and narrows slowly, so that it does not flicker as
// neighbors come and go.
template <Vector2 V, Lanes L>
L next_corner_offset(const Batch<V, L>& batch, const SelfLanes<V, L>& self) {
    const L side = batch.gather(&SolverAgent<V>::corner_side);
    const L own = batch.gather(&SolverAgent<V>::corner_offset);
    L corner_offset = L::all(0);
    for (std::size_t row = 0; row < batch.neighbors().size(); ++row) {
        const NeighborLanes<V, L>& other = batch.neighbors()[row];
        // A companion goes the same way, within four widths.
        const auto is_companion = L::both(L::all(0) < dot(self.intent, other.intent) * side * side,
                                          other.distance < other.radii * 4.0F);
        if (L::bits(L::both(other.present, is_companion)) == 0) continue;
        // Both of a pair measure along the same direction, so only one of them is on the inside.
        const VectorLanes<V, L> flow = shared_heading(self, other);
        const L inside = wedge(flow, other.offset) * side;
        const L ahead = dot(flow, other.offset);
        // Abreast is over half a width to the side, and no farther ahead than the diagonal of a square.
        const auto is_abreast =
            L::both(other.radii * 0.5F < inside, ahead * ahead < other.radii * other.radii * 2.0F);
        const auto is_inside = L::both(is_abreast, is_companion);
        if (L::bits(is_inside) == 0) continue;
        const auto shares_corner = L::all(0) < side * batch.gather(row, &SolverAgent<V>::corner_side);
        const L needed = batch.gather(row, &SolverAgent<V>::corner_offset) +
                         lesser(inside, other.radii * (1 + tuning::padding));
        corner_offset = greater(corner_offset, where(L::both(is_inside, shares_corner), needed));
    }
    const L radius_times = choose(own < corner_offset, L::all(Scalar<V>(tuning::closing_time)),
                                  L::all(Scalar<V>(tuning::rethink_time)));
    return smoothed(self, own, corner_offset, self.radius_time * radius_times);
}

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
