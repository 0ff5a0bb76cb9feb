#pragma once

#include <array>
#include <cstddef>

#include <steer/core/detail/lanes.hpp>
#include <steer/core/vector.hpp>

namespace steer::detail {
inline namespace STEER_ISA {

template <Real T>
using PerLane = std::array<T, Lanes<T>::width>;

template <Real T>
PerLane<T> per_lane(Lanes<T> lanes) {
    PerLane<T> values;
    lanes.store(values.data());
    return values;
}

// A vector in each lane. In 2D nothing reads z, so the compiler drops the work on it.
template <Vector V>
struct VectorLanes {
    using L = Lanes<Scalar<V>>;
    L x = L::all(0);
    L y = L::all(0);
    L z = L::all(0);

    static VectorLanes all(const V& v) { return {L::all(v.x), L::all(v.y), L::all(z_of(v))}; }

    friend VectorLanes operator+(const VectorLanes& a, const VectorLanes& b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend VectorLanes operator-(const VectorLanes& a, const VectorLanes& b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    friend VectorLanes operator*(const VectorLanes& a, L k) { return {a.x * k, a.y * k, a.z * k}; }

    friend VectorLanes where(typename L::Mask mask, const VectorLanes& a) {
        return {where(mask, a.x), where(mask, a.y), where(mask, a.z)};
    }

    friend VectorLanes choose(typename L::Mask mask, const VectorLanes& a, const VectorLanes& b) {
        return {choose(mask, a.x, b.x), choose(mask, a.y, b.y), choose(mask, a.z, b.z)};
    }

    friend L wedge(const VectorLanes& a, const VectorLanes& b) { return a.x * b.y - a.y * b.x; }

    friend L dot(const VectorLanes& a, const VectorLanes& b) {
        if constexpr (Vector2<V>) return a.x * b.x + a.y * b.y;
        return a.x * b.x + a.y * b.y + a.z * b.z;
    }

    // Never quite zero, so that it can be divided by.
    friend L magnitude(const VectorLanes& a) { return root(greater(dot(a, a), L::all(Scalar<V>(1e-36)))); }

    friend VectorLanes limited(const VectorLanes& a, L limit) {
        return a * lesser(limit / magnitude(a), L::all(1));
    }
};

// One vector for each lane: the way between lanes and scalar code.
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
