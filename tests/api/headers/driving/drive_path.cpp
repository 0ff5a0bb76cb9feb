// What steer/driving/drive_path.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/driving/drive_path.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::drive_path;
using steer::SpeedPlan;
using steer::SpeedPlanOptions;

// A name from each public header that it includes.
using steer::braking_distance;
using steer::Controls;
using steer::Repeat;
// NOLINTEND(misc-unused-using-decls)
