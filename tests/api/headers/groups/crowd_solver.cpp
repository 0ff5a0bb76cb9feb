// What steer/groups/crowd_solver.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/groups/crowd_solver.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::CrowdSolver;
using steer::CrowdSpans;

// A name from each public header that it includes.
using steer::Box;
using steer::Callback;
using steer::CrowdAgent;
using steer::CrowdLimits;
using steer::force;
using steer::HalfPlane;
using steer::Obstacles;
using steer::Random;
using steer::Real;
using steer::Vector;
// NOLINTEND(misc-unused-using-decls)
