// What steer/groups/squad.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/groups/squad.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Squad;

// A name from each public header that it includes.
using steer::CrowdStatus;
using steer::FormationOptions;
// NOLINTEND(misc-unused-using-decls)
