// What steer/version.hpp defines when it is included alone. The package tests compare the numbers with
// CMake's.
#include <steer/version.hpp>

#if STEER_VERSION < 100
#error "STEER_VERSION must work in #if, and never fall below that of 0.1.0"
#endif

// The one number holds the three, so it orders as they do.
static_assert(STEER_VERSION / 10000 == STEER_VERSION_MAJOR);
static_assert(STEER_VERSION / 100 % 100 == STEER_VERSION_MINOR);
static_assert(STEER_VERSION % 100 == STEER_VERSION_PATCH);
