// What steer/agent/thrust_motion.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/agent/thrust_motion.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::advance_by_thrust;
// NOLINTEND(misc-unused-using-decls)
