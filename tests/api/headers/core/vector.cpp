// What steer/core/vector.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/core/vector.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::angle_between;
using steer::angle_of;
using steer::axis;
using steer::dimensions;
using steer::from_angle;
using steer::Given;
using steer::is_finite;
using steer::lateral;
using steer::limited;
using steer::magnitude;
using steer::perpendicular;
using steer::Scalar;
using steer::unit;
using steer::Vector;
using steer::Vector2;
using steer::Vector3;
using steer::wedge;

// A name from each public header that it includes.
using steer::Real;
using steer::wrap_angle;
// NOLINTEND(misc-unused-using-decls)
