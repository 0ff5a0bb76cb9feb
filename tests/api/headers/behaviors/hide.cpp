// What steer/behaviors/hide.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/hide.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::CoverOf;
using steer::hide;
using steer::HideOptions;
using steer::hiding_spot;

// A name from each public header that it includes.
using steer::AvoidObstaclesOptions;
using steer::Prediction;
// NOLINTEND(misc-unused-using-decls)
