// What steer/core/handle.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/core/handle.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::AgentHandle;
using steer::BoidHandle;
using steer::ObstacleHandle;
// NOLINTEND(misc-unused-using-decls)
