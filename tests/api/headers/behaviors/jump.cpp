// What steer/behaviors/jump.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/jump.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::is_at_takeoff;
using steer::Jump;
using steer::jump_position;
using steer::plan_jump;
using steer::run_up;

// A name from each public header that it includes.
using steer::ArriveOptions;
using steer::force;
// NOLINTEND(misc-unused-using-decls)
