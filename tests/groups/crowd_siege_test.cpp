// Attacking where walls, closed ground and guards are in the way.

#include "tests/support/crowd_play.hpp"

namespace crowd_siege {

using namespace crowd_play;
using steer::CrowdEventKind;

std::ptrdiff_t count_in_range(const Crowd& crowd, const Handles& agents) {
    return std::count_if(agents.begin(), agents.end(),
                         [&](AgentHandle agent) { return crowd.is_in_range(agent); });
}

TEST_CASE("fault: a shooter walks around what it could shoot over") {
    for (const bool is_river : {false, true}) {
        CAPTURE(is_river);
        Crowd crowd;
        const Box barrier{{0, -30}, {1, 30}};
        crowd.mesh.set_area_cost(1, steer::unlimited<float>);
        is_river ? void(crowd.mesh.add_area(barrier, 1)) : void(crowd.obstacles.add(barrier));
        const AgentHandle target = crowd.add({{.position = {4, 0}}});
        const Handles guns = block(crowd, {-14, -2.6F}, 5, 5);
        for (const AgentHandle gun : guns) crowd.approach_agent(gun, target, 8, {.needs_sight = is_river});
        CHECK(time_to_arrive(crowd, guns, 60) < 8);  // about 9.5 to walk, at a speed of 2
        for (const AgentHandle gun : guns) CHECK(where(crowd, gun).x < -4);
    }
}

TEST_CASE("fault: guards before a building keep an attacker from its free sides") {
    for (const int guards : {2, 5, 7}) {
        CAPTURE(guards);
        Crowd crowd;
        const steer::ObstacleHandle house = crowd.obstacles.add(Box{{0, -3}, {6, 3}});
        for (int i = 0; i < guards; ++i)
            crowd.hold_position(
                crowd.add({{.position = {-0.6F, 0.525F * static_cast<float>(2 * i - guards + 1)}}}));
        const AgentHandle knight = crowd.add({{.position = {-14, 0.2F}}});
        crowd.approach_obstacle(knight, house, 0.3F);
        CHECK(time_to_arrive(crowd, {knight}, 60) < 12);  // at most 16 to walk
    }
}

TEST_CASE("fault: bodyguards keep an attacker from the back of their charge") {
    for (const float radius : {0.5F, 2.0F}) {
        CAPTURE(radius);
        Crowd crowd;
        const AgentHandle king = crowd.add({{.radius = radius}});
        crowd.hold_position(king);
        for (const float place : {-1.0F, 0.0F, 1.0F}) {
            const float angle = place * 1.12F / (radius + 0.6F);
            crowd.hold_position(
                crowd.add({{.position = (radius + 0.6F) * vec2(-std::cos(angle), std::sin(angle))}}));
        }
        const AgentHandle knight = crowd.add({{.position = {-14, 0.2F}}});
        crowd.approach_agent(knight, king, 0.3F);
        CHECK(time_to_arrive(crowd, {knight}, 60) < 15);
    }
}

TEST_CASE("fault: attackers who had to go around a building all make for one corner") {
    Crowd crowd;
    const steer::ObstacleHandle keep = crowd.obstacles.add(Box{{0, -10}, {4, 10}});
    crowd.obstacles.add(Box{{-3, -12}, {2, 12}});
    const Handles knights = block(crowd, {-12, -2}, 16, 4);
    for (const AgentHandle knight : knights) crowd.approach_obstacle(knight, keep, 0.3F);
    play(crowd, 90);
    CHECK(count_in_range(crowd, knights) >= 12);
}

TEST_CASE("fault: chasers are blocked while they keep pace with their target") {
    Crowd crowd;
    const AgentHandle target = crowd.add({{.max_speed = 1}});
    crowd.set_goal(target, {400, 0});
    const Handles chasers = block(crowd, {-8, -1}, 5, 3);
    for (const AgentHandle chaser : chasers) crowd.approach_agent(chaser, target, 0.3F);
    play(crowd, 60, [&] {
        for (const AgentHandle chaser : chasers) REQUIRE(crowd.status(chaser) != CrowdStatus::blocked);
    });
}

TEST_CASE("fault: a target that trembles at the edge of the range gives one cue after another") {
    Crowd crowd;
    const AgentHandle tower = crowd.add({{.max_speed = 0}});
    const AgentHandle target = crowd.add({.vehicle = {.position = {6, 0}}, .scripted = true});
    crowd.approach_agent(tower, target, 5);
    const auto cues_at = [&](float x) {
        crowd.move(target, {x, 0});
        crowd.step(step_time);
        return has_event(crowd, tower, CrowdEventKind::in_range);
    };
    CHECK(cues_at(6));
    for (const float x : {6.002F, 5.998F, 6.002F, 5.998F}) CHECK(!cues_at(x));
    CHECK(cues_at(5.98F));
}

TEST_CASE("fault: an archer keeps a view that only just passes a corner") {
    Crowd crowd;
    const AgentHandle archer = crowd.add({{.position = {-4, 0}}});
    const AgentHandle target = crowd.add({.vehicle = {.position = {4, 0}}, .scripted = true});
    crowd.obstacles.add(Box{{0, -9}, {1, 0}});
    crowd.approach_agent(archer, target, 10);
    int cues = 0;
    for (int step = 0; step < 600; ++step) {
        crowd.move(target, {4, step % 8 != 0 ? 0.05F : -0.05F});
        crowd.step(step_time);
        cues += has_event(crowd, archer, CrowdEventKind::in_range) ? 1 : 0;
    }
    CHECK(cues <= 5);
    CHECK(crowd.status(archer) == CrowdStatus::arrived);
}

}  // namespace crowd_siege
