#pragma once

// The assertion that steer uses for a programmer's errors, such as a negative time step.

#ifndef STEER_ASSERT
#include <cassert>
/// Calls `assert`, so it does nothing under NDEBUG. Define it before including steer to use your engine's
/// own.
#define STEER_ASSERT(condition, message) assert((condition) && (message))
#define STEER_DEFAULT_ASSERT
#endif
