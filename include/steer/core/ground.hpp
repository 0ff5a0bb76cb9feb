#pragma once

// Between a 3D world and the 2D ground that its agents steer on.

#include <steer/core/vector.hpp>

namespace steer {

enum class Ground {
    xy,  // z is up
    xz,  // y is up
};

template <Real T, glm::qualifier Q>
glm::vec<2, T, Q> to_ground(glm::vec<3, T, Q> v, Ground ground) {
    return {v.x, ground == Ground::xy ? v.y : v.z};
}

template <Real T, glm::qualifier Q>
glm::vec<3, T, Q> from_ground(glm::vec<2, T, Q> v, Ground ground, Given<T> height = 0) {
    if (ground == Ground::xy) return {v.x, v.y, height};
    return {v.x, height, v.y};
}

}  // namespace steer
