// What steer/core/assert.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/core/assert.hpp>

#ifndef STEER_ASSERT
#error "STEER_ASSERT is missing"
#endif
