// Links as ways that a crowd's agents share.

#include "tests/support/crowd_play.hpp"

namespace crowd_links {
namespace {

using namespace crowd_play;
using steer::LinkMotion;

// Ground up to x = 0, and from x = 2 on more that is lower by `drop`. A link leads across at y = 0.
Crowd with_ledge(const steer::LinkOptions<float>& options, float drop = 3, float half_width = 10) {
    Crowd crowd;
    const float y = half_width;
    crowd.mesh.set_polygons({.vertices = {{-30, drop, -y},
                                          {0, drop, -y},
                                          {0, drop, y},
                                          {-30, drop, y},
                                          {2, 0, -y},
                                          {32, 0, -y},
                                          {32, 0, y},
                                          {2, 0, y}},
                             .faces = {{0, 1, 2, 3}, {4, 5, 6, 7}}});
    REQUIRE(crowd.mesh.add_link({{-0.6F, 0}, drop}, {{2.6F, 0}, 0}, options));
    return crowd;
}

AgentHandle send_across(Crowd& crowd, vec2 from, vec2 to, float speed = 2) {
    const AgentHandle agent = crowd.add(
        {.vehicle = {.position = from, .max_speed = speed}, .elevation = *crowd.mesh.elevation(from)});
    crowd.set_goal(agent, to, crowd.mesh.elevation(to));
    return agent;
}

// In ranks of four, and in the opposite order on the far side.
Handles send_both_ways(Crowd& crowd, int each_way, int rows = 4) {
    Handles agents;
    for (int i = 0; i < each_way; ++i) {
        const int rank = i / rows;
        const vec2 from(6 + 1.5F * static_cast<float>(rank),
                        1.5F * (static_cast<float>(i % rows) - static_cast<float>(rows - 1) / 2));
        const vec2 to(28 - 1.5F * static_cast<float>(rank), from.y);
        agents.push_back(send_across(crowd, -from, to));
        agents.push_back(send_across(crowd, from, -to));
    }
    return agents;
}

}  // namespace

TEST_CASE("fault: agents from both sides deadlock at a link") {
    for (const auto motion : {LinkMotion::by_game, LinkMotion::line, LinkMotion::arc}) {
        for (const auto& kind :
             {std::pair(1, 10.0F), std::pair(8, 10.0F), std::pair(30, 10.0F), std::pair(8, 1.4F)}) {
            CAPTURE(motion);
            const int count = kind.first;
            const float half_width = kind.second;
            CAPTURE(count);
            CAPTURE(half_width);
            Crowd crowd = with_ledge({.motion = motion}, 3, half_width);
            const Handles agents = send_both_ways(crowd, count, half_width < 2 ? 2 : 4);
            float overlap = 0;
            const float time = time_to_arrive(crowd, agents, 400, [&] {
                finish_links(crowd);
                overlap = std::max(overlap, deepest_overlap(crowd));
            });
            CHECK(time < 25 + 10 * static_cast<float>(count));
            CHECK(overlap < 0.002F);
        }
    }
}

TEST_CASE("fault: a guard beside a link's end closes the link") {
    Crowd crowd = with_ledge({});
    crowd.hold_position(crowd.add({{.position = {2.6F, 1.2F}}}));
    const AgentHandle agent = send_across(crowd, {-6, 0}, {12, 0});
    CHECK(time_to_arrive(crowd, {agent}, 60, [&] {
              crowd.finish_link(agent);
              REQUIRE(deepest_overlap(crowd) < 0.002F);
          }) < 15);
}

TEST_CASE("fault: a queued goal beyond a link that never clears holds up the rest") {
    Crowd crowd = with_ledge({.motion = LinkMotion::line});
    crowd.hold_position(crowd.add({.vehicle = {.position = {1, 0}}, .scripted = true, .elevation = 1}));
    const AgentHandle agent = send_across(crowd, {-6, 0}, {12, 0});
    crowd.queue_goal(agent, {-12, 0}, 3);
    CHECK(time_to_arrive(crowd, {agent}, 200) < 100);
    CHECK(glm::distance(where(crowd, agent), {-12, 0}) < 0.1F);
}

TEST_CASE("fault: an idler on a link's end stops it, or is landed on") {
    for (const vec2 spot : {vec2(2.6F, 0), vec2(2.55F, 0.7F), vec2(3.4F, 0), vec2(-0.6F, 0)}) {
        for (const bool asks_for_room : {false, true}) {
            CAPTURE(spot.x);
            CAPTURE(asks_for_room);
            Crowd crowd = with_ledge({});
            const AgentHandle idler =
                crowd.add({.vehicle = {.position = spot}, .elevation = spot.x < 0 ? 3.0F : 0.0F});
            const AgentHandle climber = send_across(crowd, {-8, 0}, {10, 0});
            const float time = time_to_arrive(crowd, {climber}, 40, [&] {
                asks_for_room ? finish_links(crowd) : void(crowd.finish_link(climber));
                REQUIRE(deepest_overlap(crowd) < 0.002F);
            });
            CHECK(time < 13);
            play(crowd, 5);
            CHECK(support::apart(where(crowd, idler), spot) < 0.1);
        }
    }
}

TEST_CASE("a link whose end a holder stands on is left for another") {
    Crowd crowd = with_ledge({.motion = LinkMotion::line});
    crowd.mesh.add_link({{-0.6F, 8}, 3}, {{2.6F, 8}, 0}, {.motion = LinkMotion::line});
    crowd.hold_position(crowd.add({{.position = {2.6F, 0}}}));
    const AgentHandle climber = send_across(crowd, {-8, 0}, {10, 0});
    CHECK(time_to_arrive(crowd, {climber}, 40, [&] { REQUIRE(deepest_overlap(crowd) < 0.002F); }) < 18);
}

TEST_CASE("fault: a runner stops at a link") {
    for (const auto motion : {LinkMotion::arc, LinkMotion::by_game}) {
        CAPTURE(motion);
        Crowd crowd = with_ledge({.one_way = true, .motion = motion, .speed = 5});
        const AgentHandle runner = send_across(crowd, {-15, 0}, {20, 0}, 5);
        float slowest = 5;
        float highest = 0;
        time_to_arrive(crowd, {runner}, 20, [&] {
            const auto note = [&] {
                const steer::CrowdAgent<vec2>& body = *crowd.find_agent(runner);
                if (std::abs(body.vehicle.position.x) < 8)
                    slowest = std::min(slowest, glm::length(body.vehicle.velocity));
                highest = std::max(highest, body.elevation);
            };
            if (has_event(crowd, runner, steer::CrowdEventKind::reached_link)) crowd.finish_link(runner);
            note();
        });
        CHECK(support::apart(where(crowd, runner), {20, 0}) < 0.1);
        CHECK(slowest > 4.9F);
        if (motion == LinkMotion::arc) CHECK(highest > 3.05F);
    }
}

TEST_CASE("a carried agent goes up a ladder at the link's speed, and finishes whatever it is told") {
    Crowd crowd = with_ledge({.motion = LinkMotion::line, .speed = 1}, 6);
    const AgentHandle climber = send_across(crowd, {8, 0}, {-8, 0});
    float climbing = 0;
    play(crowd, 20, [&] {
        const float elevation = crowd.find_agent(climber)->elevation;
        REQUIRE_FALSE(crowd.find_agent(climber)->scripted);
        if (elevation < 0.001F || elevation > 5.999F) return;
        climbing += step_time;
        if (elevation > 3) crowd.clear_goal(climber);
        REQUIRE(crowd.status(climber) == CrowdStatus::moving);
    });
    CHECK(climbing == doctest::Approx(std::hypot(6, 3.45)).epsilon(0.03));
    CHECK(crowd.find_agent(climber)->elevation == doctest::Approx(6));
    CHECK(support::apart(where(crowd, climber), {-0.6F, 0}) < 0.5);
}

TEST_CASE("a wide link takes several abreast, in one direction at a time") {
    const auto time_with_width = [](float width, int& most_abreast) {
        Crowd crowd = with_ledge({.width = width, .motion = LinkMotion::line}, 0);
        const Handles agents = send_both_ways(crowd, 12);
        return time_to_arrive(crowd, agents, 200, [&] {
            std::array<int, 2> crossing{};
            for (std::size_t i = 0; i < agents.size(); ++i) {
                const vec2 position = where(crowd, agents[i]);
                if (position.x < 0 || position.x > 2) continue;
                ++crossing[i % 2];
                REQUIRE(std::abs(position.y) <= std::max(width / 2, 0.5F));
            }
            REQUIRE(std::min(crossing[0], crossing[1]) == 0);
            REQUIRE(deepest_overlap(crowd) < 0.002F);
            most_abreast = std::max({most_abreast, crossing[0], crossing[1]});
        });
    };
    int single = 0;
    int abreast = 0;
    const float narrow = time_with_width(0, single);
    const float wide = time_with_width(6, abreast);
    CHECK(single == 1);
    CHECK(abreast >= 4);
    CHECK(wide < 0.6F * narrow);
}

TEST_CASE("a body that is too large for a link takes another, though it shares a goal with small ones") {
    Crowd crowd = with_ledge({.max_radius = 0.6F, .motion = LinkMotion::line}, 0);
    crowd.mesh.add_link({-1, 8}, {3, 8}, {.motion = LinkMotion::line});
    const AgentHandle small = send(crowd, {-8, -1}, {10, 0});
    const AgentHandle large = crowd.add({{.position = {-8, 1}, .radius = 0.7F}});
    crowd.set_goal(large, {10, 0});
    const float time = time_to_arrive(crowd, {small, large}, 40, [&] {
        for (const auto& [agent, y] : {std::pair(small, 0.0F), std::pair(large, 8.0F)}) {
            if (std::abs(where(crowd, agent).x - 1) < 1) REQUIRE(std::abs(where(crowd, agent).y - y) < 1);
        }
    });
    CHECK(time < 25);
}

TEST_CASE("a link with bad options is refused") {
    steer::NavMesh<vec2> mesh;
    const float nan = std::nanf("");
    for (const steer::LinkOptions<float>& options :
         std::vector<steer::LinkOptions<float>>{{.max_radius = -1},
                                                {.max_radius = nan},
                                                {.width = -1},
                                                {.width = steer::unlimited<float>},
                                                {.speed = nan},
                                                {.motion = LinkMotion::arc, .speed = 0},
                                                {.arc_height = -1}})
        CHECK_FALSE(mesh.add_link({0, 0}, {1, 0}, options));
}

}  // namespace crowd_links
