// What steer/driving/racer.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/driving/racer.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Circuit;
using steer::plan_circuit;
using steer::race;
using steer::Racer;

// A name from each public header that it includes.
using steer::RacingLineOptions;
using steer::SpeedPlanOptions;
// NOLINTEND(misc-unused-using-decls)
