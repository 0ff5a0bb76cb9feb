#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/home_in.hpp>
#include <steer/geometry/shapes.hpp>

#include "tests/support/settings.hpp"

namespace {

// Whether a missile's center passes within 0.1 of the target, keeping its turn limit and its speed.
template <class V, class Guidance>
bool missile_hits(const support::Setting<V>& in, steer::Vehicle<V> me, V target, const Guidance& guidance) {
    me.velocity = me.facing * me.max_speed;
    for (int i = 0; i < in.steps(20); ++i) {
        const auto before = me;
        steer::advance_forward(me, guidance(me, target), in.dt, {.min_speed = me.max_speed});
        REQUIRE(steer::angle_between(before.facing, me.facing) <=
                me.max_turn_rate * in.dt * steer::Scalar<V>(1.001));
        REQUIRE(in.apart(me.velocity, me.facing * me.max_speed) < 1e-4);
        if (in.meters(steer::nearest(steer::Segment<V>{before.position, me.position}, target).distance) < 0.1)
            return true;
    }
    return false;
}

}  // namespace

TEST_CASE_TEMPLATE("a missile reaches a target inside its turning circle", V, glm::vec2, glm::dvec3) {
    using T = steer::Scalar<V>;
    support::in_every_setting<V>([](const auto& in) {
        auto me = in.runner(0, 0);
        me.max_turn_rate = 1;
        CHECK(steer::turn_radius(me) == in.length(4));
        CHECK_FALSE(missile_hits(in, me, in.at(0, 3), steer::seek<steer::Vehicle<V>>));
        CHECK(missile_hits(in, me, in.at(0, 3), steer::home_in<steer::Vehicle<V>>));
        CHECK(missile_hits(in, me, in.at(-3, 0), steer::home_in<steer::Vehicle<V>>));
        steer::Random random{2};
        for (int trial = 0; trial < 40; ++trial) {
            CAPTURE(trial);
            me.max_turn_rate = random.uniform(T(1), T(6));
            me.max_turn_acceleration = trial % 2 == 0 ? steer::unlimited<T> : random.uniform(T(3), T(20));
            const V target = random.direction<V>() * random.uniform(T(0), 3 * steer::turn_radius(me));
            CHECK(missile_hits(in, me, target, steer::home_in<steer::Vehicle<V>>));
        }
    });
}

TEST_CASE_TEMPLATE("a fish keeps its force limit, arrives, and then turns on the spot", V, glm::vec2,
                   glm::dvec3) {
    support::in_every_setting<V>([](const auto& in) {
        auto me = in.runner(0, 0);
        me.max_turn_rate = 2;
        const V goal = in.at(-10, 8, 5);
        for (int i = 0; i < in.steps(12); ++i) {
            const double before = in.apart(me.velocity, V(0));
            steer::advance_forward(me, steer::arrive(me, goal), in.dt);
            REQUIRE(std::abs(in.apart(me.velocity, V(0)) - before) < 12.01 * static_cast<double>(in.dt));
        }
        CHECK(steer::has_arrived(me, goal));
        for (int i = 0; i < in.steps(4); ++i)
            steer::advance_forward(me, {.facing = in.at(1, 0), .facing_strength = 1}, in.dt);
        CHECK(support::apart(me.facing, support::xy<V>(1, 0)) < 0.001);
        CHECK(steer::has_arrived(me, goal));
    });
}
