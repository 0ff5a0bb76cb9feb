// What steer/behaviors/stay_within.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/stay_within.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::stay_within;
using steer::StayWithinOptions;

// A name from each public header that it includes.
using steer::Box;
using steer::braking_distance;
// NOLINTEND(misc-unused-using-decls)
