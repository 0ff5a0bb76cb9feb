// What steer/agent/forward_motion.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/agent/forward_motion.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::advance_forward;
using steer::ForwardOptions;
using steer::turn_radius;

// A name from each public header that it includes.
using steer::force;
// NOLINTEND(misc-unused-using-decls)
