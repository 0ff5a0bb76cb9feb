// What steer/groups/flock.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/groups/flock.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::BoidContact;
using steer::Flock;

// A name from each public header that it includes.
using steer::AvoidObstaclesOptions;
using steer::Callback;
using steer::Contact;
using steer::FlockOptions;
using steer::ObstacleHandle;
using steer::Steering;
using steer::Vehicle;
// NOLINTEND(misc-unused-using-decls)
