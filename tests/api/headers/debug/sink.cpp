// What steer/debug/sink.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/debug/sink.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::DebugRole;
using steer::DebugSinkOf;

// A name from each public header that it includes.
using steer::Vector;
// NOLINTEND(misc-unused-using-decls)
