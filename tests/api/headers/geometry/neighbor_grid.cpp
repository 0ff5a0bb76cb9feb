// What steer/geometry/neighbor_grid.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/geometry/neighbor_grid.hpp>

#ifndef STEER_ASSERT
#error "STEER_ASSERT is missing"
#endif

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Located;
using steer::Neighbor;
using steer::NeighborGrid;

// A name from each public header that it includes.
using steer::Box;
using steer::Callback;
// NOLINTEND(misc-unused-using-decls)
