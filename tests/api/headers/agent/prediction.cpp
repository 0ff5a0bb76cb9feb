// What steer/agent/prediction.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/agent/prediction.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Approach;
using steer::closest_approach;
using steer::intercept_point;
using steer::intercept_time;
using steer::predicted_position;

// A name from each public header that it includes.
using steer::Vehicle;
// NOLINTEND(misc-unused-using-decls)
