// The edits of an obstacle set, compiled once for steer::compiled.

#include <steer/geometry/obstacles.hpp>

namespace steer {

template ObstacleHandle Obstacles<glm::vec2>::add(Shape<glm::vec2>);
template bool Obstacles<glm::vec2>::move(ObstacleHandle, Shape<glm::vec2>);
template bool Obstacles<glm::vec2>::remove(ObstacleHandle);
template ObstacleHandle Obstacles<glm::vec3>::add(Shape<glm::vec3>);
template bool Obstacles<glm::vec3>::move(ObstacleHandle, Shape<glm::vec3>);
template bool Obstacles<glm::vec3>::remove(ObstacleHandle);

}  // namespace steer
