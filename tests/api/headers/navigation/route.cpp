// What steer/navigation/route.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/route.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::length_left;
using steer::order;
using steer::Route;
using steer::TravelStatus;

// A name from each public header that it includes.
using steer::RouteSearch;
using steer::Vehicle;
// NOLINTEND(misc-unused-using-decls)
