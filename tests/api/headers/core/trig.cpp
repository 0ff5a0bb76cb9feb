// What steer/core/trig.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/core/trig.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::angle_difference;
using steer::wrap_angle;

// A name from each public header that it includes.
using steer::Real;
// NOLINTEND(misc-unused-using-decls)
