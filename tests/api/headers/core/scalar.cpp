// What steer/core/scalar.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/core/scalar.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::is_finite;
using steer::pi;
using steer::Real;
using steer::unlimited;
// NOLINTEND(misc-unused-using-decls)
