// What steer/behaviors/wander.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/wander.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Wander;
using steer::wander;
using steer::WanderOptions;

// A name from each public header that it includes.
using steer::Random;
using steer::Steering;
using steer::Vehicle;
// NOLINTEND(misc-unused-using-decls)
