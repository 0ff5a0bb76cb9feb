// What steer/core/ground.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/core/ground.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::from_ground;
using steer::Ground;
using steer::to_ground;

// A name from each public header that it includes.
using steer::Vector;
// NOLINTEND(misc-unused-using-decls)
