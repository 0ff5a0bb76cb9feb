// The crowd and the squad, compiled once for steer::compiled.

#include <steer/groups/crowd.hpp>
#include <steer/groups/crowd_solver.hpp>
#include <steer/groups/squad.hpp>

template class steer::Crowd<glm::vec2>;
template class steer::CrowdSolver<glm::vec2>;
template class steer::Squad<glm::vec2>;
