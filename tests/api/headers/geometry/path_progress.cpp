// What steer/geometry/path_progress.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/geometry/path_progress.hpp>

#ifndef STEER_ASSERT
#error "STEER_ASSERT is missing"
#endif

// NOLINTBEGIN(misc-unused-using-decls)
using steer::move_along;
using steer::path_distance;
using steer::PathProgress;
using steer::Repeat;

// A name from each public header that it includes.
using steer::PathWidth;
// NOLINTEND(misc-unused-using-decls)
