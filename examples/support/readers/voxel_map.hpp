// The voxel maps and queries of the Moving AI Lab's 3D benchmarks.
#pragma once

#include <string>
#include <vector>

#include <steer/navigation/volume_parts.hpp>

#include "examples/support/readers/result.hpp"

namespace sim {

inline constexpr int max_voxel_side = 65'536;

struct VoxelMap {
    glm::ivec3 size{0};
    steer::Voxels<float> blocked{};
};

struct VoxelQuery {
    glm::ivec3 start{0};
    glm::ivec3 goal{0};
    double length = 0;  ///< Of the shortest route from voxel to voxel, as published.
};

/// Reads a .3dmap file: `voxel X Y Z`, and then a line for each blocked voxel.
Result<VoxelMap> read_voxel_map(const std::string& path);

/// Reads a .3dscen file, whose queries must lie within a map of this size.
Result<std::vector<VoxelQuery>> read_voxel_queries(const std::string& path, glm::ivec3 size);

}  // namespace sim
