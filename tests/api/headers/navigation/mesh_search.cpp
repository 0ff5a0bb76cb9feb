// What steer/navigation/mesh_search.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/mesh_search.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::MeshSearch;
// NOLINTEND(misc-unused-using-decls)
