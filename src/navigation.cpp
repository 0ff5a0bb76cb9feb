// The navigation mesh, compiled once for steer::compiled.

#include <steer/navigation/nav_mesh.hpp>

template class steer::detail::mesh::World<glm::vec2>;
