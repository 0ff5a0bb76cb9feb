// What steer/navigation/flow_field.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/flow_field.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::FlowField;
using steer::FlowFieldOptions;

// A name from each public header that it includes.
using steer::Cell;
using steer::Real;
using steer::RouteStatus;
using steer::Vector;
// NOLINTEND(misc-unused-using-decls)
