#pragma once

// `.ci/matrix kernels_once` includes this first in each file, which then leaves the kernels to kernels.cpp.

#include <steer/groups/crowd.hpp>
#include <steer/groups/flock.hpp>

extern template class steer::Flock<glm::vec2>;
extern template class steer::Crowd<glm::vec2>;
extern template class steer::CrowdSolver<glm::vec2>;
