// What steer/navigation/terrain.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/navigation/terrain.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::advance;
using steer::navigate;
using steer::order;
using steer::Terrain;
using steer::travel;

// A name from each public header that it includes.
using steer::NavigateOptions;
// NOLINTEND(misc-unused-using-decls)

// on_ground.hpp declares only overloads, which a name does not tell from those of ground.hpp.
using FlatVehicle = decltype(steer::to_ground(steer::Vehicle<glm::vec3>{}, steer::Ground::xz));
