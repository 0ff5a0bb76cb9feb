// A crowd on hills, on ground that comes and goes, and around an origin that moves.

#include <utility>

#include <steer/groups/squad.hpp>
#include <steer/saving/save.hpp>

#include "tests/support/crowd_play.hpp"
#include "tests/support/hills.hpp"

namespace crowd_streaming {

using namespace crowd_play;

namespace {

const steer::MeshChunk<vec2>& square_of_ten() {
    static const steer::MeshChunk<vec2> chunk(support::quad({0, 0}, {10, 10}));
    return chunk;
}

steer::ChunkHandle load(Crowd& crowd, int column, int row = 0) {
    return crowd.mesh.add_chunk(square_of_ten(), vec2(glm::ivec2(column, row)) * 10.0F);
}

}  // namespace

TEST_CASE("agents keep their feet on a hill's detail") {
    const auto hill = [](vec2 at) { return 3 * std::sin(at.x / 6) * std::sin(at.y / 7); };
    auto ground = support::quad({0, 0}, {40, 40});
    ground.height_map = support::height_map({0, 0}, 40, 160, hill);
    Crowd crowd;
    REQUIRE(crowd.mesh.set_polygons(ground).status == steer::MeshStatus::ok);
    const Handles agents = block(crowd, {6, 3}, 9, 3);
    for (const AgentHandle agent : agents) crowd.set_goal(agent, where(crowd, agent) + vec2(30, 28));
    float worst = 0;
    CHECK(time_to_arrive(crowd, agents, 60, [&] {
              for (const auto& agent : crowd.agents())
                  worst = std::max({worst, std::abs(agent.elevation - hill(agent.vehicle.position)),
                                    deepest_overlap(crowd)});
          }) < 40);
    CHECK(worst < 0.005F);
}

TEST_CASE("an agent whose goal is not loaded goes as near as it can, and then goes on") {
    Crowd crowd;
    load(crowd, 0);
    const AgentHandle agent = send(crowd, {2, 5}, {28, 5});
    for (int column = 1; column < 3; ++column) {
        play(crowd, 12);
        CHECK(crowd.status(agent) == CrowdStatus::blocked);
        CHECK(glm::distance(where(crowd, agent), vec2(10 * column - 0.5, 5)) < 0.1F);
        load(crowd, column);
    }
    CHECK(time_to_arrive(crowd, {agent}, 20) < 8);
}

TEST_CASE("agents on ground that has gone wait until it is back") {
    Crowd crowd;
    load(crowd, 0);
    const steer::ChunkHandle middle = load(crowd, 1);
    load(crowd, 2);
    Handles agents = block(crowd, {13, 3}, 4, 2);
    for (const AgentHandle agent : agents) crowd.set_goal(agent, where(crowd, agent) + vec2(14, 0));
    play(crowd, 1);
    const vec2 before = where(crowd, agents[0]);
    REQUIRE(crowd.mesh.remove_chunk(middle));
    play(crowd, 2);
    const vec2 stop = where(crowd, agents[0]);
    play(crowd, 10);
    CHECK((stop == before && where(crowd, agents[0]) == stop && is_at_rest(crowd)));
    CHECK(crowd.progress(agents[0])->delay == Delay::waiting_for_route);
    load(crowd, 1);
    CHECK(time_to_arrive(crowd, agents, 20) < 10);
    CHECK(glm::distance(where(crowd, agents[0]), vec2(27, 3)) < 0.1F);
}

TEST_CASE("agents and goals keep to a floor that is not loaded, also in a save") {
    const steer::MeshChunk<vec2> loft(support::quad({0, 0}, {10, 10}, 4));
    Crowd crowd;
    const steer::ChunkHandle first = crowd.mesh.add_chunk(loft);
    const AgentHandle above = crowd.add({.vehicle = {.position = {5, 2}}, .elevation = 4});
    crowd.set_goal(above, {8, 2});
    crowd.mesh.add_link({{1, 8}, 0}, {{2, 8}, 4}, {.motion = steer::LinkMotion::line});
    crowd.step(step_time);
    load(crowd, 0);
    crowd.mesh.remove_chunk(first);
    const AgentHandle below = crowd.add({{.position = {5, 5}}});
    crowd.set_goal(below, {8, 5}, 4);
    play(crowd, 2);
    REQUIRE(steer::load(steer::save(crowd, {.exact = false}), crowd).status == steer::LoadStatus::ok);
    play(crowd, 8);
    CHECK((crowd.find_agent(above)->elevation == 4 && where(crowd, above).x < 5.1F));
    crowd.mesh.add_chunk(loft);
    play(crowd, 20);
    CHECK((count_arrived(crowd, {above, below}) == 2 && crowd.find_agent(below)->elevation == 4));
}

TEST_CASE("a goal that slides up a closed slope does not lead an agent up it") {
    Crowd crowd;
    crowd.mesh.set_polygons(
        {.height_map = support::height_map({0, 0}, 40, 40,
                                           [](vec2 at) { return glm::clamp(2 * (at.x - 20), 0.0F, 8.0F); }),
         .slope_areas = {{0.6F, 3}}});
    steer::AreaFilter sled;
    sled.uphill[3] = steer::unlimited<float>;
    const AgentHandle agent = crowd.add({{.position = {15, 20}}});
    crowd.set_filter(agent, sled);
    vec2 goal(16, 20);
    play(crowd, 20, [&] { crowd.set_goal(agent, goal = glm::min(goal + vec2(0.05F, 0), vec2(30))); });
    CHECK(
        (crowd.status(agent) == CrowdStatus::blocked && glm::distance(where(crowd, agent), vec2(20)) < 0.7F));
}

TEST_CASE("a squad does not wait for a member whose ground has gone") {
    Crowd crowd;
    const steer::ChunkHandle first = load(crowd, 0);
    for (int column = 1; column < 4; ++column) load(crowd, column);
    steer::Squad<vec2> squad;
    Handles members = block(crowd, {15, 4}, 4, 2);
    members.push_back(crowd.add({{.position = {5, 5}}}));
    for (const AgentHandle member : members) squad.add(member);
    squad.set_goal({35, 5});
    crowd.mesh.remove_chunk(first);
    play(crowd, 60, [&] { squad.step(crowd, step_time); });
    CHECK((count_arrived(crowd, members) == 4 && !squad.has_arrived(crowd)));
    load(crowd, 0);
    play(crowd, 30, [&] { squad.step(crowd, step_time); });
    CHECK((count_arrived(crowd, members) == 5 && squad.has_arrived(crowd)));
}

TEST_CASE("an agent that leaves closed ground keeps off the wall beside it") {
    for (int trial = 0; trial < 20; ++trial) {
        Crowd crowd;
        crowd.obstacles = {Box{{0, 2}, {2, 4}}, Box{{2, 0}, {4, 2}}, Box{{0, -2}, {2, 0}}};
        const AgentHandle agent = send(crowd, {0.3F + 0.05F * static_cast<float>(trial), 1.499F}, {-1, 9});
        crowd.mesh.add_area(Box{{0, 0}, {2, 2}}, 1);
        crowd.mesh.set_area_cost(1, steer::unlimited<float>);
        CHECK(time_to_arrive(crowd, {agent}, 10, [&] {
                  REQUIRE(steer::nearest(crowd.obstacles, where(crowd, agent))->distance > 0.499F);
              }) < 10);
    }
}

TEST_CASE("an agent in a new building leaves by another way if the nearest is taken") {
    Crowd crowd;
    const AgentHandle agent = crowd.add({{.position = {0, -0.1F}}});
    crowd.hold_position(crowd.add({{.position = {0, 1.1F}}}));
    crowd.obstacles.add(Box{{-3, -2}, {3, 0}});
    play(crowd, 10);
    CHECK((where(crowd, agent).y > 0.495F && deepest_overlap(crowd) < 0.002F));
}

TEST_CASE("fault: an agent in a new building swerves into the edge of the ground, and stays there") {
    for (const float x : {14.3F, 15.0F, 16.0F}) {
        Crowd crowd;
        load(crowd, 0);
        load(crowd, 1);
        load(crowd, 0, 1);
        const AgentHandle agent = send(crowd, {x, 9.5F}, {5, 15});
        crowd.add({{.position = {x - 1, 9.2F}}});
        crowd.obstacles = {Box{{12, 2}, {20, 10}}};
        vec2 before = where(crowd, agent);
        CHECK(time_to_arrive(crowd, {agent}, 20, [&] {
                  const steer::Vehicle<vec2>& body = *crowd.find_vehicle(agent);
                  const vec2 expected = std::exchange(before, body.position) + body.velocity * step_time;
                  REQUIRE(glm::distance(body.position, expected) < 0.001F);
              }) < 20);
    }
}

TEST_CASE("fault: a wall pushes an agent whose ground has gone to where none comes back") {
    Crowd crowd;
    const steer::ChunkHandle first = load(crowd, 0);
    load(crowd, 1);
    const AgentHandle agent = crowd.add({{.position = {0.6F, 5}}});
    play(crowd, 1);
    crowd.mesh.remove_chunk(first);
    Box wall{{1.5F, 3}, {2, 7}};
    const steer::ObstacleHandle handle = crowd.obstacles.add(wall);
    const vec2 velocity(-0.2F, 0);
    crowd.obstacles.set_velocity(handle, velocity);
    play(crowd, 20, [&] {
        wall = {wall.min + velocity * step_time, wall.max + velocity * step_time};
        crowd.obstacles.move(handle, wall);
    });
    CHECK(where(crowd, agent) == vec2(0.6F, 5));
    load(crowd, 0);
    crowd.set_goal(agent, {15, 5});
    CHECK(time_to_arrive(crowd, {agent}, 20) < 20);
}

TEST_CASE("only routes through a chunk are planned again") {
    Crowd crowd;
    const steer::ChunkHandle southern = load(crowd, 3);
    for (int i = 0; i < 42; ++i) {
        if (i != 3) load(crowd, i % 6, i / 6);
    }
    crowd.obstacles = {Box{{14, 2}, {15, 8}}, Box{{14, 62}, {15, 68}}};
    const AgentHandle south = send(crowd, {2, 5}, {58, 5});
    const AgentHandle north = send(crowd, {2, 65}, {58, 65});
    play(crowd, 1);
    crowd.search_budget = 0;
    crowd.mesh.remove_chunk(southern);
    play(crowd, 1);
    CHECK(crowd.progress(south)->delay == Delay::waiting_for_route);
    CHECK(crowd.progress(north)->delay == Delay::none);
    crowd.search_budget.reset();
    CHECK(time_to_arrive(crowd, {south, north}, 60) < 40);
}

TEST_CASE("a shift of the origin loses no order and no route") {
    const auto set_up = [](Crowd& crowd, steer::Squad<vec2>& squad) {
        for (int i = 0; i < 12; ++i) load(crowd, i % 4, i / 4);
        crowd.obstacles = {Box{{14, 0}, {15, 22}}, steer::Circle<vec2>{{24, 14}, 2}};
        crowd.mesh.add_link({12, 3}, {17, 3}, {.motion = steer::LinkMotion::arc});
        const AgentHandle guard = crowd.add({{.position = {34, 26}}});
        crowd.hold_position(guard);
        crowd.approach_agent(crowd.add({{.position = {3, 27}}}), guard, 1);
        crowd.approach_point(crowd.add({{.position = {3, 24}}}), {20, 28}, 2);
        crowd.queue_goal(send(crowd, {3, 2}, {22, 3}), {37, 2});
        for (const AgentHandle member : block(crowd, {6, 17}, 4, 2)) squad.add(member);
        squad.set_goal({33, 12});
    };
    std::array<Crowd, 2> crowds;
    std::array<steer::Squad<vec2>, 2> squads;
    for (std::size_t k = 0; k < 2; ++k) set_up(crowds[k], squads[k]);
    vec2 origin(0);
    for (int step = 0; step < 1500; ++step) {
        if (step % 50 == 20) {
            const vec2 shift = step % 100 == 20 ? vec2(64.25F, -31) : vec2(-60.1F, 30.3F);
            const std::size_t faces = crowds[1].mesh.face_count();
            REQUIRE(crowds[1].shift_origin(shift));
            squads[1].shift_origin(shift);
            origin += shift;
            CHECK(crowds[1].mesh.face_count() == faces);
        }
        for (std::size_t k = 0; k < 2; ++k) {
            squads[k].step(crowds[k], step_time);
            crowds[k].step(step_time);
        }
        for (std::size_t i = 0; i < 4; ++i)
            REQUIRE(glm::distance(crowds[1].vehicle(i).position + origin, crowds[0].vehicle(i).position) <
                    0.25F);
    }
    CHECK(squads[1].has_arrived(crowds[1]));
    for (std::size_t i = 0; i < crowds[1].size(); ++i) {
        CHECK(crowds[1].status(crowds[1].handle_at(i)) == CrowdStatus::arrived);
        CHECK(glm::distance(crowds[1].vehicle(i).position + origin, crowds[0].vehicle(i).position) < 0.25F);
    }
    CHECK_FALSE(crowds[1].shift_origin({NAN, 0}));
}

TEST_CASE("a traveler goes 16 km in float, through doors that only just fit") {
    constexpr float side = 64;
    const steer::MeshChunk<vec2> chunk(support::quad({0, 0}, {side, 16}));
    Crowd crowd;
    const AgentHandle agent = crowd.add({{.position = {2, 8}, .max_speed = 20, .max_force = 200}});
    crowd.set_goal(agent, {250 * side + 2, 8});
    steer::ChunkHandle here = crowd.mesh.add_chunk(chunk);
    float deepest = 0;
    for (int crossed = 0; crossed < 250; ++crossed) {
        const steer::ChunkHandle ahead = crowd.mesh.add_chunk(chunk, {side, 0});
        const float door = crossed % 2 == 0 ? 3 : 12;
        crowd.obstacles = {Box{{30, -1}, {31, door}}, Box{{30, door + 1.03F}, {31, 17}}};
        for (int step = 0; where(crowd, agent).x < side + 1; ++step) {
            REQUIRE(step < 200);
            crowd.step(step_time);
            deepest =
                std::max(deepest, 0.5F - steer::nearest(crowd.obstacles, where(crowd, agent))->distance);
        }
        REQUIRE((crowd.mesh.remove_chunk(std::exchange(here, ahead)) && crowd.shift_origin({side, 0})));
    }
    CHECK(time_to_arrive(crowd, {agent}, 10) < 10);
    CHECK((glm::distance(where(crowd, agent), vec2(2, 8)) < 0.07F && deepest < 0.001F));
}

TEST_CASE("a crowd keeps whole bodies off closed ground") {
    Crowd crowd;
    const steer::Obstacles<vec2> pools{Box{{-2, -7}, {2, -0.4F}}, steer::Circle<vec2>{{0, 3.4F}, 3}};
    for (const auto& pool : pools.shapes()) crowd.mesh.add_area(pool, 1);
    crowd.mesh.set_area_cost(1, steer::unlimited<float>);
    const Handles agents = block(crowd, {-7, -2}, 12, 4);
    for (const AgentHandle agent : agents) crowd.set_goal(agent, where(crowd, agent) + vec2(18, 0));
    float nearest = 1;
    CHECK(time_to_arrive(crowd, agents, 60, [&] {
              for (const AgentHandle agent : agents)
                  nearest = std::min(nearest, steer::nearest(pools, where(crowd, agent))->distance);
          }) < 40);
    CHECK(nearest > 0.499F);
}

}  // namespace crowd_streaming
