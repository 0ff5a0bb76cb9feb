// The navigation mesh, its searches and the route follower, compiled once for steer::compiled.

#include <steer/navigation/mesh_navigation.hpp>

namespace steer::detail::inline STEER_ISA {

template struct mesh::Chunk<float>;
template class mesh::World<glm::vec2>;

STEER_PLANNER_INSTANCES(template, glm::vec2)
STEER_FOLLOWER_INSTANCES(template, Navigation, glm::vec2)
STEER_FOLLOWER_INSTANCES(template, MeshNavigation, glm::vec2)

}  // namespace steer::detail::inline STEER_ISA
