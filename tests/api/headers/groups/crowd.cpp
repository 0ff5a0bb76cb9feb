// What steer/groups/crowd.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/groups/crowd.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Crowd;
using steer::CrowdStatus;

// A name from each public header that it includes.
using steer::ArriveOptions;
using steer::CrowdSpans;
using steer::NavigateOptions;
using steer::ObstacleHandle;
using steer::Weighted;
// NOLINTEND(misc-unused-using-decls)
