// What steer/navigation/mesh_polygons.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/mesh_polygons.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::MeshPolygons;
using steer::MeshResult;
using steer::MeshStatus;
// NOLINTEND(misc-unused-using-decls)
