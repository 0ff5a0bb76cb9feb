// Agents that are left out of steps: those who rest, who sleep, and who are stepped less often.

#include "tests/support/crowd_play.hpp"

namespace crowd_rest {

using namespace crowd_play;

namespace {

// Takes a step, and counts the items that it hands to a parallel-for.
std::size_t count_work(Crowd& crowd) {
    std::size_t work = 0;
    crowd.step(step_time, [&](std::size_t count, steer::Work each) {
        work += count;
        each(0, count);
    });
    return work;
}

}  // namespace

TEST_CASE("a resting crowd has no work in a step, and still makes way") {
    Crowd crowd;
    build_wall(crowd, {4}, 3);
    const Handles idlers = block(crowd, {-6, 0}, 64, 8);
    CHECK(count_work(crowd) >= 64);
    play(crowd, 5);
    CHECK(count_work(crowd) == 0);
    CHECK((!crowd.has_room(vec2(-6, 0), 0.1F) && count_arrived(crowd, idlers) == 64));

    const AgentHandle runner = send(crowd, {-30, 4}, {5, 4});
    float overlap = 0;
    CHECK(time_to_arrive(crowd, {runner}, 60, [&] { overlap = std::max(overlap, deepest_overlap(crowd)); }) <
          35);
    play(crowd, 20);
    CHECK((overlap < 0.002F && count_work(crowd) == 0 && count_arrived(crowd, idlers) == 64));

    crowd.obstacles.add(steer::Circle<vec2>{where(crowd, idlers[0]) + vec2(0.3F, -0.3F), 0.3F});
    play(crowd, 3);
    CHECK(steer::nearest(crowd.obstacles, where(crowd, idlers[0]))->distance > 0.495F);
    crowd.set_goal(idlers[7], {-4, 20});
    crowd.step(step_time);
    CHECK(time_to_arrive(crowd, {idlers[7]}, 20) < 10);
    CHECK(glm::distance(where(crowd, idlers[7]), vec2(-4, 20)) < 0.1F);
}

TEST_CASE("a sleeper keeps its place and its order, and wakes for one who comes near") {
    Crowd crowd;
    const AgentHandle sleeper = send(crowd, {0, 0}, {40, 0});
    play(crowd, 1);
    REQUIRE((crowd.set_step_interval(sleeper, 0) && crowd.step_interval(sleeper) == 0U));
    const steer::Vehicle<vec2> before = *crowd.find_vehicle(sleeper);
    play(crowd, 5);
    CHECK((where(crowd, sleeper) == before.position &&
           crowd.find_vehicle(sleeper)->velocity == before.velocity));

    const AgentHandle walker = send(crowd, {20, 0}, {-20, 0});
    float overlap = 0;
    CHECK(time_to_arrive(crowd, {walker}, 30, [&] { overlap = std::max(overlap, deepest_overlap(crowd)); }) <
          23);
    CHECK((overlap < 0.002F && where(crowd, sleeper).x < 20));
    crowd.set_step_interval(sleeper, 1);
    CHECK(time_to_arrive(crowd, {sleeper}, 30) < 22);
    CHECK_FALSE(
        (crowd.set_step_interval(sleeper, 256) || crowd.set_step_interval({}, 1) || crowd.step_interval({})));
}

TEST_CASE("a wall pushes a sleeper as it would any other") {
    Crowd crowd;
    const AgentHandle sleeper = crowd.add({});
    crowd.set_step_interval(sleeper, 0);
    Box wall{{-5, -30}, {-4, 30}};
    const steer::ObstacleHandle handle = crowd.obstacles.add(wall);
    play(crowd, 8, [&] {
        REQUIRE(where(crowd, sleeper).x - wall.max.x > 0.495F);
        crowd.obstacles.move(handle, wall = {wall.min + vec2(step_time, 0), wall.max + vec2(step_time, 0)});
    });
}

TEST_CASE("an agent loses no time while its step interval keeps changing") {
    for (const auto& [first, second] : {std::array{4U, 5U}, {1U, 4U}, {16U, 8U}}) {
        Crowd crowd;
        const AgentHandle agent = send(crowd, {0, 0}, {100, 0});
        for (int step = 0; step < 600; ++step) {
            crowd.set_step_interval(agent, first);
            if (step % 3 != 0) crowd.set_step_interval(agent, second);
            crowd.step(step_time);
        }
        CHECK(std::abs(where(crowd, agent).x / (20 * crowd.find_vehicle(agent)->max_speed) - 1) < 0.04F);
    }
}

TEST_CASE("agents that are stepped less often keep their speed, and touch nothing") {
    for (const unsigned most : {1U, 4U, 12U}) {
        CAPTURE(most);
        Crowd crowd;
        build_wall(crowd, {0}, 6);
        Handles agents = block(crowd, {-12, -3}, 20, 5);
        for (const AgentHandle agent : block(crowd, {16, -3}, 20, 5)) agents.push_back(agent);
        for (const AgentHandle agent : agents) {
            crowd.set_goal(agent, where(crowd, agent) * vec2(-1, 1));
            crowd.set_step_interval(agent, 1 + agent.slot % most);
        }
        const AgentHandle loner = send(crowd, {-90, 50}, {-10, 50});
        crowd.set_step_interval(loner, most);
        int moves = 0;
        float worst = 0;
        vec2 last = where(crowd, loner);
        play(crowd, 20, [&] {
            moves += std::exchange(last, where(crowd, loner)) != where(crowd, loner) ? 1 : 0;
            worst = std::max(worst, deepest_overlap(crowd));
            for (const auto& agent : crowd.agents())
                worst = std::max(
                    worst, 1 - steer::nearest(crowd.obstacles, agent.vehicle.position)->distance / 0.5F);
        });
        CHECK(moves == doctest::Approx(600.0 / most).epsilon(0.03));
        CHECK(std::abs((where(crowd, loner).x + 90) / (20 * crowd.find_vehicle(loner)->max_speed) - 1) <
              0.04F);
        CHECK(worst < 0.002F);
        CHECK(time_to_arrive(crowd, agents, 60) < 30);
    }
}

}  // namespace crowd_rest
