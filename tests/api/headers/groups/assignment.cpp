// What steer/groups/assignment.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/groups/assignment.hpp>

#ifndef STEER_ASSERT
#error "STEER_ASSERT is missing"
#endif

// NOLINTBEGIN(misc-unused-using-decls)
using steer::assign_slots;

// A name from each public header that it includes.
using steer::Vector;
// NOLINTEND(misc-unused-using-decls)
