// What steer/behaviors/avoid_walls.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/avoid_walls.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::avoid_walls;
using steer::AvoidWallsOptions;
using steer::RayCast;

// A name from each public header that it includes.
using steer::AvoidObstaclesOptions;
// NOLINTEND(misc-unused-using-decls)
