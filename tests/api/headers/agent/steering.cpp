// What steer/agent/steering.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/agent/steering.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Steering;

// A name from each public header that it includes.
using steer::Vector;
// NOLINTEND(misc-unused-using-decls)
