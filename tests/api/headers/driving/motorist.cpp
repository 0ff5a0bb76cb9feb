// What steer/driving/motorist.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/driving/motorist.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::drive_streets;
using steer::Motorist;

// A name from each public header that it includes.
using steer::StreetLane;
// NOLINTEND(misc-unused-using-decls)
