// What steer/geometry/shapes.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/geometry/shapes.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::bounds;
using steer::Circle;
using steer::Hit;
using steer::nearest;
using steer::OrientedBox;
using steer::Plane;
using steer::Polygon;
using steer::Segment;
using steer::Shape;
using steer::Sphere;

// A name from each public header that it includes.
using steer::Box;
using steer::ObstacleHandle;
using steer::Vector;
// NOLINTEND(misc-unused-using-decls)
