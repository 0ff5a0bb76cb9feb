// What steer/geometry/obstacles.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/geometry/obstacles.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::cast;
using steer::nearest;
using steer::Obstacles;

// A name from each public header that it includes.
using steer::Box;
using steer::ObstacleHandle;
using steer::Sweep;
// NOLINTEND(misc-unused-using-decls)
