// What steer/behaviors/patrol.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/patrol.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Patrol;
using steer::patrol;
using steer::PatrolOptions;

// A name from each public header that it includes.
using steer::ArriveOptions;
using steer::Repeat;
// NOLINTEND(misc-unused-using-decls)
