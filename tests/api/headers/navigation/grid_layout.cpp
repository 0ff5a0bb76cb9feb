// What steer/navigation/grid_layout.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/grid_layout.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::GridLayout;
// NOLINTEND(misc-unused-using-decls)
