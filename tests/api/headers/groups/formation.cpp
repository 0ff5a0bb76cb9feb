// What steer/groups/formation.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/groups/formation.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Formation;
using steer::FormationOptions;
using steer::keep_formation;

// A name from each public header that it includes.
using steer::assign_slots;
using steer::force;
using steer::FormationShape;
using steer::offset_point;
// NOLINTEND(misc-unused-using-decls)
