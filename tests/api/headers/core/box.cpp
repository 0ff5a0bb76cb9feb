// What steer/core/box.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/core/box.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Box;
using steer::center;
using steer::contains;
using steer::expanded;
using steer::merged;
using steer::wrapped;
using steer::wrapped_offset;

// A name from each public header that it includes.
using steer::Vector;
// NOLINTEND(misc-unused-using-decls)
