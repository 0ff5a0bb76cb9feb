// What steer/core/layers.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/core/layers.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::all_layers;
// NOLINTEND(misc-unused-using-decls)
