// What steer/navigation/planner.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/planner.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::LevelFingerprints;
using steer::PlannerOf;
// NOLINTEND(misc-unused-using-decls)
