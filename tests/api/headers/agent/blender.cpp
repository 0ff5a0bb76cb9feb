// What steer/agent/blender.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/agent/blender.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::Blender;
using steer::BlenderEntryOptions;
using steer::Contribution;

// A name from each public header that it includes.
using steer::Vehicle;
using steer::Weighted;
// NOLINTEND(misc-unused-using-decls)
