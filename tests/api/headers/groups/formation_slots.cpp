// What steer/groups/formation_slots.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/groups/formation_slots.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::formation_slots;
using steer::FormationShape;

// A name from each public header that it includes.
using steer::Vector;
// NOLINTEND(misc-unused-using-decls)
