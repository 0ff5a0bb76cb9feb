// What steer/agent/on_ground.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/agent/on_ground.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::from_ground;
using steer::to_ground;

// A name from each public header that it includes.
using steer::Ground;
using steer::Steering;
using steer::Vehicle;
// NOLINTEND(misc-unused-using-decls)

// on_ground.hpp declares only overloads, which a name does not tell from those of ground.hpp.
using FlatVehicle = decltype(steer::to_ground(steer::Vehicle<glm::vec3>{}, steer::Ground::xz));
