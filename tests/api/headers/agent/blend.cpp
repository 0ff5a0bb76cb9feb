// What steer/agent/blend.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/agent/blend.hpp>

#ifndef STEER_ASSERT
#error "STEER_ASSERT is missing"
#endif

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Weighted;
using steer::operator*;
using steer::priority;
using steer::weighted;

// A name from each public header that it includes.
using steer::Steering;
// NOLINTEND(misc-unused-using-decls)
