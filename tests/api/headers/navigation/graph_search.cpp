// What steer/navigation/graph_search.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/graph_search.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::GraphMethod;
using steer::GraphSearch;
using steer::GraphSearchOptions;

// A name from each public header that it includes.
using steer::NodeId;
using steer::Real;
using steer::RouteStatus;
// NOLINTEND(misc-unused-using-decls)
