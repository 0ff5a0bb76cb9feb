// What steer/agent/braking.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/agent/braking.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::braking_distance;
using steer::stopping_speed;

// A name from each public header that it includes.
using steer::Steering;
using steer::Vehicle;
// NOLINTEND(misc-unused-using-decls)
