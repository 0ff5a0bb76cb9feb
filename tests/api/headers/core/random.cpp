// What steer/core/random.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/core/random.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Random;

// A name from each public header that it includes.
using steer::Vector;
// NOLINTEND(misc-unused-using-decls)
