// What steer/navigation/mesh_walls.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/mesh_walls.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::cast;
using steer::MeshWalls;
using steer::nearest;
// NOLINTEND(misc-unused-using-decls)
