// What steer/geometry/cast.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/geometry/cast.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::cast;
using steer::nearest;
using steer::ObstaclesOf;
using steer::ShapeOf;
using steer::ShapeRange;
using steer::Sweep;

// A name from each public header that it includes.
using steer::Sphere;
// NOLINTEND(misc-unused-using-decls)
