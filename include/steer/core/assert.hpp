#pragma once

// Trips on a programmer's error. Define it before including steer to route it to your engine's own.
#ifndef STEER_ASSERT
#include <cassert>
#define STEER_ASSERT(condition, message) assert((condition) && (message))
#endif
