// What steer/agent/context.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/agent/context.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Context;
using steer::ContextOptions;

// A name from each public header that it includes.
using steer::Weighted;
// NOLINTEND(misc-unused-using-decls)
