// The baker, compiled once for steer::compiled.

#include <steer/baking/bake.hpp>

template class steer::detail::baking::Baker<glm::vec2>;
