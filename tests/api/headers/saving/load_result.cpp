// What steer/saving/load_result.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/saving/load_result.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::LoadResult;
using steer::LoadStatus;
// NOLINTEND(misc-unused-using-decls)
