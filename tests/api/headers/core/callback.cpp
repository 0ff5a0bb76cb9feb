// What steer/core/callback.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/core/callback.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Callback;
using steer::ParallelFor;
using steer::Work;
// NOLINTEND(misc-unused-using-decls)
