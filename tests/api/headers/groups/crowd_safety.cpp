// What steer/groups/crowd_safety.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/groups/crowd_safety.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::CrowdLimits;

// A name from each public header that it includes.
using steer::CrowdAgent;
using steer::force;
using steer::HalfPlane;
using steer::Real;
using steer::Vector;
// NOLINTEND(misc-unused-using-decls)
