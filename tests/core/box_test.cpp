#include <doctest/doctest.h>

#include <steer/core/box.hpp>

TEST_CASE("box arithmetic") {
    const steer::Box<glm::vec2> box{{-1, 2}, {3, 4}};
    CHECK(center(box) == glm::vec2{1, 3});
    CHECK(expanded(box, 1).min == glm::vec2{-2, 1});
    CHECK(expanded(box, 1).max == glm::vec2{4, 5});
    CHECK(merged(box, {{0, 0}, {9, 1}}).min == glm::vec2{-1, 0});
    CHECK(merged(box, {{0, 0}, {9, 1}}).max == glm::vec2{9, 4});
    CHECK(contains(box, {3, 2}));
    CHECK_FALSE(contains(box, {0, 5}));
}

TEST_CASE("a world repeats along each axis that has a size") {
    const steer::Box<glm::vec3> world{{0, -5, 0}, {100, 5, 0}};
    CHECK(wrapped(glm::vec3{7, -5, 9}, world) == glm::vec3{7, -5, 9});
    CHECK(wrapped(glm::vec3{100, -6, 9}, world) == glm::vec3{0, 4, 9});
    CHECK(wrapped(glm::vec3{-301, 36, 0}, world) == glm::vec3{99, -4, 0});
    CHECK(wrapped_offset(glm::vec3{99, -4, 0}, {1, 4, 70}, world) == glm::vec3{2, -2, 70});
    CHECK(wrapped_offset(glm::vec3{10, 0, 0}, {-280, 3, 0}, world) == glm::vec3{10, 3, 0});
}

TEST_CASE("rounding never wraps a point to outside its world") {
    int outside = 0;
    for (int i = 1; i < 200; ++i) {
        const steer::Box<glm::vec2> world{{-0.1F * static_cast<float>(i), 0}, {0.3F, 1}};
        outside += contains(world, wrapped(glm::vec2{world.min.x - 1e-8F * static_cast<float>(i), 0}, world))
                       ? 0
                       : 1;
    }
    CHECK(outside == 0);
}
