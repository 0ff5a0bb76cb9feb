// What steer/behaviors/face.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/face.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::face;
using steer::look_where_going;
using steer::match_facing;

// A name from each public header that it includes.
using steer::Steering;
using steer::turn;
using steer::Vehicle;
// NOLINTEND(misc-unused-using-decls)
