#pragma once

// Vectors in SIMD lanes, stored as a structure of arrays: all x together, all y together and all z together.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include <steer/core/detail/lanes.hpp>
#include <steer/core/vector.hpp>

namespace steer::detail::inline STEER_ISA {
STEER_BEGIN_LANE_CODE

// A plain array with one number for each lane, which scalar code can index.
template <Lanes L>
using PerLane = std::array<typename L::Number, L::width>;

// Copies the lanes out to an array.
template <Lanes L>
PerLane<L> per_lane(L lanes) {
    PerLane<L> values;
    lanes.store(values.data());
    return values;
}

// The number that `read` gives for each lane.
template <Lanes L, std::invocable<std::size_t> Read>
L lanes_of(const Read& read) {
    PerLane<L> values;
    STEER_UNROLL
    for (std::size_t lane = 0; lane < L::width; ++lane)
        values[lane] = static_cast<typename L::Number>(read(lane));
    return L::load(values.data());
}

// A vector in each lane. In 2D nothing reads z, so the compiler drops the work on z.
template <Vector V, Lanes L>
struct VectorLanes {
    L x{};
    L y{};
    L z{};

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

    // The nearest point of the box from low to high.
    friend VectorLanes clamped_to(const VectorLanes& a, const VectorLanes& low, const VectorLanes& high) {
        return {lesser(greater(a.x, low.x), high.x), lesser(greater(a.y, low.y), high.y),
                lesser(greater(a.z, low.z), high.z)};
    }

    // The 2D cross product, which is positive if b points counterclockwise of a.
    friend L wedge(const VectorLanes& a, const VectorLanes& b) { return a.x * b.y - a.y * b.x; }

    friend L dot(const VectorLanes& a, const VectorLanes& b) {
        if constexpr (Vector2<V>) return a.x * b.x + a.y * b.y;
        return a.x * b.x + a.y * b.y + a.z * b.z;
    }

    friend VectorLanes cross(const VectorLanes& a, const VectorLanes& b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }

    friend L largest_component(const VectorLanes& a) {
        const L flat = greater(greater(a.x, -a.x), greater(a.y, -a.y));
        if constexpr (Vector2<V>) return flat;
        return greater(flat, greater(a.z, -a.z));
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

// The vector that `read` gives for each lane.
template <Lanes L, Vector V, std::invocable<std::size_t> Read>
VectorLanes<V, L> vector_lanes_of(const Read& read) {
    return {lanes_of<L>([&](std::size_t lane) { return read(lane).x; }),
            lanes_of<L>([&](std::size_t lane) { return read(lane).y; }),
            lanes_of<L>([&](std::size_t lane) { return z_of(read(lane)); })};
}

// Vectors in plain arrays. Scalar code uses get and set on single vectors, and SIMD code uses load and store
// on a lane's worth.
template <Vector V, std::size_t Count>
struct VectorArrays {
    std::array<Scalar<V>, Count> x{};
    std::array<Scalar<V>, Count> y{};
    std::array<Scalar<V>, Count> z{};  // unused in 2D

    [[nodiscard]] V get(std::size_t at) const {
        if constexpr (Vector2<V>) {
            return V(x[at], y[at]);
        } else {
            return V(x[at], y[at], z[at]);
        }
    }

    void set(std::size_t at, const V& v) {
        x[at] = v.x;
        y[at] = v.y;
        if constexpr (Vector3<V>) z[at] = v.z;
    }

    template <Lanes L>
    [[nodiscard]] VectorLanes<V, L> load(std::size_t at) const {
        return {L::load(&x[at]), L::load(&y[at]), L::load(&z[at])};
    }

    template <Lanes L>
    void store(const VectorLanes<V, L>& v, std::size_t at = 0) {
        v.x.store(&x[at]);
        v.y.store(&y[at]);
        if constexpr (Vector3<V>) v.z.store(&z[at]);
    }
};

// One vector for each lane.
template <Vector V, Lanes L>
struct VectorPerLane : VectorArrays<V, L::width> {
    VectorPerLane() = default;
    explicit VectorPerLane(const VectorLanes<V, L>& v) { this->store(v); }

    [[nodiscard]] VectorLanes<V, L> load() const { return VectorArrays<V, L::width>::template load<L>(0); }
};

// The vectors at up to a lane's worth of indices. Spare lanes repeat the last.
template <Lanes L, Vector V>
VectorLanes<V, L> gather(std::span<const V> vectors, std::span<const std::uint32_t> indices) {
    return vector_lanes_of<L, V>(
        [&](std::size_t lane) -> const V& { return vectors[indices[lesser(lane, indices.size() - 1)]]; });
}

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
