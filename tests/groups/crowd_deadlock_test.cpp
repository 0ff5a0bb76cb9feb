// Faults that the soak has found, each in its smallest form.

#include <array>

#include <steer/groups/squad.hpp>

#include "tests/support/crowd_play.hpp"
#include "tests/support/two_floors.hpp"

namespace crowd_deadlock {

using namespace crowd_play;

TEST_CASE("fault: one who can be pushed only into a corner bars a lane for good") {
    for (const float width : {1.3F, 1.6F, 1.9F}) {
        CAPTURE(width);
        Crowd crowd;
        build_wall(crowd, {0}, width);
        crowd.obstacles.add(Box{{0, width / 2}, {8, 5}});
        crowd.obstacles.add(Box{{0, -5}, {8, -width / 2}});
        const AgentHandle rock = crowd.add({.vehicle = {.position = {4, 3}}, .scripted = true});
        const Handles archers{crowd.add({{.position = {3, 0}}}), crowd.add({{.position = {5, 0}}})};
        for (const AgentHandle archer : archers)
            crowd.approach_agent(archer, rock, 3, {.needs_sight = false});
        const Handles walkers{send(crowd, {-4, 0}, {14, 2}), send(crowd, {12, 0}, {-6, 2})};
        CHECK(time_to_arrive(crowd, walkers, 180, [&] { REQUIRE(deepest_overlap(crowd) < 0.002F); }) < 180);
    }
}

TEST_CASE("fault: agents with one goal in a niche push for it forever") {
    Crowd crowd;
    for (const Box& wall : {Box{{-2, -2}, {0, 4}}, Box{{2, -2}, {4, 2}}, Box{{0, -2}, {2, 0}}})
        crowd.obstacles.add(wall);
    Handles agents;
    for (const vec2 start : {vec2(0.56F, 0.56F), vec2(1.44F, 1.3F), vec2(0.56F, 2.05F), vec2(1.6F, 2.7F)}) {
        const auto priority = static_cast<std::int16_t>(agents.size() % 3);
        agents.push_back(crowd.add({.vehicle = {.position = start, .radius = 0.55F}, .priority = priority}));
        crowd.set_goal(agents.back(), {0.9F, 0.72F});
    }
    CHECK(time_to_arrive(crowd, agents, 180) < 180);
}

TEST_CASE("fault: three agents lock into an arch at a bend, where none can move before the others") {
    for (const float rate : {15.0F, 60.0F, 144.0F}) {
        CAPTURE(rate);
        Crowd crowd;
        for (const Box& wall : {Box{{-2, -2}, {0, 10}}, Box{{0, 8}, {10, 10}}, Box{{2, -2}, {10, 6}}})
            crowd.obstacles.add(wall);
        // Each touches a wall and the other two.
        const std::array<steer::Vehicle<vec2>, 3> bodies{{{.position = {0.577F, 6.729F}, .radius = 0.5769F},
                                                          {.position = {1.631F, 6.382F}, .radius = 0.531F},
                                                          {.position = {1.446F, 7.449F}, .radius = 0.5509F}}};
        const std::array<vec2, 3> goals{{{1, -5}, {13, 7}, {1, -8}}};
        Handles agents;
        for (std::size_t i = 0; i < 3; ++i) {
            agents.push_back(crowd.add({bodies[i]}));
            crowd.set_goal(agents[i], goals[i]);
        }
        for (float time = 0; time < 90 && count_arrived(crowd, agents) < 3; time += 1 / rate) {
            const vec2 before = crowd.vehicle(1).velocity;
            crowd.step(1 / rate);
            REQUIRE(deepest_overlap(crowd) < 0.002F);
            REQUIRE(glm::distance(crowd.vehicle(1).velocity, before) * rate < 1.01F * bodies[1].max_force);
        }
        CHECK(count_arrived(crowd, agents) == 3);
    }
}

TEST_CASE("fault: an agent stays in a building that others hem in") {
    Crowd crowd;
    const AgentHandle agent = crowd.add({{.position = {1.2F, 1}}});
    crowd.obstacles.add(Box{{2, -50}, {2.5F, 50}});
    for (const vec2 corner : {vec2(0, 0), vec2(0, 2), vec2(0, -2), vec2(-2, 0), vec2(-2, 2), vec2(-2, -2)})
        crowd.obstacles.add(Box{corner, corner + 2.0F});
    play(crowd, 5, [&] { REQUIRE(where(crowd, agent).x < 2); });
    CHECK(!steer::nearest(crowd.obstacles, where(crowd, agent), 0.49F));
}

TEST_CASE("fault: an agent stays half in a wall, since another stands on its way out") {
    steer::Random random{1};
    for (int trial = 0; trial < 20; ++trial) {
        CAPTURE(trial);
        Crowd crowd;
        for (const Box& wall : {Box{{-9, -2}, {4, 0}}, Box{{2, 0}, {4, 2}}}) crowd.obstacles.add(wall);
        crowd.add({{.position = {1.44F, 0.56F}, .radius = 0.56F}});
        const AgentHandle agent =
            crowd.add({{.position = random.uniform(vec2(1.1F, 2.1F), vec2(1.4F, 2.6F)), .radius = 0.59F}});
        crowd.obstacles.add(Box{{0, 2}, {4, 6}});
        play(crowd, 20);
        CHECK(!steer::nearest(crowd.obstacles, where(crowd, agent), 0.58F));
    }
}

TEST_CASE("fault: an agent leaves the grid on its way out of a blocked tile") {
    steer::Random random{1};
    for (int trial = 0; trial < 20; ++trial) {
        CAPTURE(trial);
        Crowd crowd;
        steer::TileGrid grid(1, 2);
        crowd.mesh.update(grid, {2});
        const AgentHandle agent =
            crowd.add({{.position = random.uniform(vec2(0.3F), vec2(1.7F, 1)), .radius = 0.3F}});
        for (const float x : {0.45F, 1.5F})
            crowd.hold_position(crowd.add({{.position = {x, 2.5F}, .radius = 0.45F}}));
        grid.set_blocked({0, 0}, true);
        crowd.mesh.update(grid, {2});
        play(crowd, 5, [&] { REQUIRE(std::abs(where(crowd, agent).x - 1) < 1.01F); });
    }
}

TEST_CASE("fault: an attacker shuts an idler in, and never gets past it") {
    Crowd crowd;
    const steer::ObstacleHandle house = crowd.obstacles.add(Box{{-2, 0}, {0, 2}});
    for (const Box& wall :
         {Box{{-4, -2}, {2, 0}}, Box{{-4, 2}, {6, 4}}, Box{{-4, 0}, {-2, 2}}, Box{{4, -9}, {6, 2}}})
        crowd.obstacles.add(wall);
    const AgentHandle archer = crowd.add({{.position = {0.51F, 1.49F}, .radius = 0.51F}});
    crowd.approach_point(archer, {1, 1}, 3);
    const AgentHandle knight = crowd.add({{.position = {1.08F, 0.57F}, .radius = 0.57F}});
    crowd.approach_obstacle(knight, house, 0.3F);
    float limit = 180;
    SUBCASE("alone") {}
    SUBCASE("with patrols behind the walls, which look like a queue that moves") {
        limit *= 3;  // as the wait for each turn is
        for (const float y : {-2.7F, -3.9F, 4.7F}) {
            const AgentHandle sentry = send(crowd, {y / 4, y}, {2.6F, y});
            crowd.queue_goal(sentry, {y / 4, y});
            crowd.loop_goals(sentry);
        }
    }
    CHECK(time_to_arrive(crowd, {knight}, limit) < limit);
}

TEST_CASE("fault: an archer waits forever for a walled-in target that is just out of range") {
    Crowd crowd;
    for (const Box& wall :
         {Box{{-1, -2}, {1, -1}}, Box{{-1, 1}, {1, 2}}, Box{{-2, -2}, {-1, 2}}, Box{{1, -2}, {2, 2}}})
        crowd.obstacles.add(wall);
    const AgentHandle prisoner = crowd.add({});
    const AgentHandle archer = crowd.add({{.position = {6, 0}}});
    crowd.approach_agent(archer, prisoner, 1.35F, {.needs_sight = false});  // the least gap is 1.5
    crowd.queue_goal(archer, {6, 6});
    CHECK(time_to_arrive(crowd, {archer}, 60) < 20);
}

TEST_CASE("fault: one who is half in a building wedges two others in a corner") {
    Crowd crowd;
    for (const Box& wall : {Box{{8, 10}, {10, 12}}, Box{{6, 12}, {8, 14}}, Box{{10, 14}, {12, 18}}})
        crowd.obstacles.add(wall);
    const Handles agents{crowd.add({{.position = {9.47F, 12.53F}, .radius = 0.53F}}),
                         crowd.add({{.position = {8.47F, 12.47F}, .radius = 0.47F}}),
                         crowd.add({{.position = {10.12F, 13.43F}, .radius = 0.57F}})};
    crowd.obstacles.add(Box{{10, 6}, {16, 14}});
    for (std::size_t i = 0; i < agents.size(); ++i) crowd.set_goal(agents[i], {2, 16 + 2 * i});
    CHECK(time_to_arrive(crowd, agents, 180) < 180);
}

TEST_CASE("fault: a squad gets no route while an idler is wedged in the only door") {
    Crowd crowd;
    build_wall(crowd, {0}, 1.3F);
    crowd.add({{.position = {0, 0}, .max_speed = 0.001F}});
    send(crowd, {-2, 0}, {8, 0});
    play(crowd, 6);
    steer::Squad<vec2> squad;
    const AgentHandle member = crowd.add({{.position = {-20, 0}}});
    squad.add(member);
    squad.set_goal({8, 5});
    play(crowd, 2, [&] { squad.step(crowd, step_time); });
    CHECK(where(crowd, member).x > -19);
}

TEST_CASE("fault: an agent overlooks the side of closed ground just past its corner") {
    steer::Random random{1};
    for (int trial = 0; trial < 200; ++trial) {
        CAPTURE(trial);
        Crowd crowd;
        crowd.mesh.set_area_cost(1, steer::unlimited<float>);
        crowd.mesh.add_area(Box{{-2, 0}, {0, 2}}, 1);
        for (int i = 0; i < 4; ++i) {
            const vec2 corner = random.uniform(vec2(-2, -2), vec2(2, -1));
            crowd.mesh.add_area(Box{corner, corner + 0.3F}, 2);  // for many faces at the corner
        }
        const vec2 place = random.uniform(vec2(-0.3F, -0.3F), vec2(-0.02F, -0.1F));
        const AgentHandle agent = crowd.add({{.position = place}});
        crowd.step(step_time);
        const auto planes = crowd.limits(agent).planes;
        CHECK(std::any_of(planes.begin(), planes.end(),
                          [](const auto& plane) { return plane.normal.y > 0.999F; }));
    }
}

TEST_CASE("fault: the edge of closed ground keeps an agent in") {
    steer::Random random{1};
    for (int trial = 0; trial < 100; ++trial) {
        CAPTURE(trial);
        Crowd crowd;
        crowd.mesh.set_area_cost(1, steer::unlimited<float>);
        const AgentHandle agent = crowd.add({{.position = random.uniform(vec2(0), vec2(2))}});
        if (trial % 2 == 0) crowd.set_goal(agent, random.direction<vec2>() * 8.0F);
        if (trial % 4 < 2) crowd.obstacles.add(Box{{0, 2}, {2, 4}});
        const Box lava{{0, 0}, {2, 2}};
        crowd.mesh.add_area(lava, 1);
        play(crowd, 4);
        CHECK(steer::nearest(lava, where(crowd, agent)).distance >= 0);
        CHECK(!steer::nearest(crowd.obstacles, where(crowd, agent), 0.49F));
    }
}

TEST_CASE("fault: a guard's first step out of closed ground goes into its neighbor") {
    Crowd crowd;
    const AgentHandle guard = crowd.add({{.position = {-0.2F, 0}}});
    crowd.hold_position(guard);
    crowd.add({{.position = {0.801F, 0}}});
    crowd.mesh.set_area_cost(1, steer::unlimited<float>);
    crowd.mesh.add_area(Box{{-9, -9}, {0, 9}}, 1);
    play(crowd, 5, [&] { REQUIRE(deepest_overlap(crowd) < 0.001F); });
    CHECK(where(crowd, guard).x >= 0);
}

TEST_CASE("fault: an attacker overlooks a way to the far side of a building") {
    for (const float opens_after : {0.0F, 5.0F}) {
        CAPTURE(opens_after);
        Crowd crowd;
        const steer::ObstacleHandle house = crowd.obstacles.add(Box{{0, 0}, {2, 2}});
        // The yard before its near side is sealed.
        for (const Box& wall : {Box{{-4, -2}, {6, 0}}, Box{{-4, 2}, {6, 4}}, Box{{-4, 0}, {-2, 2}}})
            crowd.obstacles.add(wall);
        const steer::ObstacleHandle gate = crowd.obstacles.add(Box{{5, 0}, {6, 2}});
        const AgentHandle knight = crowd.add({{.position = {-8, 1}}});
        crowd.approach_obstacle(knight, house, 0.3F);
        play(crowd, opens_after);
        REQUIRE((crowd.status(knight) == CrowdStatus::blocked) == (opens_after > 0));
        crowd.obstacles.remove(gate);
        CHECK(time_to_arrive(crowd, {knight}, 60, [&] {
                  REQUIRE(!has_event(crowd, knight, steer::CrowdEventKind::blocked));
              }) < 30);
    }
}

TEST_CASE("fault: an agent keeps trying to squeeze between a guard and closed ground") {
    Crowd crowd;
    crowd.obstacles.add(Box{{-30, 8}, {4, 12}});
    crowd.obstacles.add(Box{{4, -30}, {6, 10}});
    crowd.mesh.set_area_cost(1, steer::unlimited<float>);
    crowd.mesh.add_area(Box{{6, 12}, {8, 14}}, 1);
    crowd.hold_position(crowd.add({{.position = {5.2F, 12.49F}, .radius = 0.41F}}));
    crowd.hold_position(crowd.add({{.position = {5.15F, 13.56F}, .radius = 0.44F}}));
    const AgentHandle agent = send(crowd, {6, 11}, {2.75F, 12.6F});
    CHECK(time_to_arrive(crowd, {agent}, 180) < 180);
}

TEST_CASE("fault: an agent that is wedged in a gap keeps pushing on, since room is nearer beyond it") {
    for (const bool is_area : {false, true}) {
        for (const float width : {0.9F, 0.99F, 1.0F}) {
            CAPTURE(is_area);
            CAPTURE(width);
            Crowd crowd;
            crowd.mesh.set_area_cost(1, steer::unlimited<float>);
            crowd.obstacles.add(Box{{-1, -4}, {0, -width / 2}});
            const Box post{{0, width / 2}, {0.01F, 4}};
            is_area ? void(crowd.mesh.add_area(post, 1)) : void(crowd.obstacles.add(post));
            // The way around is under 15 long.
            CHECK(time_to_arrive(crowd, {send(crowd, {-0.007F, 0}, {6, 0})}, 10) < 10);
        }
    }
}

TEST_CASE("fault: an agent between two gaps that routes refuse makes for the one that it does not fit") {
    // The gaps are 0.99 and 1.008 wide, and room is nearer beyond the first.
    Crowd crowd;
    for (const float side : {-1.0F, 1.0F})
        crowd.obstacles.add(steer::Polygon<vec2>{
            {{0, side * 0.495F}, {0.3F, side * 0.504F}, {0.3F, side * 4}, {0, side * 4}}});
    CHECK(time_to_arrive(crowd, {send(crowd, {0.007F, 0}, {-6, 0})}, 10) < 10);
}

TEST_CASE("fault: an agent lands in a wall that has gone up beside its lane") {
    for (const float time : {0.2F, 0.5F, 1.0F}) {
        CAPTURE(time);
        Crowd crowd;
        crowd.mesh.set_polygons(support::hall_with_balcony());
        crowd.mesh.add_link({{27, 11}, 0}, {{31, 9}, 4}, {.width = 4});
        const AgentHandle agent = crowd.add({{.position = {24.9F, 14.9F}, .radius = 0.48F}});
        crowd.set_goal(agent, {26, 9}, 4);
        play(crowd, time);
        const Box shed{{32, 10}, {34, 12}};
        crowd.obstacles.set_elevations(crowd.obstacles.add(shed), {3, 6});
        CHECK(time_to_arrive(crowd, {agent}, 30, [&] {
                  crowd.finish_link(agent);
                  REQUIRE(steer::nearest(shed, where(crowd, agent)).distance > 0.479F);
              }) < 15);
    }
}

TEST_CASE("fault: a paused agent has arrived at a goal that is right above it") {
    Crowd crowd;
    crowd.mesh.set_polygons(support::hall_with_balcony());
    const AgentHandle agent = crowd.add({{.position = {30, 5}}});
    crowd.set_goal(agent, {30, 5}, 4);
    crowd.pause(agent);
    play(crowd, 1, [&] { REQUIRE(crowd.status(agent) == CrowdStatus::moving); });
}

TEST_CASE("fault: a route keeps to the outer lane of a link that has been removed") {
    Crowd crowd;
    crowd.obstacles.add(Box{{-1, -12}, {1, 12}});
    const steer::LinkHandle link =
        crowd.mesh.add_link({-2, 0}, {2, 0}, {.width = 8, .motion = steer::LinkMotion::line});
    const AgentHandle agent = send(crowd, {-6, 3.5F}, {6, 3.5F});
    play(crowd, 1);
    crowd.mesh.remove_link(link);
    CHECK(time_to_arrive(crowd, {agent}, 30) < 20);
}

TEST_CASE("fault: an idler whose way back takes a link holds that link forever") {
    Crowd crowd;
    const AgentHandle idler = crowd.add({{.position = {0, 0}}});
    const AgentHandle bully = crowd.add({.vehicle = {.position = {3, 0}, .radius = 2}, .scripted = true});
    for (int step = 0; step < 45; ++step) {
        crowd.move(bully, {3 - static_cast<float>(step) * step_time, 0}, {-1, 0});
        crowd.step(step_time);
    }
    crowd.remove(bully);
    REQUIRE(where(crowd, idler).x < -0.8F);
    crowd.obstacles.add(Box{{-0.6F, -30}, {-0.55F, 30}});
    crowd.mesh.add_link({-2, -2}, {2, -2});
    const AgentHandle walker = send(crowd, {-2, -8}, {6, -2});
    CHECK(time_to_arrive(crowd, {walker}, 30, [&] {
              if (crowd.progress(walker)->delay == Delay::at_link) crowd.finish_link(walker);
          }) < 10);
}

TEST_CASE("fault: a wall that moves among areas makes the mesh grow without end") {
    steer::Obstacles<vec2> obstacles{Box{{-2, -2}, {38, 0}}, Box{{12, 0}, {12.5F, 2}}, Box{{12, 6}, {14, 10}},
                                     Box{{24, 6}, {26, 8}}, Box{{28, 2}, {30, 4}}};
    steer::NavMesh<vec2> mesh;
    Box wall{{17, 9}, {17.5F, 11}};
    const steer::ObstacleHandle handle = obstacles.add(wall);
    mesh.update(obstacles);
    for (const vec2 corner : {vec2(20, 0), vec2(20, 2), vec2(24, 2)})
        mesh.add_area(Box{corner, corner + 2.0F}, 1);
    const std::size_t faces = mesh.face_count();
    for (int step = 0; step < 200; ++step) {
        wall = {wall.min + vec2(0.02F, 0.005F), wall.max + vec2(0.02F, 0.005F)};
        obstacles.move(handle, wall);
        mesh.update(obstacles);
        REQUIRE(mesh.face_count() < 2 * faces);
    }
}

}  // namespace crowd_deadlock
