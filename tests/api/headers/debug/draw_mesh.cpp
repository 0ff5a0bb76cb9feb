// What steer/debug/draw_mesh.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/debug/draw_mesh.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::draw_mesh;
using steer::draw_mesh_3d;
// NOLINTEND(misc-unused-using-decls)
