// What steer/driving/chassis.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/driving/chassis.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::body;
using steer::Chassis;
using steer::Controls;

// A name from each public header that it includes.
using steer::Sphere;
using steer::Vehicle;
// NOLINTEND(misc-unused-using-decls)
