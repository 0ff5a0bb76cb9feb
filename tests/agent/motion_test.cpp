#include <cmath>

#include <doctest/doctest.h>

#include <steer/agent/motion.hpp>
#include <steer/agent/on_ground.hpp>

#include "tests/support/common.hpp"

using glm::dvec2;
using support::apart;

TEST_CASE_TEMPLATE("with dt 1 and mass 1 a step is Reynolds' formula", V, ALL_VECTORS) {
    using T = steer::Scalar<V>;
    const auto truncated = [](V v, T limit) {
        return glm::length(v) > limit ? glm::normalize(v) * limit : v;
    };
    steer::Random random{1};
    for (int i = 0; i < 200; ++i) {
        auto vehicle = support::random_vehicle<V>(random);
        vehicle.mass = 1;
        const V desired = random.uniform(V(-5), V(5));
        const V steering = truncated(desired - vehicle.velocity, vehicle.max_force);
        const V velocity = truncated(vehicle.velocity + steering, vehicle.max_speed);
        const V position = vehicle.position + velocity;
        REQUIRE(apart(force(vehicle, {desired, 1}, 1), steering) < 1e-5);
        advance(vehicle, {desired, 1}, 1);
        REQUIRE(apart(vehicle.velocity, velocity) < 1e-5);
        REQUIRE(apart(vehicle.position, position) < 1e-5);
    }
}

TEST_CASE("force scales with mass and response time, is limited, and then scales with strength") {
    const steer::Vehicle<dvec2> vehicle{.velocity = {1, 0}, .mass = 2, .response_time = 0.5};
    CHECK(force(vehicle, {{1, 1}, 1}, 0.1) == dvec2{0, 4});
    CHECK(force(vehicle, {{1, 1}, 1}, 2) == dvec2{0, 1});
    CHECK(force(vehicle, {{1, 100}, 0.5}, 0.1) == dvec2{0, 5});
    CHECK(force(vehicle, {{1, 100}, 7}, 0.1) == dvec2{0, 10});
    CHECK(force(vehicle, {{1, 100}, -1}, 0.1) == dvec2{0, 0});
}

TEST_CASE("no opinion coasts, and zero velocity brakes to exact rest") {
    steer::Vehicle<glm::vec2> vehicle{.velocity = {1, 0}};
    advance(vehicle, {}, 2);
    CHECK(vehicle.position == glm::vec2{2, 0});
    for (int i = 0; i < 600; ++i) advance(vehicle, {.strength = 1}, support::dt);
    CHECK(vehicle.velocity == glm::vec2{0, 0});
}

TEST_CASE("an outside force is divided by mass and escapes the force limit, but not the speed limit") {
    steer::Vehicle<dvec2> vehicle{.max_speed = 8, .max_force = 1, .mass = 4};
    advance(vehicle, {}, 0.5, {0, 40});
    CHECK(vehicle.velocity == dvec2{0, 5});
    advance(vehicle, {}, 0.5, {0, 40});
    CHECK(vehicle.velocity == dvec2{0, 8});
}

TEST_CASE_TEMPLATE("push and accelerate_toward give back their force", V, glm::dvec2, glm::dvec3) {
    steer::Random random{2};
    for (int i = 0; i < 100; ++i) {
        const auto vehicle = support::random_vehicle<V>(random);
        const double step = random.uniform(0.001, 0.5);
        const V full = random.direction<V>() * vehicle.max_force;
        const auto force_of = [&](const steer::Steering<V>& wish) { return force(vehicle, wish, step); };
        REQUIRE(apart(force_of(push(vehicle, full * 0.3, step)), full * 0.3) < 1e-9);
        REQUIRE(apart(force_of(push(vehicle, full * 3.0, step)), full) < 1e-9);
        REQUIRE(apart(force_of(accelerate_toward(vehicle, vehicle.position + full * 7.0, step)), full) <
                1e-9);
        REQUIRE(force_of(accelerate_toward(vehicle, vehicle.position, step)) == V(0));
    }
}

TEST_CASE("a step of no time changes nothing") {
    steer::Vehicle<dvec2> vehicle{.velocity = {5, 0}, .response_time = 0};
    const steer::Steering<dvec2> wish{{0, 1}, 1, {0, 1}, 1, dvec2{0, 1}};
    CHECK(steer::is_finite(force(vehicle, wish, 0)));
    advance(vehicle, wish, 0, {1, 1});
    CHECK(vehicle.position == dvec2{0, 0});
    CHECK(vehicle.velocity == dvec2{5, 0});
    CHECK(vehicle.facing == dvec2{1, 0});
}

