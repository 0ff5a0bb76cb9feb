// The crowd and the squad in the air, compiled once for steer::compiled.

#include <steer/groups/crowd.hpp>
#include <steer/groups/squad.hpp>

template class steer::Crowd<glm::vec3>;
template class steer::Squad<glm::vec3>;
