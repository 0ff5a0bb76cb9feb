// What steer/behaviors/avoid_agents.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/avoid_agents.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::avoid_agents;
using steer::AvoidAgentsOptions;

// A name from each public header that it includes.
using steer::Nearby;
using steer::predicted_position;
using steer::Weighted;
// NOLINTEND(misc-unused-using-decls)
