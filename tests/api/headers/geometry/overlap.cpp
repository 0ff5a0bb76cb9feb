// What steer/geometry/overlap.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/geometry/overlap.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::corners;
using steer::gap_between;
using steer::overlaps;

// A name from each public header that it includes.
using steer::Sweep;
// NOLINTEND(misc-unused-using-decls)
