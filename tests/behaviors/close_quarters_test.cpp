// Blends of behaviors beside walls, in corners and in packs.

#include <vector>

#include <steer/agent/blender.hpp>
#include <steer/behaviors/avoid_walls.hpp>
#include <steer/behaviors/danger.hpp>
#include <steer/behaviors/flocking.hpp>
#include <steer/behaviors/follow.hpp>
#include <steer/behaviors/pursue.hpp>

#include "tests/support/settings.hpp"

using glm::vec2;

TEST_CASE("flees into a corner: it slips out along a wall") {
    support::in_every_setting<vec2>([](const auto& in) {
        const steer::Obstacles<vec2> room{steer::Plane<vec2>{{0, 0}, {1, 0}},
                                          steer::Plane<vec2>{{0, 0}, {0, 1}}};
        for (int trial = -4; trial <= 4; ++trial) {
            CAPTURE(trial);
            const double angle = steer::pi<double> / 4 + 0.15 * trial;
            auto me = in.runner(3, 3);
            auto chaser = in.runner(3 + 5 * std::cos(angle), 3 + 5 * std::sin(angle));
            chaser.max_speed /= 2;
            for (int i = 0; i < in.steps(8); ++i) {
                const auto wish = steer::priority(steer::avoid_obstacles(me, room), steer::evade(me, chaser));
                steer::advance(chaser, steer::seek(chaser, me.position), in.dt);
                steer::advance(me, wish, in.dt);
                REQUIRE(in.apart(me.position, chaser.position) > 1);
                REQUIRE(!steer::nearest(room, me.position, me.radius));
            }
            CHECK(in.apart(me.position, vec2(0)) > 15);
        }
    });
}

TEST_CASE_TEMPLATE("followers overlap: ten keep apart behind a leader that stops, and rest", V, vec2,
                   glm::dvec3) {
    const support::Setting<V> in{1 / steer::Scalar<V>(30), 1};
    auto leader = in.runner(0, 0);
    leader.max_speed = 3;
    std::vector<steer::Vehicle<V>> pack;
    pack.reserve(10);
    for (int i = 0; i < 10; ++i) pack.push_back(in.runner(-3 - 0.7 * i, 2 * (i % 3) - 2, i % 2));
    for (int step = 0; step < in.steps(30); ++step) {
        const auto before = pack;
        for (std::size_t i = 0; i < pack.size(); ++i) {
            const auto& me = before[i];
            steer::advance(
                pack[i], steer::weighted(steer::follow_leader(me, leader), 2 * steer::separation(me, before)),
                in.dt);
            REQUIRE(in.apart(me.position, leader.position) >= 1);
            for (std::size_t j = 0; j < i; ++j) REQUIRE(in.apart(me.position, before[j].position) >= 1);
        }
        steer::advance(leader, steer::arrive(leader, in.at(30, 0)), in.dt);
    }
    for (const auto& me : pack) {
        CHECK(in.apart(me.velocity, V(0)) < 0.04);
        CHECK(in.apart(me.position, leader.position) < 6);
    }
}

TEST_CASE("grazes a wall's end: thin rays find it from any side") {
    const support::Setting<vec2> in{1.0F / 30, 1};
    for (int trial = 0; trial < 220; ++trial) {
        CAPTURE(trial);
        const int turn = trial / 20;
        const vec2 end = in.at(8, 0.1 * (trial % 20) - 1);
        const steer::Segment<vec2> wall{
            end, end + 6.0F * steer::from_angle<vec2>(0.05F + 0.3F * static_cast<float>(turn))};
        const auto thin_ray = [&](vec2 from, vec2 to) {
            return steer::cast(wall, steer::Sweep<vec2>{from, to});
        };
        auto me = in.runner(-4, 0);
        for (int i = 0; me.position.x < 16; ++i) {
            REQUIRE(i < in.steps(30));
            steer::advance(me, steer::priority(steer::avoid_walls(me, thin_ray), steer::arrive(me, {24, 0})),
                           in.dt);
            REQUIRE(steer::nearest(wall, me.position).distance >= me.radius);
        }
    }
}

