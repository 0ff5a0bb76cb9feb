// What steer/behaviors/flocking.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/flocking.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::alignment;
using steer::cohesion;
using steer::NeighborOptions;
using steer::separation;

// A name from each public header that it includes.
using steer::Nearby;
using steer::Weighted;
// NOLINTEND(misc-unused-using-decls)
