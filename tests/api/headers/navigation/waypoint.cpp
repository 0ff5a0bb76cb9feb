// What steer/navigation/waypoint.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/waypoint.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Waypoint;
// NOLINTEND(misc-unused-using-decls)
