// What steer/groups/crowd_agent.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/groups/crowd_agent.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::CrowdAgent;
using steer::CrowdMemory;

// A name from each public header that it includes.
using steer::Steering;
using steer::Vehicle;
// NOLINTEND(misc-unused-using-decls)
