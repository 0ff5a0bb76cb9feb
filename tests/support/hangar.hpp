#pragma once

// Levels for fliers.

#include <steer/geometry/obstacles.hpp>

namespace support {

// A wall in the plane x = 0, one unit thick, with a square hole around the x axis.
template <steer::Vector3 V>
steer::Obstacles<V> hatch(steer::Scalar<V> half_width, steer::Scalar<V> unit = 1) {
    using T = steer::Scalar<V>;
    const auto block = [&](T low_y, T low_z, T high_y, T high_z) {
        return steer::Box<V>{V(T(-0.5), low_y, low_z) * unit, V(T(0.5), high_y, high_z) * unit};
    };
    const T end = 300;
    return {block(half_width, -end, end, end), block(-end, -end, -half_width, end),
            block(-half_width, half_width, half_width, end),
            block(-half_width, -end, half_width, -half_width)};
}

// A hollow cube around the origin with walls 1 thick. Its side toward -x is open, unless it is sealed.
template <steer::Vector3 V>
steer::Obstacles<V> hangar(steer::Scalar<V> half_size, bool is_sealed = false) {
    steer::Obstacles<V> walls;
    for (glm::length_t axis = 0; axis < 3; ++axis) {
        steer::Box<V> wall{V(-half_size - 1), V(half_size + 1)};
        wall.min[axis] = half_size;
        walls.add(wall);
        if (axis > 0 || is_sealed) walls.add(steer::Box<V>{-wall.max, -wall.min});
    }
    return walls;
}

}  // namespace support
