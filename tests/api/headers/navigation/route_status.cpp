// What steer/navigation/route_status.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/route_status.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::RouteStatus;
// NOLINTEND(misc-unused-using-decls)
