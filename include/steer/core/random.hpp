#pragma once

#include <cstdint>

#include <steer/core/vector.hpp>

namespace steer {

// SplitMix64 (Steele, Lea and Flood, 2014): one word of state, and the same numbers on every platform.
struct Random {
    std::uint64_t seed = 0;

    std::uint64_t next() {
        std::uint64_t bits = seed += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    template <Real T>
    T uniform(T low, Given<T> high) {
        const double fraction = static_cast<double>(next() >> 11) * 0x1p-53;
        return low + (high - low) * static_cast<T>(fraction);
    }

    // Uniform in the box between two corners.
    template <Vector V>
    V uniform(V low, Given<V> high) {
        for (int i = 0; i < dimensions<V>; ++i) low[i] = uniform(low[i], high[i]);
        return low;
    }

    // Uniform on the unit circle or sphere.
    template <Vector V>
    V direction() {
        while (true) {
            const V v = uniform(V(-1), V(1));
            if (v != V(0) && detail::squared(v) <= 1) return unit(v);
        }
    }
};

namespace detail {

// Where agent `self` goes to part from agent `other` on the same spot. The other goes the opposite way.
template <Vector V>
V parting_direction(std::uint64_t self, std::uint64_t other) {
    return unit(Random{self}.direction<V>() - Random{other}.direction<V>());
}

}  // namespace detail
}  // namespace steer
