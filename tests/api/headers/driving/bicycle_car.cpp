// What steer/driving/bicycle_car.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/driving/bicycle_car.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::advance;
using steer::BicycleCar;
using steer::chassis;

// A name from each public header that it includes.
using steer::Controls;
// NOLINTEND(misc-unused-using-decls)
