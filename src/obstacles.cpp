// The obstacle sets, compiled once for steer::compiled.

#include <steer/geometry/obstacles.hpp>

template class steer::Obstacles<glm::vec2>;
template class steer::Obstacles<glm::vec3>;
