// What steer/agent/turning.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/agent/turning.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::bank;
using steer::BankOptions;
using steer::orientation;
using steer::turn;

// A name from each public header that it includes.
using steer::braking_distance;
using steer::Steering;
using steer::Vehicle;
// NOLINTEND(misc-unused-using-decls)
