#include <array>
#include <vector>

#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/danger.hpp>
#include <steer/behaviors/seek.hpp>

#include "tests/support/common.hpp"

TEST_CASE_TEMPLATE("between two goals weights cancel out, and context takes the open one", V, ALL_VECTORS) {
    const auto tick = static_cast<steer::Scalar<V>>(support::dt);
    const V blocked = support::xy<V>(10, 0);
    const V open = support::xy<V>(-10, 0);
    const steer::Obstacles<V> rocks{steer::Sphere<V>{support::xy<V>(3, 0), 1}};
    steer::Vehicle<V> averager;
    steer::Vehicle<V> chooser;
    steer::Context<V> context;
    for (int step = 0; step < 8 * 60; ++step) {
        steer::advance(averager,
                       steer::weighted(steer::avoid_obstacles(averager, rocks),
                                       steer::arrive(averager, blocked), steer::arrive(averager, open)),
                       tick);
        context.add_interest(steer::arrive(chooser, blocked));
        context.add_interest(steer::arrive(chooser, open));
        steer::mark_obstacles(chooser, rocks, context);
        steer::advance(chooser, context.decide(), tick);
    }
    CHECK(support::apart(averager.position, V(0)) < 0.01);
    CHECK(steer::has_arrived(chooser, open));
}

TEST_CASE_TEMPLATE("context steering rounds a centered rock and stops by a wall", V, ALL_VECTORS) {
    using T = steer::Scalar<V>;
    steer::Random random{1};
    for (int trial = 0; trial < 24; ++trial) {
        CAPTURE(trial);
        const V way = trial == 0 ? steer::axis<V>(0) : random.direction<V>();
        const steer::Obstacles<V> rocks{steer::Sphere<V>{way * T(5), 1}, steer::Plane<V>{way * T(11), -way}};
        steer::Vehicle<V> me;
        steer::Context<V> context;
        for (int step = 0; step < 8 * 60; ++step) {
            context.add_interest(steer::arrive(me, way * T(10)));
            steer::mark_obstacles(me, rocks, context);
            steer::advance(me, context.decide(), static_cast<T>(support::dt));
            REQUIRE(!steer::nearest(rocks, me.position, me.radius));
        }
        CHECK(steer::has_arrived(me, way * T(10)));
    }
}

TEST_CASE_TEMPLATE("two that steer by context pass each other, head on or crossing", V, ALL_VECTORS) {
    using T = steer::Scalar<V>;
    steer::Random random{2};
    for (int trial = 0; trial < 40; ++trial) {
        CAPTURE(trial);
        const V way = trial == 0 ? steer::axis<V>(0) : random.direction<V>();
        const std::array goals{way * T(6), (trial % 2 == 0 ? -way : steer::perpendicular(way)) * T(6)};
        std::array<steer::Vehicle<V>, 2> pair{{{.position = -goals[0]}, {.position = -goals[1]}}};
        std::array<steer::Context<V>, 2> contexts;
        for (int step = 0; step < 10 * 60; ++step) {
            for (std::size_t i = 0; i < 2; ++i) {
                contexts[i].add_interest(steer::arrive(pair[i], goals[i]));
                steer::mark_agents(pair[i], pair, contexts[i]);
            }
            for (std::size_t i = 0; i < 2; ++i)
                steer::advance(pair[i], contexts[i].decide(), static_cast<T>(support::dt));
            REQUIRE(support::apart(pair[0].position, pair[1].position) >= 1);
        }
        CHECK(steer::has_arrived(pair[0], goals[0]));
        CHECK(steer::has_arrived(pair[1], goals[1]));
    }
}

TEST_CASE_TEMPLATE("context steering is finite and keeps the force limit", V, ALL_VECTORS) {
    using T = steer::Scalar<V>;
    steer::Random random{9};
    steer::Context<V> context;
    for (int trial = 0; trial < 1000; ++trial) {
        CAPTURE(trial);
        std::vector<steer::Vehicle<V>> all(5);
        for (auto& vehicle : all) vehicle = support::random_vehicle<V>(random);
        auto& me = all[0];
        if (trial % 5 == 0) all[1].position = me.position;
        if (trial % 7 == 0) me.max_force = 0;
        if (trial % 11 == 0) me.radius = 0;
        if (trial % 13 == 0) me = {.position = me.position, .max_speed = 0};
        const T tick = trial % 17 == 0 ? 0 : random.uniform(T(0.001), T(1));
        const steer::Obstacles<V> rocks{steer::Sphere<V>{all[1].position, 3}, steer::Box<V>{V(2), V(7)},
                                        steer::Plane<V>{V(-8), V(1)}};
        steer::NeighborGrid<V> grid(4);
        grid.rebuild(all);

        context.add_interest(steer::arrive(me, all[1].position));
        if (trial % 2 == 0) context.add_interest(1000 * steer::flee(me, all[2].position));
        steer::mark_obstacles(me, rocks, context);
        steer::mark_agents(me, all, context);
        steer::mark_agents(me, steer::nearby(grid, all), context);
        const auto wish = context.decide();
        REQUIRE(wish.strength == 1);
        REQUIRE(glm::length(wish.velocity) <= me.max_speed * T(1.0001));
        REQUIRE(glm::length(steer::force(me, wish, tick)) <= me.max_force * T(1.0001));
    }
}
