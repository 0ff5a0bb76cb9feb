#pragma once

// Conversions between a 3D world and the 2D ground that its agents steer on.

#include <steer/core/vector.hpp>

namespace steer {

/// The plane of a 3D world that is the ground.
enum class Ground {
    xy,  ///< The z axis is up.
    xz,  ///< The y axis is up.
};

/// The 2D ground coordinates of a 3D position or velocity. The height is dropped.
template <Real T, glm::qualifier Q>
glm::vec<2, T, Q> to_ground(glm::vec<3, T, Q> v, Ground ground) {
    return {v.x, ground == Ground::xy ? v.y : v.z};
}

/// The 3D vector at the given height above a 2D position or velocity on the ground.
template <Real T, glm::qualifier Q>
glm::vec<3, T, Q> from_ground(glm::vec<2, T, Q> v, Ground ground, Given<T> height = 0) {
    if (ground == Ground::xy) return {v.x, v.y, height};
    return {v.x, height, v.y};
}

}  // namespace steer
