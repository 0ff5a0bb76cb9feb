// What steer/driving/racing_line.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/driving/racing_line.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::racing_line;
using steer::RacingLineOptions;

// A name from each public header that it includes.
using steer::Controls;
using steer::PathWidth;
using steer::Vector;
// NOLINTEND(misc-unused-using-decls)
