// What steer/behaviors/arrive.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/arrive.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::arrive;
using steer::ArriveOptions;
using steer::has_arrived;
using steer::leave;
using steer::LeaveOptions;

// A name from each public header that it includes.
using steer::braking_distance;
// NOLINTEND(misc-unused-using-decls)
