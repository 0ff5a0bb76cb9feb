// What steer/navigation/progress.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/progress.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Delay;
using steer::OrderProgress;
// NOLINTEND(misc-unused-using-decls)
