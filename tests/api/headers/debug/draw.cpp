// What steer/debug/draw.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/debug/draw.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::cast;
using steer::draw_blend;
using steer::draw_feelers;
using steer::draw_limits;
using steer::draw_neighbors;
using steer::draw_path;
using steer::draw_prediction;
using steer::draw_route;
using steer::draw_sweeps;
using steer::draw_wish;
using steer::DrawnObstacles;
using steer::nearest;

// A name from each public header that it includes.
using steer::AvoidWallsOptions;
using steer::BlenderEntryOptions;
using steer::CrowdStatus;
using steer::DebugRole;
using steer::NeighborOptions;
using steer::PathWidth;
using steer::Prediction;
// NOLINTEND(misc-unused-using-decls)
