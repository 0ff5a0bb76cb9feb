// What steer/behaviors/neighbors.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/neighbors.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Nearby;
using steer::nearby;
using steer::VehiclesOf;

// A name from each public header that it includes.
using steer::Neighbor;
using steer::Random;
using steer::Vehicle;
// NOLINTEND(misc-unused-using-decls)
