// What steer/navigation/navigate.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/navigate.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::move_along;
using steer::navigate;
using steer::NavigateOptions;
using steer::travel;

// A name from each public header that it includes.
using steer::force;
using steer::TravelStatus;
// NOLINTEND(misc-unused-using-decls)
