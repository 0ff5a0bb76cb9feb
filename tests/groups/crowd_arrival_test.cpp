// An agent that has `arrived` is as near as it can be now, and one that can get nearer does.

#include <steer/groups/squad.hpp>

#include "tests/support/crowd_play.hpp"

namespace crowd_arrival {

using namespace crowd_play;

TEST_CASE("fault: those who waited at a shut gate report that they have arrived outside it") {
    for (const int count : {2, 5, 20}) {
        CAPTURE(count);
        Crowd crowd;
        for (const Box& wall : {Box{{0, 1.5F}, {0.5F, 15}}, Box{{0, -15}, {0.5F, -1.5F}},
                                Box{{0, 15}, {20, 16}}, Box{{0, -16}, {20, -15}}, Box{{20, -16}, {21, 16}}})
            crowd.obstacles.add(wall);
        const steer::ObstacleHandle gate = crowd.obstacles.add(Box{{0, -1.5F}, {0.5F, 1.5F}});
        const Handles agents = block(crowd, {-5, -2}, count, 4);
        for (const AgentHandle agent : agents) crowd.set_goal(agent, {10, 0});
        play(crowd, 12, [&] { REQUIRE(count_arrived(crowd, agents) == 0); });
        crowd.obstacles.remove(gate);
        const float time = time_to_arrive(crowd, agents, 60, [&] {
            for (const AgentHandle agent : agents)
                REQUIRE((crowd.status(agent) != CrowdStatus::arrived || where(crowd, agent).x > 5));
        });
        CHECK(time < 40);
    }
}

TEST_CASE("fault: nobody fills the gap that is left in a pack") {
    Crowd crowd;
    const AgentHandle player = crowd.add({.scripted = true});
    Handles horde;
    for (int y = -11; y <= 11; ++y) {
        for (int x = -11; x <= 11; ++x) {
            if (horde.size() < 400 && x * x + y * y > 9)
                horde.push_back(crowd.add({{.position = vec2(x, y) * 1.3F}}));
        }
    }
    const auto chase = [&] {
        for (const AgentHandle agent : horde) crowd.set_goal(agent, where(crowd, player));
    };
    play(crowd, 10, chase);
    int kills = 0;
    for (int turn = 0; turn < 299; ++turn) {
        play(crowd, 0.09F, chase);
        const auto is_near = [&](AgentHandle agent) { return glm::length(where(crowd, agent)) < 1.5F; };
        const auto victim = std::find_if(horde.begin(), horde.end(), is_near);
        if (victim == horde.end()) continue;
        crowd.remove(*victim);
        horde.erase(victim);
        ++kills;
    }
    CHECK(kills >= 120);
}

TEST_CASE("fault: an agent is stuck behind those who will not make way for it") {
    const auto add_idler = [](Crowd& crowd, vec2 position, bool ignores) {
        return crowd.add({.vehicle = {.position = position},
                          .priority = static_cast<std::int16_t>(ignores ? 0 : 1),
                          .mask = ignores ? 2U : 1U});
    };
    for (const bool ignores : {false, true}) {
        CAPTURE(ignores);
        Crowd crowd;
        float limit = 15;
        SUBCASE("in the nearer of two doors") {
            build_wall(crowd, {0, 8}, 1.4F);
            add_idler(crowd, {0, 0}, ignores);
            limit = 20;
        }
        SUBCASE("close to a wall") {
            crowd.obstacles.add(Box{{-20, -2}, {20, -0.6F}});
            add_idler(crowd, {0, 0.3F}, ignores);
        }
        SUBCASE("two side by side") {
            for (const float y : {-0.6F, 0.6F}) add_idler(crowd, {0, y}, ignores);
        }
        SUBCASE("a line of thirty") {
            for (int i = 0; i < 30; ++i)
                add_idler(crowd, {0, 1.2F * (static_cast<float>(i) - 14.5F)}, ignores);
            limit = 30;
        }
        const float time = time_to_arrive(crowd, {send(crowd, {-6, 0}, {6, 0})}, 60);
        CHECK(time < limit);
    }
}

TEST_CASE("one who has stopped a lower priority still makes way for a higher one") {
    Crowd crowd;
    build_wall(crowd, {0}, 1.4F);
    crowd.add({.priority = 1});
    const AgentHandle peasant = send(crowd, {-6, 0}, {6, 0});
    play(crowd, 10);
    crowd.remove(peasant);
    const AgentHandle king = crowd.add({.vehicle = {.position = {-6, 0}}, .priority = 2});
    crowd.set_goal(king, {6, 0});
    CHECK(time_to_arrive(crowd, {king}, 30) < 12);
}

TEST_CASE("an agent goes around an equal who is too slow to make way") {
    Crowd crowd;
    build_wall(crowd, {0, 8}, 1.2F);
    crowd.add({{.max_speed = 0.001F}});
    CHECK(time_to_arrive(crowd, {send(crowd, {-6, 0}, {6, 0})}, 60) < 25);
}

TEST_CASE("fault: few get to a goal that a big body stands on") {
    Crowd crowd;
    crowd.add({.vehicle = {.radius = 2}, .scripted = true});
    const Handles agents = block(crowd, {-8, -3}, 30, 6);
    for (const AgentHandle agent : agents) crowd.set_goal(agent, {0, 0});
    const float time = time_to_arrive(crowd, agents, 60);
    const auto near = std::count_if(agents.begin(), agents.end(), [&](AgentHandle agent) {
        return glm::length(where(crowd, agent)) < 2.8F;
    });
    CHECK(time < 40);
    CHECK(near >= 11);
}

TEST_CASE("a group passes a queued goal within the disc that it would fill, however sluggish it is") {
    for (const auto& kind :
         {std::pair(1, 10.0F), std::pair(1, 0.5F), std::pair(12, 10.0F), std::pair(12, 1.0F)}) {
        const int count = kind.first;
        const float force = kind.second;
        CAPTURE(count);
        CAPTURE(force);
        Crowd crowd;
        Handles agents;
        for (int i = 0; i < count; ++i) {
            agents.push_back(
                crowd.add({{.position = vec2(-(i / 3), i % 3) * 1.5F, .max_speed = 4, .max_force = force}}));
            crowd.set_goal(agents.back(), {30, 0});
            crowd.queue_goal(agents.back(), {30, 30});
        }
        std::vector<float> misses(agents.size(), 100);
        const float time = time_to_arrive(crowd, agents, 120, [&] {
            for (std::size_t i = 0; i < agents.size(); ++i)
                misses[i] = std::min(misses[i], glm::distance(where(crowd, agents[i]), vec2(30, 0)));
        });
        CHECK(time < 100);
        CHECK(*std::max_element(misses.begin(), misses.end()) <=
              0.5F * std::sqrt(1.5F * static_cast<float>(count)) + 0.05F);
    }
}

TEST_CASE("fault: a squad straddles a wall") {
    using steer::FormationShape;
    for (const auto shape : {FormationShape::grid, FormationShape::line, FormationShape::column,
                             FormationShape::wedge, FormationShape::ring}) {
        for (const vec2 start : {vec2(-45, 0), vec2(-20, 40)}) {
            CAPTURE(shape);
            CAPTURE(start.y);
            Crowd crowd;
            crowd.obstacles.add(Box{{0, -60}, {0.5F, 60}});
            steer::Squad<vec2> squad({.shape = shape});
            const Handles members = block(crowd, start, 25, 5);
            for (const AgentHandle member : members) squad.add(member);
            squad.set_goal({-1.5F, 0});
            squad.step(crowd, step_time);
            const float time = time_to_arrive(crowd, members, 120, [&] {
                squad.step(crowd, step_time);
                for (const AgentHandle member : members) REQUIRE(where(crowd, member).x < 0);
            });
            CHECK(time < 70);
            CHECK(squad.has_arrived(crowd));
        }
    }
}

TEST_CASE("a squad that is sent into a room too small for its shape stays in that room") {
    Crowd crowd;
    for (const Box& wall : {Box{{0, 1.5F}, {0.3F, 5}}, Box{{0, -5}, {0.3F, -1.5F}}, Box{{0, 5}, {10, 5.3F}},
                            Box{{0, -5.3F}, {10, -5}}, Box{{10, -5.3F}, {10.3F, 5.3F}}})
        crowd.obstacles.add(wall);
    steer::Squad<vec2> squad({.shape = steer::FormationShape::line});
    const Handles members = block(crowd, {-10, -2}, 12, 4);
    for (const AgentHandle member : members) squad.add(member);
    squad.set_goal({6, 0});
    squad.step(crowd, step_time);
    CHECK(time_to_arrive(crowd, members, 90, [&] { squad.step(crowd, step_time); }) < 60);
    for (const AgentHandle member : members)
        CHECK(steer::contains(Box{{0, -5}, {10, 5}}, where(crowd, member)));
}

TEST_CASE("fault: a squad's member arrives, and then walks on") {
    Crowd crowd;
    build_wall(crowd, {0}, 3);
    steer::Squad<vec2> squad({.shape = steer::FormationShape::line});
    const Handles members = block(crowd, {-12, -7}, 12, 12);
    for (const AgentHandle member : members) squad.add(member);
    squad.set_goal({12, 0});
    std::vector<std::optional<vec2>> arrivals(members.size());
    squad.step(crowd, step_time);
    play(crowd, 60, [&] {
        squad.step(crowd, step_time);
        for (std::size_t i = 0; i < members.size(); ++i) {
            if (!arrivals[i] && crowd.status(members[i]) == CrowdStatus::arrived)
                arrivals[i] = where(crowd, members[i]);
        }
    });
    for (std::size_t i = 0; i < members.size(); ++i) {
        REQUIRE(arrivals[i]);
        CHECK(support::apart(*arrivals[i], where(crowd, members[i])) < 0.1);
    }
}

}  // namespace crowd_arrival
