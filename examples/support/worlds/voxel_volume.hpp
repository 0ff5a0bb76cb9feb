// A voxel map as a volume, for the navigate sim and the benchmark.
#pragma once

#include <steer/navigation/nav_volume.hpp>

#include "examples/support/readers/voxel_map.hpp"

namespace sim {

inline constexpr float voxel_ball_radius = 0.4F;

inline glm::vec3 middle_of(glm::ivec3 voxel) { return glm::vec3(voxel) + 0.5F; }

/// Six planes keep routes within the map.
inline steer::NavVolume<glm::vec3> volume_of(const VoxelMap& map) {
    steer::Obstacles<glm::vec3> sides;
    for (int axis = 0; axis < 3; ++axis) {
        sides.add(steer::Plane<glm::vec3>{glm::vec3(0), steer::axis<glm::vec3>(axis)});
        sides.add(steer::Plane<glm::vec3>{glm::vec3(map.size), -steer::axis<glm::vec3>(axis)});
    }
    steer::NavVolume<glm::vec3> volume(sides);
    volume.add(map.blocked);
    return volume;
}

}  // namespace sim
