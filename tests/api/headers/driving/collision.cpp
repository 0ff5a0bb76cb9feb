// What steer/driving/collision.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/driving/collision.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::advance;
using steer::CarOf;
using steer::Crash;
using steer::CrashOptions;

// A name from each public header that it includes.
using steer::Controls;
using steer::corners;
using steer::Obstacles;
// NOLINTEND(misc-unused-using-decls)
