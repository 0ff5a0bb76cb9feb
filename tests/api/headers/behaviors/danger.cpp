// What steer/behaviors/danger.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/danger.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::DangerOptions;
using steer::mark_agents;
using steer::mark_obstacles;

// A name from each public header that it includes.
using steer::AvoidObstaclesOptions;
using steer::ContextOptions;
using steer::Nearby;
using steer::predicted_position;
// NOLINTEND(misc-unused-using-decls)
