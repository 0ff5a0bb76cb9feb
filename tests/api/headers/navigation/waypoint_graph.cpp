// What steer/navigation/waypoint_graph.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/waypoint_graph.hpp>

#ifndef STEER_ASSERT
#error "STEER_ASSERT is missing"
#endif

// NOLINTBEGIN(misc-unused-using-decls)
using steer::EdgeId;
using steer::EdgeOptions;
using steer::EdgeResult;
using steer::EdgeStatus;
using steer::no_node;
using steer::NodeId;
using steer::WaypointGraph;

// A name from each public header that it includes.
using steer::Box;
// NOLINTEND(misc-unused-using-decls)
