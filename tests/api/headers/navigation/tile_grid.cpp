// What steer/navigation/tile_grid.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/tile_grid.hpp>

#ifndef STEER_ASSERT
#error "STEER_ASSERT is missing"
#endif

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Cell;
using steer::TileGrid;

// A name from each public header that it includes.
using steer::Real;
// NOLINTEND(misc-unused-using-decls)
