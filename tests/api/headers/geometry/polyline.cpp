// What steer/geometry/polyline.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/geometry/polyline.hpp>

#ifndef STEER_ASSERT
#error "STEER_ASSERT is missing"
#endif

// NOLINTBEGIN(misc-unused-using-decls)
using steer::resampled;
using steer::simplified;

// A name from each public header that it includes.
using steer::PathWidth;
// NOLINTEND(misc-unused-using-decls)
