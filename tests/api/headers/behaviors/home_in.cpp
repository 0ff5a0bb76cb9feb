// What steer/behaviors/home_in.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/home_in.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::home_in;

// A name from each public header that it includes.
using steer::ForwardOptions;
using steer::seek;
// NOLINTEND(misc-unused-using-decls)
