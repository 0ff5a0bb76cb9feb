// What steer/groups/flock_rules.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/groups/flock_rules.hpp>

#ifndef STEER_ASSERT
#error "STEER_ASSERT is missing"
#endif

// NOLINTBEGIN(misc-unused-using-decls)
using steer::FlockOptions;

// A name from each public header that it includes.
using steer::Box;
using steer::Callback;
using steer::Random;
using steer::Real;
using steer::Vector;
// NOLINTEND(misc-unused-using-decls)
