// Compiles the pins, and checks what a compiler cannot: the values of default arguments.
#include <doctest/doctest.h>

#include "pins/all.hpp"

namespace pins {
namespace {

TEST_CASE("released default arguments of the math keep their values") {
    CHECK(steer::unit(glm::vec2(0)) == glm::vec2(0));
    CHECK(steer::from_ground(glm::vec2(1, 2), Ground::xy) == glm::vec3(1, 2, 0));
    CHECK(steer::stopping_speed(2.0F, 4) == doctest::Approx(4));  // sqrt(2 * 2 * 4), for a dt of 0
}

TEST_CASE("released default arguments of motion keep their values") {
    Vehicle<glm::vec2> vehicle{.position = {11, 5}};
    steer::wrap(vehicle, {{0, 0}, {10, 10}});  // with no margin
    steer::advance(vehicle, {}, 1);            // with no outside force
    CHECK(vehicle.position == glm::vec2(0, 5));
    CHECK(steer::from_ground(vehicle, Ground::xy).position.z == 0);
}

TEST_CASE("released default arguments of containers keep their values") {
    CHECK(TileGrid(1, 1).is_open({0, 0}));  // for a unit of size 1

    const Obstacles<glm::vec2> level{Circle<glm::vec2>{{1e6F, 0}, 1}};
    CHECK(steer::nearest(level, {0, 0}).has_value());  // at any distance
    CHECK(steer::nearest(level.shapes(), glm::vec2(0)).has_value());

    Flock<glm::vec2> flock;
    const BoidHandle boid = flock.add({1, 1});
    CHECK(flock.velocities()[0] == glm::vec2(0));
    flock.move(boid, {1, 1}, {1, 0});
    flock.move(boid, {2, 2});
    CHECK(flock.velocities()[0] == glm::vec2(0));

    Crowd<glm::vec2> crowd;
    crowd.move(crowd.add({.vehicle = {.velocity = {1, 0}}}), {2, 2});
    CHECK(crowd.vehicle(0).velocity == glm::vec2(0));
}

}  // namespace
}  // namespace pins
