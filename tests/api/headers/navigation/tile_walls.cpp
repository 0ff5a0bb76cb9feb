// What steer/navigation/tile_walls.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/tile_walls.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::cast;
using steer::nearest;
using steer::TileWalls;
// NOLINTEND(misc-unused-using-decls)
