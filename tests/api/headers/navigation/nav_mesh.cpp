// What steer/navigation/nav_mesh.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/nav_mesh.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::NavMesh;
// NOLINTEND(misc-unused-using-decls)
