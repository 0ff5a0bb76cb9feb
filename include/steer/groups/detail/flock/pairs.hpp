#pragma once

// The math of one boid and one neighbor, in SIMD lanes, which a flock's rules and its reactions share.

#include <steer/core/detail/vector_lanes.hpp>

namespace steer::detail::inline STEER_ISA {

STEER_BEGIN_LANE_CODE

// The inverse square of the distance, lowered to reach zero at the separation radius. Times the offset and
// that radius, it is the push. `weight_at_edge` is the rough reciprocal of the squared radius.
template <Lanes L>
L separation_weight(L squared_distance, L weight_at_edge) {
    return greater(rough_reciprocal(squared_distance) - weight_at_edge, L::all(0));
}

// What to add to an offset where the way across the world's edge is shorter. A period of 0 does not wrap.
template <Vector V, Lanes L>
VectorLanes<V, L> wrap_shift(const VectorLanes<V, L>& offset, const VectorLanes<V, L>& period) {
    const auto shift = [](L part, L length) {
        const L twice = part + part;
        return where(twice + length < L::all(0), length) - where(length < twice, length);
    };
    return {shift(offset.x, period.x), shift(offset.y, period.y), shift(offset.z, period.z)};
}

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
