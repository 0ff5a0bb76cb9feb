#pragma once

// Many vectors as a structure of arrays, so that consecutive ones load straight into SIMD lanes.

#include <cstddef>
#include <vector>

#include <steer/core/detail/vector_lanes.hpp>

namespace steer::detail::inline STEER_ISA {
STEER_BEGIN_LANE_CODE

template <Vector V>
class VectorColumns {
public:
    static constexpr std::size_t spare = 32;  // so many past the end may be loaded or stored

    void resize(std::size_t count) {
        x_.resize(count + spare);
        y_.resize(count + spare);
        if constexpr (Vector3<V>) z_.resize(count + spare);
    }

    [[nodiscard]] V get(std::size_t at) const {
        if constexpr (Vector2<V>) {
            return V(x_[at], y_[at]);
        } else {
            return V(x_[at], y_[at], z_[at]);
        }
    }

    void set(std::size_t at, const V& v) {
        x_[at] = v.x;
        y_[at] = v.y;
        if constexpr (Vector3<V>) z_[at] = v.z;
    }

    // The vectors from a place on. Those past the end have no meaning.
    template <Lanes L>
    [[nodiscard]] VectorLanes<V, L> load(std::size_t at) const {
        return {L::load(&x_[at]), L::load(&y_[at]), Vector3<V> ? L::load(&z_[at]) : L::all(0)};
    }

    template <Lanes L>
    void store(const VectorLanes<V, L>& v, std::size_t at) {
        v.x.store(&x_[at]);
        v.y.store(&y_[at]);
        if constexpr (Vector3<V>) v.z.store(&z_[at]);
    }

    // One vector in every lane.
    template <Lanes L>
    [[nodiscard]] VectorLanes<V, L> all(std::size_t at) const {
        return {L::all(x_[at]), L::all(y_[at]), L::all(Vector3<V> ? z_[at] : 0)};
    }

private:
    std::vector<Scalar<V>> x_;
    std::vector<Scalar<V>> y_;
    std::vector<Scalar<V>> z_;  // empty in 2D
};

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
