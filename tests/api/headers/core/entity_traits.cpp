// What steer/core/entity_traits.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/core/entity_traits.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::EntityTraits;
// NOLINTEND(misc-unused-using-decls)
