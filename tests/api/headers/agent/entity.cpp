// What steer/agent/entity.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/agent/entity.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::as_vehicle;
using steer::EntityOf;
// NOLINTEND(misc-unused-using-decls)
