#pragma once

// Random numbers by SplitMix64 (Steele, Lea and Flood, "Fast Splittable Pseudorandom Number Generators",
// 2014). Unlike the standard distributions, they are the same on every platform.

#include <cstdint>

#include <steer/core/vector.hpp>

namespace steer {

/// A random number generator with one word of state. A copy repeats the same numbers.
struct Random {
    std::uint64_t seed = 0;  ///< The whole state. Any value will do, and each draw changes it.

    /// The next 64 random bits.
    STEER_PER_ISA std::uint64_t next() {
        std::uint64_t bits = seed += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    /// A uniformly random number from `low` to `high`.
    template <Real T>
    T uniform(T low, Given<T> high) {
        // The top 53 bits fill a double's significand.
        const double fraction = static_cast<double>(next() >> 11) * 0x1p-53;
        return low + (high - low) * static_cast<T>(fraction);
    }

    /// A uniformly random point in the box between two corners.
    template <Vector V>
    V uniform(V low, Given<V> high) {
        for (glm::length_t i = 0; i < V::length(); ++i) low[i] = uniform(low[i], high[i]);
        return low;
    }

    /// A uniformly random unit vector.
    template <Vector V>
    V direction() {
        // Rejection sampling: points outside the unit ball would favor the diagonals.
        while (true) {
            const V v = uniform(V(-1), V(1));
            if (v != V(0) && detail::squared(v) <= 1) return unit(v);
        }
    }
};

namespace detail::inline STEER_ISA {

// The direction in which agent `self` leaves agent `other` when both are on the same spot. Swapping the two
// gives the opposite direction.
template <Vector V>
V parting_direction(std::uint64_t self, std::uint64_t other) {
    return unit(Random{self}.direction<V>() - Random{other}.direction<V>());
}

}  // namespace detail::inline STEER_ISA
}  // namespace steer
