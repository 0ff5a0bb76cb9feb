// What steer/navigation/mesh_options.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/mesh_options.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::AreaFilter;
using steer::AreaHandle;
using steer::LinkOptions;
using steer::MeshSearchOptions;
// NOLINTEND(misc-unused-using-decls)
