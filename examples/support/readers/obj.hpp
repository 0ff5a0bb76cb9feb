// A navigation mesh or a raw level from a Wavefront OBJ file with y up, as Blender and Recast write it.
#pragma once

#include <string>

#include <steer/baking/level_geometry.hpp>
#include <steer/navigation/mesh_polygons.hpp>

#include "examples/support/readers/result.hpp"
#include "examples/support/readers/text_file.hpp"

namespace sim {

inline constexpr FileLimits obj_limits{.megabytes = 256, .lines = 5'000'000};

/// Reads the `v` and `f` lines, and skips the format's other statements. `NavMesh::set_polygons` takes the
/// result: a face that it would refuse is an error here, with its line.
Result<steer::MeshPolygons<double>> read_obj(const std::string& path);

/// The same for a level to bake. Its faces may be concave, upright and overlapping.
Result<steer::LevelGeometry<float>> read_level(const std::string& path);

}  // namespace sim
