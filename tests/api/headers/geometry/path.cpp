// What steer/geometry/path.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/geometry/path.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Path;
using steer::PathOptions;
using steer::PathWidth;

// A name from each public header that it includes.
using steer::Sphere;
using steer::Vector;
// NOLINTEND(misc-unused-using-decls)
