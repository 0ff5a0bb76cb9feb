// The one file of a game that compiles the kernels; see kernels.hpp.

#include <steer/groups/crowd.hpp>
#include <steer/groups/flock.hpp>

template class steer::Flock<glm::vec2>;
template class steer::Crowd<glm::vec2>;
template class steer::CrowdSolver<glm::vec2>;
