// What steer/navigation/grid_search.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/grid_search.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::GridSearch;
using steer::GridSearchOptions;

// A name from each public header that it includes.
using steer::Cell;
using steer::Real;
using steer::RouteStatus;
// NOLINTEND(misc-unused-using-decls)
