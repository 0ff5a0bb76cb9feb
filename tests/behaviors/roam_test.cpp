#include <steer/agent/blend.hpp>
#include <steer/behaviors/stay_within.hpp>
#include <steer/behaviors/wander.hpp>

#include "tests/support/common.hpp"

using glm::vec2;
using glm::vec3;
using support::dt;

namespace {

// The mean cosine of the turn that wanderers make between their 2nd and 5th second.
template <class V>
float wander_persistence(int rate) {
    constexpr int wanderers = 600;
    float sum = 0;
    for (std::uint64_t seed = 0; seed < wanderers; ++seed) {
        steer::Vehicle<V> me;
        steer::Wander<V> state{.random = {seed}};
        V early(0);
        for (int i = 0; i < 5 * rate; ++i) {
            const float step = 1 / static_cast<float>(rate);
            steer::advance(me, steer::wander(me, state, step), step);
            if (i == 2 * rate) early = glm::normalize(me.velocity);
        }
        sum += glm::dot(early, glm::normalize(me.velocity));
    }
    return sum / wanderers;
}

}  // namespace

TEST_CASE_TEMPLATE("depends on frame rate: wander spreads alike at 30, 60 and 240 Hz", V, vec2, vec3) {
    const float usual = wander_persistence<V>(60);
    CHECK(usual > 0.2F);
    CHECK(usual < 0.8F);
    // Three standard errors of the difference.
    CHECK(std::abs(wander_persistence<V>(30) - usual) < 0.08F);
    CHECK(std::abs(wander_persistence<V>(240) - usual) < 0.08F);
}

TEST_CASE("wander repeats by seed and keeps to a chosen plane") {
    const vec3 normal = glm::normalize(vec3(1, 2, 3));
    const auto roam = [&](std::uint64_t seed) {
        steer::Vehicle<vec3> me;
        steer::Wander<vec3> state{.random = {seed}};
        for (int i = 0; i < 600; ++i)
            steer::advance(me, steer::wander(me, state, dt, {.plane_normal = normal}), dt);
        CHECK(glm::length(me.velocity) > 1.9F);
        return me.position;
    };
    CHECK(roam(1) == roam(1));
    CHECK(roam(1) != roam(2));
    CHECK(std::abs(glm::dot(roam(1), normal)) < 1e-3F);
}

TEST_CASE("sticks outside the bounds: one outside keeps moving inward") {
    const steer::Box<vec2> bounds{{0, 0}, {10, 10}};
    steer::Vehicle<vec2> me{.position = {-1, 5}, .velocity = {1, 0}};
    for (int i = 0; i < 90; ++i) {
        steer::advance(me, steer::stay_within(me, bounds), dt);
        REQUIRE(me.velocity.x >= 1);
    }
    CHECK(steer::stay_within(steer::Vehicle<vec2>{.position = {5, 5}}, bounds).strength == 0);
}

TEST_CASE_TEMPLATE("wanderers of any agility stay within bounds", V, vec2, vec3) {
    const steer::Box<V> bounds{V(-20), V(20)};
    for (const float step : {dt, 0.2F}) {
        for (const float speed : {2.0F, 12.0F}) {
            steer::Vehicle<V> me{.max_speed = speed, .max_force = 6};
            steer::Wander<V> state;
            for (int i = 0; i < 10'000; ++i) {
                steer::advance(
                    me, steer::priority(steer::stay_within(me, bounds), steer::wander(me, state, step)),
                    step);
                REQUIRE(steer::contains(bounds, me.position));
            }
        }
    }
}
