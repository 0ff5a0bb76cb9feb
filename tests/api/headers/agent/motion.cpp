// What steer/agent/motion.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/agent/motion.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::accelerate_toward;
using steer::advance;
using steer::force;
using steer::push;

// A name from each public header that it includes.
using steer::braking_distance;
using steer::Steering;
using steer::turn;
using steer::Vehicle;
// NOLINTEND(misc-unused-using-decls)
