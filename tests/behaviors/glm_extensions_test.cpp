// glm's extensions have a `rotation` and an `orientation` too, which argument-dependent lookup finds.

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/quaternion.hpp>
#include <glm/gtx/rotate_vector.hpp>

#include <steer/behaviors/follow.hpp>
#include <steer/behaviors/hide.hpp>

#include "tests/support/common.hpp"

TEST_CASE("3D behaviors compile and work beside glm's extensions") {
    using V = glm::vec3;
    const steer::Obstacles<V> rocks{steer::Sphere<V>{{2, 0.25F, 0}, 1}};
    const steer::Vehicle<V> vehicle{.velocity = {2, 0, 0}};
    CHECK(steer::avoid_obstacles(vehicle, rocks).velocity.y < 0);
    CHECK(steer::hiding_spot(vehicle, {.position = {-20, 0, 0}}, rocks).value_or(V(0)).x > 3);
    CHECK(steer::offset_point(vehicle, {1, 2, 3}) == V(1, 2, 3));
}