TEST_CASE("thin rays lead through a door that is one and a half bodies wide") {
    const support::Setting<vec2> in{support::dt, 1};
    const steer::Obstacles<vec2> wall{steer::Box<vec2>{{5, 0.75F}, {6, 30}},
                                      steer::Box<vec2>{{5, -30}, {6, -0.75F}}};
    const auto thin_ray = [&](vec2 from, vec2 to) { return steer::cast(wall, {from, to}); };
    for (const double aside : {0.0, 0.5, 1.0}) {
        auto me = in.runner(-3, aside);
        for (int i = 0; i < in.steps(10); ++i) {
            steer::advance(me, steer::priority(steer::avoid_walls(me, thin_ray), steer::arrive(me, {14, 0})),
                           in.dt);
            REQUIRE(!steer::nearest(wall, me.position, me.radius));
        }
        CHECK(steer::has_arrived(me, {14, 0}));
    }
}

TEST_CASE("cannot rest by a wall: it rests on a goal inside the margin") {
    support::in_every_setting<vec2>([](const auto& in) {
        const vec2 tip = in.at(-0.6, 0);
        const steer::Obstacles<vec2> corner{steer::Plane<vec2>{tip, {0, 1}}, steer::Plane<vec2>{tip, {1, 0}}};
        const vec2 goal = in.at(0, 0.6);
        const auto rests = [&](const auto& wish_of) {
            for (const double angle : {0.1, 0.8, 1.5}) {
                auto me = in.runner(10 * std::cos(angle), 0.6 + 10 * std::sin(angle));
                for (int i = 0; i < in.steps(4); ++i) {
                    steer::advance(me, wish_of(me), in.dt);
                    REQUIRE(!steer::nearest(corner, me.position, me.radius));
                }
                if (!steer::has_arrived(me, goal) || me.velocity != vec2(0)) return false;
            }
            return true;
        };
        const auto go = [&](const auto& me) { return steer::arrive(me, goal); };
        CHECK(rests(
            [&](const auto& me) { return steer::priority(steer::avoid_obstacles(me, corner), go(me)); }));
        CHECK(rests([&](const auto& me) {
            return steer::priority(steer::avoid_obstacles(me, corner), [&] { return go(me); });
        }));
    });
}

TEST_CASE("only a stop on its clear way makes priority pass over a wish") {
    const steer::Steering<vec2> dodge{.velocity = {0, 1}, .strength = 1, .clear_way = {5, 0}};
    const auto stop_at = [](vec2 stop) {
        return steer::Steering<vec2>{.velocity = {1, 0}, .strength = 1, .stop = stop};
    };
    CHECK(steer::priority(dodge, stop_at({4, 0})).velocity == vec2(1, 0));
    CHECK(steer::priority(dodge, stop_at({6, 0})).velocity == vec2(0, 1));
    CHECK(steer::priority(dodge, stop_at({4, 1})).velocity == vec2(0, 1));
    CHECK(
        steer::priority(steer::weighted(dodge, steer::Steering<vec2>{{0, 1}, 1}), stop_at({4, 0})).velocity ==
        vec2(0, 1));

    CHECK(steer::priority(dodge, stop_at({6, 0})).clear_way == vec2(0));

    steer::Blender<vec2> blender;
    blender.add("dodge", [&](const auto&, float) { return dodge; });
    blender.add("go", [&](const auto&, float) { return stop_at({4, 0}); }, {.group = 1});
    std::vector<steer::Contribution<vec2>> report;
    CHECK(blender.blend(steer::Vehicle<vec2>{}, support::dt, report).velocity == vec2(1, 0));
    REQUIRE(report.size() == 2);
    CHECK(report[0].share == 0);
    CHECK(report[1].share == 1);
}
