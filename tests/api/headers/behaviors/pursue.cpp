// What steer/behaviors/pursue.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/pursue.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::evade;
using steer::EvadeOptions;
using steer::Prediction;
using steer::pursue;
using steer::PursueOptions;
using steer::pursuit_point;

// A name from each public header that it includes.
using steer::predicted_position;
using steer::seek;
// NOLINTEND(misc-unused-using-decls)
