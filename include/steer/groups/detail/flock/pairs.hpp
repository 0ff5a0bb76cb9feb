#pragma once

// The math of one boid and one neighbor, in SIMD lanes, which a flock's rules and its reactions share.

#include <steer/core/detail/vector_lanes.hpp>

namespace steer::detail {

// A neighbor at distance d pushes by r / d - d / r, where r is the separation radius. This tuned factor turns
// that push into a fraction of the top speed.
template <Real T>
inline constexpr T separation_gain = T(0.375);

inline namespace STEER_ISA {

// The inverse square of the distance, lowered to reach zero at the separation radius. Times the offset and
// that radius, it is the push. `weight_at_edge` is the rough reciprocal of the squared radius.
template <Real T>
Lanes<T> separation_weight(Lanes<T> squared_distance, Lanes<T> weight_at_edge) {
    return greater(rough_reciprocal(squared_distance) - weight_at_edge, Lanes<T>::all(0));
}

// What to add to an offset where the way across the world's edge is shorter. A period of 0 does not wrap.
template <Vector V>
VectorLanes<V> wrap_shift(const VectorLanes<V>& offset, const VectorLanes<V>& period) {
    using L = Lanes<Scalar<V>>;
    const auto shift = [](L part, L length) {
        const L twice = part + part;
        return where(twice + length < L::all(0), length) - where(length < twice, length);
    };
    return {shift(offset.x, period.x), shift(offset.y, period.y), shift(offset.z, period.z)};
}

}  // namespace STEER_ISA
}  // namespace steer::detail
