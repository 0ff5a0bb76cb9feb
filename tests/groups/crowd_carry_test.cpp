// What a game may do while an agent is on a link.

#include <steer/groups/squad.hpp>

#include "tests/support/crowd_play.hpp"

namespace crowd_carry {

using namespace crowd_play;

// A wall from x = 4 to 5, and a link across it.
Crowd walled(const steer::LinkOptions<float>& options, float half_length = 1.5F) {
    Crowd crowd;
    crowd.obstacles.add(Box{{4, -999}, {5, 999}});
    crowd.mesh.add_link({4.5F - half_length, 0}, {4.5F + half_length, 0}, options);
    return crowd;
}

TEST_CASE("fault: a game that wants more room on a landing than the crowd clears waits forever") {
    for (const float width : {0.0F, 3.0F}) {
        for (const float radius : {0.2F, 0.35F, 0.5F}) {
            CAPTURE(width);
            CAPTURE(radius);
            Crowd crowd = walled({.width = width});
            crowd.add({{.position = {6, 0}, .radius = radius}});
            Handles agents;
            for (const float side : {-1.0F, 1.0F}) {
                for (const float y : {0.0F, 1.5F, 3.0F, 4.5F}) {
                    agents.push_back(crowd.add({{.position = {4.5F + 6 * side, y}, .radius = radius}}));
                    crowd.set_goal(agents.back(), {4.5F - 12 * side, y});
                }
            }
            CHECK(time_to_arrive(crowd, agents, 120, [&] { finish_links(crowd); }) < 90);
        }
    }
}

TEST_CASE("fault: an agent that is changed in the air jumps, or is stranded") {
    for (const float speed : {0.0F, 1.0F, 2.0F}) {
        CAPTURE(speed);
        Crowd crowd = walled({.motion = steer::LinkMotion::arc}, 5);
        const AgentHandle agent = send(crowd, {-2, 0}, {14, 0});
        int step = 0;
        vec2 before = where(crowd, agent);
        CHECK(time_to_arrive(crowd, {agent}, 60, [&] {
                  steer::CrowdAgent<vec2> changed = *crowd.find_agent(agent);
                  REQUIRE(glm::distance(before, where(crowd, agent)) <=
                          1.01F * changed.vehicle.max_speed * step_time);
                  before = where(crowd, agent);
                  ++step;
                  changed.vehicle.max_speed = step >= 60 && step < 240 ? speed : 2;
                  changed.scripted = speed == 2 && step == 60;
                  crowd.set(agent, changed);
              }) < 17);
    }
}

TEST_CASE("fault: an agent that a controller holds back on a link jumps at its end") {
    Crowd crowd = walled({.motion = steer::LinkMotion::line}, 9);
    const AgentHandle agent = send(crowd, {-8, 0}, {20, 0});
    vec2 body = where(crowd, agent);
    CHECK(time_to_arrive(crowd, {agent}, 60, [&] {
              REQUIRE(glm::distance(body, where(crowd, agent)) <= 1.01F * 2 * step_time);
              body = glm::mix(body, where(crowd, agent), 0.9F);
              crowd.move(agent, body);
          }) < 20);
}

TEST_CASE("fault: a squad splits at a link that one member is too large for") {
    Crowd crowd = walled({.one_way = true, .max_radius = 0.6F, .motion = steer::LinkMotion::line});
    crowd.mesh.update(steer::TileGrid(40, 40), {.cell_size = 2, .origin = {-40, -40}});
    steer::Squad<vec2> squad;
    for (const AgentHandle member : block(crowd, {-12, -2}, 15, 4)) squad.add(member);
    squad.add(crowd.add({{.position = {-8, 0}, .radius = 1}}));
    squad.set_goal({20, 8});
    play(crowd, 60, [&] { squad.step(crowd, step_time); });
    for (const auto& member : crowd.agents()) CHECK(member.vehicle.position.x < 4);
    CHECK(is_at_rest(crowd));
}

TEST_CASE("fault: members are blocked while their squad goes around a link that they could take") {
    Crowd crowd = walled({.max_radius = 0.6F, .motion = steer::LinkMotion::line});
    steer::Squad<vec2> squad;
    const Handles members{crowd.add({{.position = {-8, 0}}}),
                          crowd.add({{.position = {-8, 3}, .radius = 1}})};
    for (const AgentHandle member : members) squad.add(member);
    squad.set_goal({20, 8});
    play(crowd, 30, [&] {
        squad.step(crowd, step_time);
        REQUIRE(crowd.status(members[0]) != CrowdStatus::blocked);
    });
    CHECK(std::abs(where(crowd, members[0]).y) > 20);
}

}  // namespace crowd_carry
