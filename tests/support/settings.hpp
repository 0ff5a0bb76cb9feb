#pragma once

// Runs a closed-loop test at several frame rates, in meters and in pixels.

#include "tests/support/common.hpp"

namespace support {

// Takes and gives lengths in meters, whatever the scale.
template <steer::Vector V>
struct Setting {
    using T = steer::Scalar<V>;
    T dt;
    T scale;

    [[nodiscard]] T length(double meters) const { return static_cast<T>(meters) * scale; }
    [[nodiscard]] double meters(T size) const { return static_cast<double>(size / scale); }
    [[nodiscard]] double apart(V a, V b) const { return meters(glm::distance(a, b)); }
    [[nodiscard]] int steps(double seconds) const { return static_cast<int>(static_cast<T>(seconds) / dt); }

    // z is dropped in 2D.
    [[nodiscard]] V at(double x, double y, double z = 0) const { return V(glm::dvec3(x, y, z)) * scale; }

    [[nodiscard]] steer::Vehicle<V> runner(double x, double y, double z = 0) const {
        return {
            .position = at(x, y, z), .max_speed = length(4), .max_force = length(12), .radius = length(0.5)};
    }
};

template <steer::Vector V, class Test>
void in_every_setting(const Test& test) {
    using T = steer::Scalar<V>;
    for (const int hertz : {15, 60, 144}) {
        for (const int scale : {1, 50}) {
            CAPTURE(hertz);
            CAPTURE(scale);
            test(Setting<V>{1 / static_cast<T>(hertz), static_cast<T>(scale)});
        }
    }
}

}  // namespace support
