// Soft agents.

#include "examples/support/worlds/crowd_run.hpp"
#include "tests/support/crowd_play.hpp"
#include "tests/support/horde_scene.hpp"

namespace crowd_soft {
namespace {

using namespace crowd_play;
using Agent = steer::CrowdAgent<vec2>;

Agent zombie(vec2 position, float radius = 0.3F, float mass = 1) {
    return {.vehicle = {.position = position,
                        .max_speed = 3,
                        .max_force = 20 * mass,
                        .mass = mass,
                        .radius = radius},
            .softness = 0.5F};
}

// In columns of `rows`, from a corner toward -x and +y.
Handles pack(Crowd& crowd, vec2 corner, int count, int rows, float spacing = 0.7F) {
    Handles agents;
    for (int i = 0; i < count; ++i)
        agents.push_back(crowd.add(zombie(corner + vec2(glm::ivec2(-(i / rows), i % rows)) * spacing)));
    return agents;
}

std::vector<steer::Vehicle<vec2>> bodies_of(const Crowd& crowd, const Handles& agents) {
    std::vector<steer::Vehicle<vec2>> bodies;
    for (const AgentHandle agent : agents) bodies.push_back(*crowd.find_vehicle(agent));
    return bodies;
}

float deepest_overlap(const Crowd& crowd, const Handles& agents) {
    const std::vector<float> depths = support::overlaps_of(bodies_of(crowd, agents));
    return *std::max_element(depths.begin(), depths.end());
}

}  // namespace

TEST_CASE("a horde keeps after a faster quarry smoothly, at any frame rate") {
    for (const double dt : {1.0 / 20, 1.0 / 60}) {
        sim::CrowdPlan plan = support::horde_plan(400);
        plan.dt = dt;
        plan.quarry->orbit = 16;
        sim::CrowdRun<vec2> run(plan);
        support::HordeRecord record;
        while (run.time() < 16) {
            const auto before = bodies_of(run.crowd, run.handles);
            run.step();
            if (run.time() > 8 && run.steps % 10 == 0)
                record.add(before, bodies_of(run.crowd, run.handles), where(run.crowd, run.quarry),
                           static_cast<float>(dt));
        }
        CAPTURE(dt);
        CHECK(record.is_good(0.5F));
    }
}

TEST_CASE("a lone soft agent arrives without overshoot, in any units") {
    for (const float unit : {1e-3F, 1.0F, 1e3F}) {
        Crowd crowd;
        const AgentHandle agent =
            crowd.add({.vehicle = {.max_speed = 3 * unit, .max_force = 6 * unit, .radius = 0.3F * unit},
                       .softness = 0.5F});
        crowd.set_goal(agent, {8 * unit, 0});
        play(crowd, 5, [&] { REQUIRE(where(crowd, agent).x < 8.01F * unit); });
        CHECK(crowd.status(agent) == CrowdStatus::arrived);
    }
}

TEST_CASE("a soft pack presses through a door and comes to rest, within its softness and off the walls") {
    Crowd crowd;
    crowd.obstacles.add(Box{{0, 0.8F}, {0.1F, 40}});
    crowd.obstacles.add(Box{{0, -40}, {0.1F, -0.8F}});
    const Handles agents = pack(crowd, {-2, -5}, 200, 15);
    for (const AgentHandle agent : agents) crowd.set_goal(agent, {10, 0});
    play(crowd, 45, [&] {
        REQUIRE(deepest_overlap(crowd, agents) < 0.5F);
        for (const AgentHandle agent : agents) {
            REQUIRE(steer::nearest(crowd.obstacles, where(crowd, agent))->distance > 0.299F);
            if (crowd.status(agent) == CrowdStatus::arrived)
                REQUIRE(glm::distance(where(crowd, agent), {10, 0}) < 7);
        }
    });
    CHECK(count_arrived(crowd, agents) == 200);
    CHECK(is_at_rest(crowd));
}

TEST_CASE("soft agents who meet head on get past, in the open and in a passage for one") {
    for (const float half_width : {9.0F, 0.35F}) {
        Crowd crowd;
        crowd.obstacles.add(Box{{-2, half_width}, {2, 30}});
        crowd.obstacles.add(Box{{-2, -30}, {2, -half_width}});
        const Handles agents{crowd.add(zombie({-4, 0})), crowd.add(zombie({4, 0}))};
        for (const AgentHandle agent : agents) crowd.set_goal(agent, -where(crowd, agent) * 1.5F);
        play(crowd, half_width > 1 ? 5 : 60);
        CAPTURE(half_width);
        CHECK(count_arrived(crowd, agents) == 2);
    }
}

TEST_CASE("soft agents on one spot spread out") {
    Crowd crowd;
    const Handles agents = pack(crowd, {3, 3}, 30, 1, 0);
    play(crowd, 10);
    CHECK(deepest_overlap(crowd, agents) < 0.5F);
}

TEST_CASE("a brute plows through small fry by its mass") {
    const auto distance_gone = [](float mass) {
        Crowd crowd;
        const Handles fry = pack(crowd, {12, -4}, 300, 15, 0.55F);
        const AgentHandle brute = crowd.add(zombie({-1, 0}, 0.9F, mass));
        crowd.set_goal(brute, {30, 0});
        play(crowd, 5);
        return where(crowd, brute).x + 1;
    };
    CHECK(distance_gone(40) > 3 * 5 / 2.0F);
    CHECK(distance_gone(1) < distance_gone(40) / 2);
}

TEST_CASE("a soft stream sweeps light hard agents along without an overlap, and parts for one who holds") {
    Crowd crowd;
    const Handles hard = block(crowd, {2, -2}, 8, 4);
    const AgentHandle rock = crowd.add({{.position = {-3, 0.2F}}});
    crowd.hold_position(rock);
    const Handles soft = pack(crowd, {-6, -3}, 150, 10);
    for (const AgentHandle agent : soft) crowd.set_goal(agent, where(crowd, agent) + vec2(60, 0));
    float farthest = 0;
    play(crowd, 8, [&] {
        REQUIRE(deepest_overlap(crowd, hard) < 0.002F);
        farthest = std::max(farthest, where(crowd, hard[1]).x - 2);
        for (const AgentHandle agent : soft)
            REQUIRE(glm::distance(where(crowd, agent), {-3, 0.2F}) > 0.5F + 0.15F);
    });
    CHECK(farthest > 1);
    CHECK(where(crowd, rock) == vec2(-3, 0.2F));
}

TEST_CASE("soft agents on other layers or floors pass through each other") {
    Crowd crowd;
    Agent ghost = zombie({0, 0.1F});
    ghost.layers = ghost.mask = 2;
    Agent bat = zombie({0, -0.1F});
    bat.elevation = 5;
    Agent walker = zombie({-3, 0});
    walker.mask = 1;
    for (const Agent& agent : {ghost, bat}) crowd.add(agent);
    const AgentHandle handle = crowd.add(walker);
    crowd.set_goal(handle, {3, 0});
    play(crowd, 3, [&] { REQUIRE(where(crowd, handle).y == 0); });
    CHECK((crowd.vehicle(0).position == vec2(0, 0.1F) && crowd.vehicle(1).position == vec2(0, -0.1F)));
}

TEST_CASE("a hit throws a soft agent by its braking distance, and never through a wall") {
    Crowd crowd;
    crowd.obstacles.add(steer::Segment<vec2>{{5, 3}, {5, 9}});
    const AgentHandle free = crowd.add(zombie({0, 0}));
    const AgentHandle stopped = crowd.add(zombie({0, 6}));
    crowd.push(free, {20, 0});
    crowd.push(stopped, {300, 0});
    play(crowd, 3);
    CHECK(where(crowd, free).x == doctest::Approx(20.0 * 20 / (2 * 20)).epsilon(0.05));
    CHECK(where(crowd, stopped).x < 4.701F);
    CHECK(crowd.limits(stopped).planes.empty());
}

TEST_CASE("a soft agent that does not sidestep turns before it goes") {
    Crowd crowd;
    Agent slow = zombie({0, 0});
    slow.sidesteps = false;
    slow.vehicle.max_turn_rate = 2;
    const AgentHandle agent = crowd.add(slow);
    crowd.set_goal(agent, {-5, 1});
    play(crowd, 6, [&] {
        const auto& body = *crowd.find_vehicle(agent);
        REQUIRE(std::abs(steer::wedge(body.facing, body.velocity)) < 0.05F);
    });
    CHECK(crowd.status(agent) == CrowdStatus::arrived);
}

TEST_CASE("a solver takes soft agents, and a crowd refuses a softness that is no share") {
    std::vector<Agent> agents{zombie({0, 0}), zombie({0.2F, 0})};
    std::vector<steer::CrowdMemory<vec2>> memories(2);
    const std::vector wishes(2, steer::Steering<vec2>{.strength = 1});
    std::vector<vec2> velocities(2);
    steer::CrowdSolver<vec2>().solve({agents, wishes, memories, velocities}, step_time);
    CHECK((velocities[0].x < 0 && velocities[1].x > 0));
    for (const float softness : {-0.1F, 1.5F, NAN}) CHECK_FALSE(Crowd().add({.softness = softness}));
}

}  // namespace crowd_soft
