// What steer/navigation/mesh_navigation.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/mesh_navigation.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::advance;
using steer::MeshNavigation;
using steer::navigate;
using steer::order;
using steer::travel;
// NOLINTEND(misc-unused-using-decls)
