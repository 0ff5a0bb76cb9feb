// What steer/driving/streets.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/driving/streets.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::plan_streets;
using steer::StreetLane;
using steer::Streets;

// A name from each public header that it includes.
using steer::Controls;
using steer::PathWidth;
// NOLINTEND(misc-unused-using-decls)
