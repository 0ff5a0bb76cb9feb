// What steer/behaviors/seek.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/seek.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::flee;
using steer::FleeOptions;
using steer::match_velocity;
using steer::seek;

// A name from each public header that it includes.
using steer::Steering;
using steer::Vehicle;
// NOLINTEND(misc-unused-using-decls)
