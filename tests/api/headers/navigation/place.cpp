// What steer/navigation/place.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/place.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::is_finite;
using steer::LinkHandle;
using steer::Place;
// NOLINTEND(misc-unused-using-decls)
