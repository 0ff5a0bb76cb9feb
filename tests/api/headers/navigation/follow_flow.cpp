// What steer/navigation/follow_flow.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/follow_flow.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::follow_flow;
using steer::GridLayout;
using steer::keep_off_tiles;

// A name from each public header that it includes.
using steer::braking_distance;
using steer::FlowFieldOptions;
// NOLINTEND(misc-unused-using-decls)
