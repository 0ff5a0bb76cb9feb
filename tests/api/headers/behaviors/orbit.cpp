// What steer/behaviors/orbit.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/orbit.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::keep_distance;
using steer::KeepDistanceOptions;
using steer::orbit;
using steer::OrbitOptions;

// A name from each public header that it includes.
using steer::ArriveOptions;
using steer::offset_point;
// NOLINTEND(misc-unused-using-decls)
