// What steer/groups/half_planes.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/groups/half_planes.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::HalfPlane;

// A name from each public header that it includes.
using steer::Vector;
// NOLINTEND(misc-unused-using-decls)
