// What steer/behaviors/follow_path.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/follow_path.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::follow_path;
using steer::FollowPathOptions;
using steer::stay_on_path;

// A name from each public header that it includes.
using steer::ArriveOptions;
using steer::braking_distance;
using steer::Repeat;
// NOLINTEND(misc-unused-using-decls)
