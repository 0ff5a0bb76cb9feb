// A crowd among a game's own entities, and among obstacles that move.

#include <vector>

#include <steer/behaviors/flocking.hpp>
#include <steer/groups/crowd.hpp>

#include "tests/support/common.hpp"
#include "tests/support/orc.hpp"

TEST_CASE("a crowd's agents serve as neighbors") {
    using V = glm::vec2;
    steer::Crowd<V> crowd;
    crowd.add({.vehicle = {.position = {0, 0}}});
    crowd.add({.vehicle = {.position = {0, 0}}});
    const V push = steer::separation(crowd.vehicle(0), crowd.agents()).velocity;
    CHECK(glm::length(push) == doctest::Approx(2));
    CHECK(steer::separation(crowd.agents()[1], crowd.agents()).velocity == -push);
    CHECK(steer::separation(crowd.vehicle(1), crowd).velocity == -push);
}

TEST_CASE("a solver steps a game's own entities past each other") {
    using V = glm::vec2;
    std::vector<support::Orc> orcs{{.x = -4, .tag = 0}, {.x = 4, .tag = 1}};
    std::vector<steer::CrowdMemory<V>> memories(2);
    const auto goal_of = [](const support::Orc& orc) { return V(orc.tag == 0 ? 4 : -4, 0); };
    const auto wish_of = [&](const support::Orc& orc) { return steer::arrive(orc, goal_of(orc)); };
    const auto memory_of = [&](const support::Orc& orc) -> auto& {
        return memories[static_cast<std::size_t>(orc.tag)];
    };
    steer::CrowdSolver<V> solver;
    for (int step = 0; step < 6 * 60; ++step) {
        REQUIRE(solver.step(orcs, wish_of, memory_of, support::dt));
        REQUIRE(support::apart(body_of(orcs[0]).position, body_of(orcs[1]).position) > 0.999);
    }
    for (const support::Orc& orc : orcs) CHECK(steer::has_arrived(orc, goal_of(orc)));
}

TEST_CASE("a crowd makes way for a cart, even a faster one, on open ground and on tiles") {
    using V = glm::vec2;
    for (const float speed : {1.5F, 4.0F}) {
        for (const bool has_tiles : {false, true}) {
            CAPTURE(speed);
            CAPTURE(has_tiles);
            steer::Crowd<V> crowd;
            if (has_tiles) crowd.mesh.update(steer::TileGrid(4, 4), {20, {-40, -40}});
            crowd.obstacles.set_velocity(
                crowd.obstacles.add(steer::OrientedBox<V>{{-4 - 3 * speed, 0.2F}, {2, 1}}), {speed, 0});
            std::vector<V> places;
            for (int i = 0; i < 15; ++i) {
                const int column = i / 5;
                places.emplace_back(2 * column, 2 * (i % 5) - 4);
                crowd.add({.vehicle = {.position = places.back()}});
            }
            for (int step = 0; step < 16 * 20; ++step) {
                crowd.step(0.05F);
                if (steer::bounds(crowd.obstacles.shapes()[0]).min.x < 20) crowd.obstacles.step(0.05F);
                for (const auto& agent : crowd.agents())
                    REQUIRE(!steer::nearest(crowd.obstacles, agent.vehicle.position, 0.499F));
            }
            for (std::size_t i = 0; i < places.size(); ++i)
                CHECK(support::apart(crowd.vehicle(i).position, places[i]) < 0.1);
        }
    }
}

TEST_CASE("an agent that is moved without a velocity is at rest") {
    steer::Crowd<glm::vec2> crowd;
    crowd.move(crowd.add({.vehicle = {.velocity = {1, 0}}}), {2, 2});
    CHECK(crowd.vehicle(0).velocity == glm::vec2(0));
}

TEST_CASE("an agent that holds its position is paused, and not the reverse") {
    steer::Crowd<glm::vec2> crowd;
    const steer::AgentHandle agent = crowd.add({});
    CHECK_FALSE(crowd.is_paused(agent));
    crowd.pause(agent);
    CHECK((crowd.is_paused(agent) && !crowd.is_holding(agent)));
    crowd.hold_position(agent);
    CHECK((crowd.is_paused(agent) && crowd.is_holding(agent)));
    crowd.resume(agent);
    CHECK_FALSE((crowd.is_paused(agent) || crowd.is_holding(agent)));
}
