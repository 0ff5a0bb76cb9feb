#include <steer/behaviors/jump.hpp>

#include "tests/support/settings.hpp"

TEST_CASE("a jump exists just where the closed form says") {
    const steer::Vehicle<glm::dvec2> me{.max_speed = 4};
    const auto plan = [&](glm::dvec2 landing) { return steer::plan_jump(me, {0, 0}, landing, {0, -10}, 5); };
    const auto level = plan({3, 0}).value_or(steer::Jump<glm::dvec2>{});
    CHECK(level.time == 1);
    CHECK(level.velocity == glm::dvec2(3, 5));
    CHECK(steer::jump_position(level, 0.5) == glm::dvec2(1.5, 1.25));
    CHECK(plan({3.99, 0}));
    CHECK_FALSE(plan({4.01, 0}));
    CHECK(plan({1, 1.24}));
    CHECK_FALSE(plan({1, 1.26}));
    CHECK(plan({7.99, -10}));  // two seconds in the air
    CHECK_FALSE(plan({8.01, -10}));
    CHECK_FALSE(steer::plan_jump(me, {0, 0}, {1, 0}, {0, 0}, 5));
    CHECK_FALSE(steer::plan_jump(me, {0, 0}, {1, 0}, {0, -10}, 0));
    CHECK(steer::plan_jump(me, {0, 0}, {0, 0}, {0, -10}, 0));
}

TEST_CASE_TEMPLATE("the jumper lands, from any start and under any gravity", V, ALL_VECTORS) {
    using T = steer::Scalar<V>;
    support::in_every_setting<V>([](const auto& in) {
        steer::Random random{4};
        for (int trial = 0; trial < 60; ++trial) {
            CAPTURE(trial);
            const V up = random.direction<V>();
            const V gravity = up * in.length(-10);
            const auto on_ground = [&](double reach) {
                const V way = steer::unit(steer::lateral(random.direction<V>(), up));
                return way * random.uniform(T(0), in.length(reach));
            };
            const V landing =
                on_ground(trial == 0 ? 0 : 3) + up * random.uniform(in.length(-2), in.length(0.8));
            auto me = in.runner(0, 0);
            me.position = on_ground(trial % 2 == 0 ? 1 : 10);
            me.velocity = on_ground(trial % 3 == 0 ? 0 : 4);
            const auto planned = steer::plan_jump(me, V(0), landing, gravity, in.length(5));
            REQUIRE(planned);
            const auto jump = planned.value_or(steer::Jump<V>{});
            for (int i = 0; !steer::is_at_takeoff(me, jump, in.dt); ++i) {
                REQUIRE(i < in.steps(7));
                steer::advance(me, steer::run_up(me, jump, in.dt), in.dt);
            }
            // It flies with the velocity that it really has.
            const V launch = me.velocity + up * in.length(5);
            const V end = me.position + launch * jump.time + gravity * (jump.time * jump.time / 2);
            CHECK(in.apart(end, landing) < 0.1 + 2 * static_cast<double>(in.dt));
        }
    });
}
