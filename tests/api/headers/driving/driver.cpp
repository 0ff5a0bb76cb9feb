// What steer/driving/driver.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/driving/driver.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::drive;
using steer::Driver;
using steer::vehicle;

// A name from each public header that it includes.
using steer::braking_distance;
using steer::Controls;
// NOLINTEND(misc-unused-using-decls)
