// What steer/behaviors/avoid_obstacles.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/avoid_obstacles.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::avoid_obstacles;
using steer::AvoidObstaclesOptions;

// A name from each public header that it includes.
using steer::braking_distance;
using steer::Obstacles;
using steer::Weighted;
// NOLINTEND(misc-unused-using-decls)
