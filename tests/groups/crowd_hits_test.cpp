// Bodies that get hit, and speed above the limit.

#include <steer/agent/forward_motion.hpp>
#include <steer/agent/thrust_motion.hpp>

#include "tests/support/vehicle_play.hpp"

namespace crowd_hits {

using namespace vehicle_play;

TEST_CASE("fault: speed above the limit snaps down") {
    SUBCASE("after a hit") {
        Crowd crowd;
        steer::Vehicle<vec2> alone{.max_speed = 2.5F, .max_force = 40, .mass = 2};
        const AgentHandle agent = crowd.add({alone});
        REQUIRE(crowd.push(agent, {30, 0}));
        steer::apply_impulse(alone, {30, 0});
        play(crowd, 2, [&] { steer::advance(alone, {.strength = 1}, step_time); });
        CHECK(where(crowd, agent).x == doctest::Approx(15.0 * 15 / 40).epsilon(0.05));
        CHECK(alone.position.x == doctest::Approx(15.0 * 15 / 40).epsilon(0.05));
    }
    SUBCASE("after the top speed is lowered") {
        for (Agent agent : {Agent{{.max_speed = 6, .max_force = 8}}, tank({0, 0})}) {
            Crowd crowd;
            const AgentHandle handle = send(crowd, agent, {100, 0});
            play(crowd, 3);
            agent = crowd.agents()[0];
            agent.vehicle.max_speed = 1.5F;
            crowd.set(handle, agent);
            float speed = 6;
            play(crowd, 2, [&] {
                const float before = std::exchange(speed, glm::length(crowd.vehicle(0).velocity));
                REQUIRE(before - speed <= agent.vehicle.max_force * step_time * 1.01F);
            });
            CHECK(speed == doctest::Approx(1.5).epsilon(0.01));
        }
    }
}

TEST_CASE("a thrown body slides along a wall, and never passes it") {
    for (const Agent& agent : {Agent{}, Agent{{.max_speed = 0}}, tank({0, 0})}) {
        for (const float speed : {15.0F, 300.0F}) {
            Crowd crowd;
            crowd.obstacles.add(steer::Segment<vec2>{{5, -1e4F}, {5, 1e4F}});
            const AgentHandle handle = crowd.add(agent);
            crowd.push(handle, vec2(0.8F, 0.6F) * speed);
            play(crowd, 2, [&] {
                REQUIRE(support::gap_to<vec2>(crowd.agents()[0], crowd.obstacles.shapes()[0]) > -0.002F);
            });
            CHECK(where(crowd, handle).y > 4.5F);
        }
    }
}

TEST_CASE("a thrown body shoves others by its mass, and is stopped by one that holds") {
    for (const bool holds : {false, true}) {
        Crowd crowd;
        const AgentHandle brute = crowd.add({{.max_force = 100, .mass = 10}});
        const AgentHandle other = crowd.add({{.position = {1.5F, 0}}});
        if (holds) crowd.hold_position(other);
        crowd.push(brute, {150, 0});
        play(crowd, 3, [&] { REQUIRE(deepest_overlap(crowd) < 0.002F); });
        CHECK((holds ? where(crowd, other).x == 1.5F : where(crowd, other).x > 6));
    }
}

TEST_CASE("a body that moves forward only, or by thrust, is thrown as far as its brakes allow") {
    steer::Vehicle<vec2> runner{.max_speed = 2.5F, .max_force = 20};
    steer::apply_impulse(runner, {-15, 0});
    for (int step = 0; step < 60; ++step) steer::advance_forward(runner, {.strength = 1}, step_time);
    CHECK(runner.position.x == doctest::Approx(-15.0 * 15 / 40).epsilon(0.05));

    steer::Vehicle<vec2> ship{.max_speed = 2.5F, .max_force = 20};
    steer::apply_impulse(ship, {0, 15});
    steer::advance_by_thrust(ship, {}, step_time);
    CHECK(ship.velocity.y == doctest::Approx(15 - 20.0 / 30));
}

TEST_CASE("fault: a thrown body runs into one that holds its position, if it is aimed a little beside") {
    for (int i = 0; i < 20; ++i) {
        Crowd crowd;
        crowd.hold_position(crowd.add({{.position = {3, 0.05F * static_cast<float>(i)}}}));
        crowd.push(crowd.add({}), {12, 0});
        play(crowd, 2, [&] { REQUIRE(deepest_overlap(crowd) < 0.005F); });
    }
}

TEST_CASE("fault: one who does not sidestep walks on sideways after a hit") {
    Crowd crowd;
    const AgentHandle guard =
        send(crowd, Agent{.vehicle = {.max_turn_rate = 4}, .sidesteps = false}, {0, 50});
    crowd.push(guard, {0, 6});
    play(crowd, 3);
    CHECK(glm::dot(crowd.vehicle(0).facing, crowd.vehicle(0).velocity) > 1.9F);
}

TEST_CASE("fault: a hit wedges a vehicle in a corner for good") {
    const vec2 facing = steer::from_angle<vec2>(-0.7F);
    for (const Agent& agent : {tank({0, 0}, facing), car({0, 0}, facing), boat({0, 0}, {0.7F, 0.7F})}) {
        Crowd crowd;
        crowd.obstacles = {Box{{12, -100}, {14, 14}}, Box{{-100, 12}, {14, 14}}};
        const AgentHandle handle = crowd.add(agent);
        crowd.push(handle, {15, 15});
        play(crowd, 6);
        crowd.set_goal(handle, {-20, -20});
        time_to_arrive(crowd, {handle}, 60);
        CHECK(crowd.status(handle) == steer::CrowdStatus::arrived);
    }
}

}  // namespace crowd_hits
