// What steer/navigation/obstacle_graph.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/obstacle_graph.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::generate_graph;
using steer::ObstacleGraph;

// A name from each public header that it includes.
using steer::is_clear;
using steer::NodeId;
// NOLINTEND(misc-unused-using-decls)
