// Many agents with one quarry, and the queries by which a game hits them.

#include <steer/saving/save.hpp>

#include "examples/support/worlds/onslaught.hpp"
#include "tests/support/crowd_play.hpp"
#include "tests/support/threads.hpp"

namespace crowd_horde {
namespace {

using namespace crowd_play;

AgentHandle add_quarry(Crowd& crowd, vec2 position, float elevation = 0) {
    return crowd.add({.vehicle = {.position = position}, .scripted = true, .elevation = elevation});
}

// In columns of eight, from a corner toward -x and +y.
Handles add_chasers(Crowd& crowd, AgentHandle quarry, steer::Place<vec2> corner, float radius,
                    float softness = 0.5F) {
    Handles agents;
    for (int i = 0; i < 40; ++i) {
        const vec2 place = corner.point + vec2(glm::ivec2(-(i / 8), i % 8)) * 2.3F * radius;
        agents.push_back(
            crowd.add({.vehicle = {.position = place, .max_speed = 3, .max_force = 20, .radius = radius},
                       .elevation = corner.elevation,
                       .softness = softness}));
        crowd.approach_agent(agents.back(), quarry, 0.2F);
    }
    return agents;
}

bool are_near(const Crowd& crowd, const Handles& agents, AgentHandle quarry, float distance) {
    return std::all_of(agents.begin(), agents.end(), [&](AgentHandle agent) {
        return glm::distance(where(crowd, agent), where(crowd, quarry)) < distance;
    });
}

bool has_own_route(const Crowd& crowd, AgentHandle agent) { return crowd.progress(agent)->ahead.size() > 1; }

}  // namespace

TEST_CASE("a horde follows its quarry through a slalom with no routes of its own, whether soft or hard") {
    for (const float softness : {0.5F, 0.0F}) {
        CAPTURE(softness);
        Crowd crowd;
        crowd.obstacles.add(Box{{0, -60}, {1, 8}});
        crowd.obstacles.add(Box{{6, -8}, {7, 60}});
        const AgentHandle quarry = add_quarry(crowd, {15, 0});
        Handles agents;
        for (int i = 0; i < (softness > 0 ? 1 : 7); ++i) {
            for (const AgentHandle agent : add_chasers(crowd, quarry, {vec2(-6 - 4 * i, -3)}, 0.3F, softness))
                agents.push_back(agent);
        }
        play(crowd, 1);
        CHECK(std::none_of(agents.begin(), agents.end(),
                           [&](AgentHandle agent) { return has_own_route(crowd, agent); }));
        CHECK(crowd.progress(agents[0])->length_left > 35);
        play(crowd, softness > 0 ? 24 : 50,
             [&] { crowd.move(quarry, glm::min(where(crowd, quarry) + vec2(0, 0.02F), vec2(15, 9))); });
        CHECK(std::all_of(agents.begin(), agents.end(),
                          [&](AgentHandle agent) { return where(crowd, agent).x > 7; }));
        CHECK(std::count_if(agents.begin(), agents.end(),
                            [&](AgentHandle agent) { return crowd.is_in_range(agent); }) >= 5);
    }
}

TEST_CASE("each size in a horde takes the gaps that it fits, and is blocked once there is none") {
    Crowd crowd;
    for (const Box wall : {Box{{0, -90}, {1, -0.5F}}, Box{{0, 0.5F}, {1, 20}}, Box{{0, 23}, {1, 90}}})
        crowd.obstacles.add(wall);
    const AgentHandle quarry = add_quarry(crowd, {12, 0});
    const Handles small = add_chasers(crowd, quarry, {{-3, -3}}, 0.3F);
    const Handles large = add_chasers(crowd, quarry, {{-9, -5}}, 0.6F);
    play(crowd, 30, [&] {
        for (const AgentHandle agent : small) REQUIRE(where(crowd, agent).y < 10);
    });
    CHECK((are_near(crowd, small, quarry, 6) && are_near(crowd, large, quarry, 9)));

    crowd.move(quarry, {40, 0});
    for (const vec2 side : {vec2(3, 0), vec2(-3, 0), vec2(0, 3), vec2(0, -3)})
        crowd.obstacles.add(steer::Segment<vec2>{vec2(40, 0) + side + steer::perpendicular(side),
                                                 vec2(40, 0) + side - steer::perpendicular(side)});
    play(crowd, 2);
    CHECK(crowd.status(small[0]) == CrowdStatus::blocked);
}

TEST_CASE("a horde that is far from all walls is still stopped by one, however suddenly it gets there") {
    Crowd crowd;
    crowd.obstacles.add(steer::Segment<vec2>{{-60, 12}, {60, 12}});
    crowd.mesh.add_area(Box{{1, -50}, {3, 12}}, 1);
    const AgentHandle quarry = add_quarry(crowd, {50, 0});
    const Handles agents = add_chasers(crowd, quarry, {vec2(-5, 0)}, 0.3F);
    play(crowd, 1.5F);
    const auto stay_below = [&](vec2 limit) {
        play(crowd, 3, [&] {
            for (const AgentHandle agent : agents)
                REQUIRE(glm::all(glm::lessThan(where(crowd, agent), limit)));
        });
    };
    SUBCASE("by a hit") {
        for (const AgentHandle agent : agents) crowd.push(agent, {0, 400});
        stay_below({50, 11.71F});
    }
    SUBCASE("before a thrown brute") {
        const AgentHandle brute = crowd.add({{.position = {-2, -9}, .mass = 500, .radius = 3}});
        crowd.push(brute, {0, 500 * 60});
        stay_below({50, 11.71F});
    }
    SUBCASE("by a new wall") {
        crowd.obstacles.add(steer::Segment<vec2>{{0.5F, -60}, {0.5F, 12}});
        stay_below({0.21F, 11.71F});
    }
    SUBCASE("by a new filter") {
        steer::AreaFilter filter;
        filter.costs[1] = steer::unlimited<float>;
        for (const AgentHandle agent : agents) crowd.set_filter(agent, filter);
        stay_below({0.71F, 11.71F});
    }
}

TEST_CASE("a horde takes a link to another floor") {
    Crowd crowd;
    crowd.mesh.set_polygons(
        {.vertices =
             {{0, 0, 0}, {40, 0, 0}, {40, 0, 12}, {0, 0, 12}, {0, 4, 0}, {30, 4, 0}, {30, 4, 12}, {0, 4, 12}},
         .faces = {{0, 1, 2, 3}, {4, 5, 6, 7}}});
    crowd.mesh.add_link({{29, 6}, 4}, {{32, 6}, 0},
                        {.one_way = true, .width = 8, .motion = steer::LinkMotion::arc});
    const AgentHandle quarry = add_quarry(crowd, {10, 6});
    const Handles agents = add_chasers(crowd, quarry, {{6, 3}, 4}, 0.3F);
    play(crowd, 45);
    CHECK(are_near(crowd, agents, quarry, 5));
    for (const AgentHandle agent : agents) CHECK(crowd.find_agent(agent)->elevation == 0);
}

TEST_CASE("soft agents pour off a ledge as fast as they run, even onto one who idles there") {
    Crowd crowd;
    crowd.mesh.set_polygons(
        {.vertices =
             {{0, 0, 0}, {40, 0, 0}, {40, 0, 12}, {0, 0, 12}, {0, 4, 0}, {16, 4, 0}, {16, 4, 12}, {0, 4, 12}},
         .faces = {{0, 1, 2, 3}, {4, 5, 6, 7}}});
    crowd.mesh.add_link({{15, 6}, 4}, {{18, 6}, 0},
                        {.one_way = true, .width = 8, .motion = steer::LinkMotion::arc});
    crowd.add({.vehicle = {.position = {18, 6}}});
    const AgentHandle quarry = add_quarry(crowd, {30, 6});
    const Handles agents = add_chasers(crowd, quarry, {{6, 3}, 4}, 0.3F);
    play(crowd, 7);  // the last has 15 to go, at a speed of 3
    for (const AgentHandle agent : agents) CHECK(crowd.find_agent(agent)->elevation == 0);
}

TEST_CASE("one who stands at a link keeps its turn when a horde forms") {
    Crowd crowd;
    crowd.obstacles.add(Box{{2, -200}, {3, 200}});
    crowd.mesh.add_link({1, 0}, {4, 0});
    const AgentHandle quarry = add_quarry(crowd, {20, 0});
    const AgentHandle first = crowd.add({.vehicle = {.radius = 0.3F}, .softness = 0.5F});
    crowd.approach_agent(first, quarry, 0);
    play(crowd, 3);
    add_chasers(crowd, quarry, {{-20, 0}}, 0.3F);
    play(crowd, 1);
    CHECK(crowd.progress(first)->delay == Delay::at_link);
    CHECK(crowd.finish_link(first));
}

TEST_CASE("a horde loses a quarry that is removed") {
    Crowd crowd;
    const AgentHandle quarry = add_quarry(crowd, {30, 0});
    const Handles agents = add_chasers(crowd, quarry, {{0, 0}}, 0.3F);
    play(crowd, 1);
    crowd.remove(quarry);
    crowd.step(step_time);
    CHECK(crowd.events().size() == agents.size());
    play(crowd, 2);
    CHECK(is_at_rest(crowd));
}

TEST_CASE("a horde goes on with the same bits after a load, in the middle of a search, and on threads") {
    sim::Onslaught game(150, 1);
    game.crowd.search_budget = 60;
    sim::Onslaught twin = game;
    for (int step = 0; step < 150; ++step) {
        if (step % 7 == 0) REQUIRE(steer::load(steer::save(twin.crowd), twin.crowd).is_exact);
        game.step();
        twin.step(support::Threads{3});
    }
    CHECK(game.fallen > 0);
    CHECK(steer::save(game.crowd, {.exact = false}) == steer::save(twin.crowd, {.exact = false}));
}

TEST_CASE("a crowd finds those in a circle, a cone or a way as a look at each would, also between steps") {
    sim::Onslaught game(300, 2);
    steer::Random random{1};
    std::size_t hits = 0;
    for (int round = 0; round < 60; ++round) {
        game.step();
        Crowd& crowd = game.crowd;
        crowd.move(crowd.handle_at(5), random.uniform(vec2(-20), vec2(20)));
        const vec2 from = random.uniform(vec2(-20), vec2(20));
        const vec2 ahead = random.direction<vec2>();
        const float range = random.uniform(1.0F, 40.0F);
        const float angle = random.uniform(0.0F, 6.0F);
        Handles circle;
        Handles cone;
        std::vector<std::pair<float, std::size_t>> way;
        for (std::size_t i = 0; i < crowd.size(); ++i) {
            const vec2 offset = crowd.vehicle(i).position - from;
            const float radius = crowd.vehicle(i).radius;
            const float distance = glm::length(offset);
            if (distance - radius <= range) circle.push_back(crowd.handle_at(i));
            const float beside = std::max(steer::angle_between(ahead, offset) - angle / 2, 0.0F);
            const vec2 turned = steer::from_angle<vec2>(beside) * distance;
            if (glm::distance(turned, {glm::clamp(turned.x, 0.0F, range), 0}) <= radius)
                cone.push_back(crowd.handle_at(i));
            const float along = glm::dot(offset, ahead);
            if (glm::distance(offset, ahead * glm::clamp(along, 0.0F, range)) <= radius + 0.5F)
                way.emplace_back(std::max(along - std::sqrt(std::pow(radius + 0.5F, 2.0F) -
                                                            distance * distance + along * along),
                                          0.0F),
                                 i);
        }
        std::sort(way.begin(), way.end());
        Handles in_order;
        for (const auto& [distance, i] : way) in_order.push_back(crowd.handle_at(i));
        CHECK(crowd.agents_in_circle(from, range) == circle);
        CHECK(crowd.agents_in_cone(from, ahead, range, angle) == cone);
        CHECK(crowd.agents_along({from, from + ahead * range, 0.5F}) == in_order);
        hits += in_order.size();
    }
    CHECK(hits > 60);
    CHECK(game.crowd.agents_in_circle({0, 0}, steer::unlimited<float>).size() == game.crowd.size());
    CHECK(game.crowd.agents_in_circle({0, 0}, 99, {.low = 1}).empty());
    CHECK(game.crowd.agents_in_circle({NAN, 0}, 99).empty());
}

TEST_CASE("a crowd tells who touches an agent, on its floor") {
    Crowd crowd;
    const AgentHandle player = crowd.add({});
    const AgentHandle biter = crowd.add({.vehicle = {.position = {0.9F, 0}}, .softness = 0.5F});
    crowd.add({.vehicle = {.position = {0, 1.2F}}, .softness = 0.5F});
    crowd.add({.elevation = 3});
    CHECK(crowd.agents_touching(player) == Handles{biter});
    CHECK(crowd.agents_touching({}).empty());
}

}  // namespace crowd_horde
