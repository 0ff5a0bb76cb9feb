// What steer/behaviors/queue.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/queue.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::queue_behind;
using steer::QueueOptions;

// A name from each public header that it includes.
using steer::braking_distance;
using steer::Nearby;
using steer::offset_point;
// NOLINTEND(misc-unused-using-decls)
