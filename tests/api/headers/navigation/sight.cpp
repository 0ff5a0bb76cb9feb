// What steer/navigation/sight.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/sight.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::is_clear;

// A name from each public header that it includes.
using steer::Obstacles;
// NOLINTEND(misc-unused-using-decls)
