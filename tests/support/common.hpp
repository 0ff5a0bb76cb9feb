#pragma once

#include <cmath>
#include <cstddef>

#include <doctest/doctest.h>

#include <steer/agent/motion.hpp>
#include <steer/core/random.hpp>

#define ALL_VECTORS glm::vec2, glm::vec3, glm::dvec2, glm::dvec3

namespace support {

inline constexpr float dt = 1.0F / 60;

// A point of the XY plane in any vector type.
template <steer::Vector V>
V xy(double x, double y) {
    V v(0);
    v.x = static_cast<steer::Scalar<V>>(x);
    v.y = static_cast<steer::Scalar<V>>(y);
    return v;
}

template <steer::Vector V>
double apart(V a, steer::Given<V> b) {
    return static_cast<double>(glm::distance(a, b));
}

// Somewhere within 10 of the origin, with limits that span several orders of magnitude.
template <steer::Vector V>
steer::Vehicle<V> random_vehicle(steer::Random& random) {
    using T = steer::Scalar<V>;
    const auto spread = [&] { return std::pow(T(10), random.uniform(T(-1.5), T(1.5))); };
    steer::Vehicle<V> vehicle{.position = random.uniform(V(-10), V(10)),
                              .max_speed = spread(),
                              .max_force = spread(),
                              .mass = spread(),
                              .radius = random.uniform(T(0), T(2)),
                              .response_time = random.uniform(T(0), T(0.3)),
                              .facing = random.direction<V>()};
    vehicle.velocity = random.direction<V>() * vehicle.max_speed;
    vehicle.velocity *= random.next() % 8 == 0 ? T(0) : random.uniform(T(0), T(1));
    return vehicle;
}

}  // namespace support
