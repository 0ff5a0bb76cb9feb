// What steer/agent/vehicle.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/agent/vehicle.hpp>

#ifndef STEER_ASSERT
#error "STEER_ASSERT is missing"
#endif

// NOLINTBEGIN(misc-unused-using-decls)
using steer::course;
using steer::max_acceleration;
using steer::Vehicle;
using steer::wrap;

// A name from each public header that it includes.
using steer::Box;
using steer::Vector;
// NOLINTEND(misc-unused-using-decls)
