#pragma once

// Vectors in SIMD lanes, stored as a structure of arrays: all x together, all y together and all z together.

#include <array>
#include <cstddef>

#include <steer/core/detail/lanes.hpp>
#include <steer/core/vector.hpp>

namespace steer::detail {
inline namespace STEER_ISA {

// A plain array with one number for each lane, which scalar code can index.
template <Real T>
using PerLane = std::array<T, Lanes<T>::width>;

// Copies the lanes out to an array.
template <Real T>
PerLane<T> per_lane(Lanes<T> lanes) {
    PerLane<T> values;
    lanes.store(values.data());
    return values;
}

// A vector in each lane. In 2D nothing reads z, so the compiler drops the work on z.
template <Vector V>
struct VectorLanes {
    using L = Lanes<Scalar<V>>;
    L x = L::all(0);
    L y = L::all(0);
    L z = L::all(0);

    // The same vector in every lane.
    static VectorLanes all(const V& v) { return {L::all(v.x), L::all(v.y), L::all(z_of(v))}; }

    friend VectorLanes operator+(const VectorLanes& a, const VectorLanes& b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend VectorLanes operator-(const VectorLanes& a, const VectorLanes& b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    friend VectorLanes operator*(const VectorLanes& a, L k) { return {a.x * k, a.y * k, a.z * k}; }

    // The vector where the mask is set, and zero elsewhere.
    friend VectorLanes where(typename L::Mask mask, const VectorLanes& a) {
        return {where(mask, a.x), where(mask, a.y), where(mask, a.z)};
    }

    // a where the mask is set, and b elsewhere.
    friend VectorLanes choose(typename L::Mask mask, const VectorLanes& a, const VectorLanes& b) {
        return {choose(mask, a.x, b.x), choose(mask, a.y, b.y), choose(mask, a.z, b.z)};
    }

    // The 2D cross product, which is positive if b points counterclockwise of a.
    friend L wedge(const VectorLanes& a, const VectorLanes& b) { return a.x * b.y - a.y * b.x; }

    friend L dot(const VectorLanes& a, const VectorLanes& b) {
        if constexpr (Vector2<V>) return a.x * b.x + a.y * b.y;
        return a.x * b.x + a.y * b.y + a.z * b.z;
    }

    // The length, which is at least 1e-18 so that it is safe to divide by.
    friend L magnitude(const VectorLanes& a) {
        constexpr auto least_square = Scalar<V>(1e-36);  // a little above the smallest normal float
        return root(greater(dot(a, a), L::all(least_square)));
    }

    // The vector, shortened to `limit` if it is longer.
    friend VectorLanes limited(const VectorLanes& a, L limit) {
        return a * lesser(limit / magnitude(a), L::all(1));
    }
};

// Plain arrays with one vector for each lane. Scalar code uses get and set on single vectors, and SIMD code
// uses load and store on all of them.
template <Vector V>
struct VectorPerLane {
    using L = Lanes<Scalar<V>>;
    PerLane<Scalar<V>> x{};
    PerLane<Scalar<V>> y{};
    PerLane<Scalar<V>> z{};  // unused in 2D

    VectorPerLane() = default;
    explicit VectorPerLane(const VectorLanes<V>& v) { store(v); }

    [[nodiscard]] V get(std::size_t lane) const {
        if constexpr (Vector2<V>) {
            return V(x[lane], y[lane]);
        } else {
            return V(x[lane], y[lane], z[lane]);
        }
    }

    void set(std::size_t lane, const V& v) {
        x[lane] = v.x;
        y[lane] = v.y;
        if constexpr (Vector3<V>) z[lane] = v.z;
    }

    [[nodiscard]] VectorLanes<V> load() const {
        return {L::load(x.data()), L::load(y.data()), L::load(z.data())};
    }

    void store(const VectorLanes<V>& v) {
        v.x.store(x.data());
        v.y.store(y.data());
        if constexpr (Vector3<V>) v.z.store(z.data());
    }
};

}  // namespace STEER_ISA
}  // namespace steer::detail
