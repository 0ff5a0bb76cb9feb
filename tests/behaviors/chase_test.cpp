#include <steer/agent/blend.hpp>
#include <steer/behaviors/face.hpp>
#include <steer/behaviors/pursue.hpp>

#include "tests/support/common.hpp"

using glm::vec2;
using support::apart;
using support::dt;
using Body = steer::Vehicle<vec2>;

TEST_CASE("seek, flee and match_velocity") {
    const Body me{.position = {1, 1}, .max_speed = 5};
    CHECK(apart(steer::seek(me, {7, 9}).velocity, {3, 4}) < 1e-6);
    CHECK(apart(steer::flee(me, {7, 9}).velocity, {-3, -4}) < 1e-6);
    CHECK(steer::flee(me, {7, 9}, {.panic_distance = 9}).strength == 0);
    CHECK(steer::flee(me, {1, 1}).velocity == vec2(5, 0));
    CHECK(apart(steer::match_velocity(me, {30, 40}).velocity, {3, 4}) < 1e-6);
}

TEST_CASE("each prediction aims where its formula says") {
    const Body me{.max_speed = 5};
    const Body prey{.position = {8, 0}, .velocity = {0, 3}};
    CHECK(apart(steer::pursuit_point(me, prey), {8, 6}) < 1e-5);
    CHECK(apart(steer::pursuit_point(me, prey, {.max_prediction = 1}), {8, 3}) < 1e-5);
    CHECK(apart(steer::pursuit_point(me, prey, {.prediction = steer::Prediction::distance}), {8, 4.8F}) <
          1e-5);
    CHECK(apart(steer::pursuit_point(me, prey, {.prediction = steer::Prediction::fixed, .lead_time = 10}),
                {8, 30}) < 1e-5);
    CHECK(apart(steer::pursue(me, prey).velocity, {4, 3}) < 1e-5);
}

TEST_CASE("aims behind itself: the aim at prey that comes head on stays between the two") {
    const Body prey{.position = {1, 0}, .velocity = {-6, 0}};
    for (const auto prediction : {steer::Prediction::intercept, steer::Prediction::distance}) {
        CHECK(apart(steer::pursuit_point(Body{}, prey, {prediction}), {0.25F, 0}) < 1e-6);
    }
}

TEST_CASE("no intercept exists: the aim is finite") {
    const Body prey{.position = {10, 0}, .velocity = {3, 0}};
    CHECK_FALSE(steer::intercept_time({0, 0}, 2, prey));
    CHECK(steer::pursuit_point(Body{}, prey) == vec2(25, 0));
}

TEST_CASE("evade never runs at the threat, and gets away from one that passes") {
    Body me;
    Body threat{.position = {6, 0.2F}, .velocity = {-4, 0}};
    CHECK(steer::evade(me, threat, {.panic_distance = 5}).strength == 0);
    CHECK(steer::evade(me, threat, {.prediction = steer::Prediction::fixed, .lead_time = 9}).velocity.x < 0);
    for (int i = 0; i < 600; ++i) {
        steer::advance(me, steer::evade(me, threat), dt);
        threat.position += threat.velocity * dt;
        REQUIRE(apart(me.position, threat.position) > 1);
    }
}

TEST_CASE("a vehicle can face one way and move another") {
    Body me;
    for (int i = 0; i < 120; ++i) {
        steer::advance(
            me, steer::priority(steer::seek(me, {100, 0}), steer::face(me, me.position + vec2(0, 9))), dt);
    }
    CHECK(apart(me.velocity, {2, 0}) < 1e-4);
    CHECK(apart(me.facing, {0, 1}) < 1e-4);
    CHECK(apart(steer::look_where_going(me).facing, {1, 0}) < 1e-6);
    CHECK(steer::look_where_going(Body{}).facing_strength == 0);
    CHECK(steer::face(me, me.position).facing_strength == 0);
}
