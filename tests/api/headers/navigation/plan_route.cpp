// What steer/navigation/plan_route.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/plan_route.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Navigation;
using steer::plan_route;
using steer::RouteSearch;

// A name from each public header that it includes.
using steer::generate_graph;
using steer::Real;
using steer::RouteStatus;
// NOLINTEND(misc-unused-using-decls)
