// The flocks, compiled once for steer::compiled.

#include <steer/groups/flock.hpp>

template class steer::Flock<glm::vec2>;
template class steer::Flock<glm::vec3>;