TEST_CASE("limits may be zero or unlimited") {
    const steer::Steering<dvec2> wish{.velocity = {0, 1000}, .strength = 1, .stop = dvec2{0, 600}};
    const double none = steer::unlimited<double>;
    steer::Vehicle<dvec2> adrift{.velocity = {1, 0}, .max_force = 0};
    steer::Vehicle<dvec2> pinned{.max_speed = 0};
    steer::Vehicle<dvec2> free{.max_speed = none, .max_force = none};
    for (auto* vehicle : {&adrift, &pinned, &free}) advance(*vehicle, wish, 1);
    CHECK(adrift.position == dvec2{1, 0});
    CHECK(pinned.position == dvec2{0, 0});
    CHECK(free.position == dvec2{0, 600});
    CHECK(apart(free.facing, {0, 1}) < 1e-9);
}

TEST_CASE("depends on frame rate: acceleration and drag agree at 30, 60 and 240 Hz") {
    for (const int rate : {30, 60, 240}) {
        steer::Vehicle<dvec2> driven{.max_speed = 9, .max_force = 2};
        steer::Vehicle<dvec2> dragged{.velocity = {2, 0}};
        for (int i = 0; i < rate; ++i) {
            advance(driven, {{9, 0}, 1}, 1.0 / rate);
            advance(dragged, {}, 1.0 / rate, -dragged.velocity);
        }
        CHECK(driven.velocity.x == doctest::Approx(2));
        CHECK(std::abs(dragged.velocity.x / (2 * std::exp(-1)) - 1) < 0.02);
    }
}

TEST_CASE("braking in steps from the stopping speed ends exactly at the distance") {
    steer::Random random{3};
    for (int i = 0; i < 300; ++i) {
        const double distance = std::pow(10, random.uniform(-3.0, 3.0));
        const double deceleration = std::pow(10, random.uniform(-1.0, 2.0));
        const double step = std::pow(10, random.uniform(-2.0, 0.0));
        double speed = steer::stopping_speed(distance, deceleration, step);
        double traveled = 0;
        while (speed > 0) {
            traveled += speed * step;
            speed -= deceleration * step;
        }
        REQUIRE(std::abs(traveled / distance - 1) < 1e-9);
    }
}

TEST_CASE("braking formulas at their limits") {
    const double none = steer::unlimited<double>;
    CHECK(steer::stopping_speed(9.0, 2) == doctest::Approx(6));
    CHECK(steer::stopping_speed(9.0, 0, 1) == 0);
    CHECK(steer::stopping_speed(0.0, none, 1) == 0);
    CHECK(steer::stopping_speed(9.0, none, 0.5) == 18);
    CHECK(steer::stopping_speed(none, 2, 0.5) == none);
    CHECK(steer::braking_distance(6.0, 2) == 9);
    CHECK(steer::braking_distance(6.0, 0) == none);
    CHECK(steer::braking_distance(0.0, 0) == 0);
}

TEST_CASE("wrap waits for the margin, and lands on the opposite one") {
    const steer::Box<glm::vec3> world{glm::vec3(0), glm::vec3(400)};
    steer::Vehicle<glm::vec3> vehicle{.position = {419, 416, -17}};
    wrap(vehicle, world, 16);
    CHECK(vehicle.position == glm::vec3{-16, 416, 416});
    wrap(vehicle, world, 16);
    CHECK(vehicle.position == glm::vec3{-16, 416, 416});
    wrap(vehicle, world);
    CHECK(vehicle.position == glm::vec3{400, 0, 0});
}

TEST_CASE("the course is the way it moves, or at rest the way it faces") {
    CHECK(course(steer::Vehicle<dvec2>{.velocity = {0, -3}}) == dvec2{0, -1});
    CHECK(course(steer::Vehicle<dvec2>{.facing = {0, 1}}) == dvec2{0, 1});
}

TEST_CASE("a vehicle from the ground is at height 0 by default") {
    const steer::Vehicle<dvec2> flat{.position = {1, 2}};
    CHECK(from_ground(flat, steer::Ground::xy).position == glm::dvec3{1, 2, 0});
}
