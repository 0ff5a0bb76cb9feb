#pragma once

// The flock workload that tests and benchmarks share.

#include <cmath>
#include <cstddef>

#include <steer/groups/flock.hpp>

namespace support {

// Boids spread evenly so that each has about 20 neighbors within a radius of 1.
template <steer::Vector V>
steer::Flock<V> scattered_flock(std::size_t count) {
    using T = steer::Scalar<V>;
    const double ball = steer::pi<double> * (steer::Vector2<V> ? 1 : 4.0 / 3);
    const auto side =
        static_cast<T>(std::pow(static_cast<double>(count) * ball / 20, 1.0 / steer::dimensions<V>));
    steer::Flock<V> flock({.max_speed = 2,
                           .max_force = 3,
                           .radius = T(0.125),
                           .neighbor_radius = 1,
                           .separation_radius = T(0.5)});
    flock.reserve(count);
    steer::Random random{1};
    for (std::size_t i = 0; i < count; ++i) {
        const V position = random.uniform(V(0), V(side));
        flock.add(position, random.uniform(V(-1), V(1)));
    }
    return flock;
}

}  // namespace support
