// What steer/saving/save.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/saving/save.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::load;
using steer::LoadOptions;
using steer::save;
using steer::Saveable;
using steer::SaveOptions;
// NOLINTEND(misc-unused-using-decls)
