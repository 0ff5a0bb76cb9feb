// What steer/behaviors/follow.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/follow.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::follow_leader;
using steer::FollowLeaderOptions;
using steer::interpose;
using steer::InterposeOptions;
using steer::offset_point;
using steer::offset_pursuit;

// A name from each public header that it includes.
using steer::ArriveOptions;
using steer::seek;
using steer::turn;
using steer::Weighted;
// NOLINTEND(misc-unused-using-decls)
