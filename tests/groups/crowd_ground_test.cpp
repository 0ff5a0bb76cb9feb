// A crowd among costly ground and walls that appear or move, and in an engine that moves its bodies too.

#include "tests/support/crowd_play.hpp"
#include "tests/support/two_floors.hpp"

namespace crowd_ground {

using namespace crowd_play;

TEST_CASE("fault: a group wades into the swamp beside its road") {
    for (const float cost : {10.0F, 1000.0F}) {
        CAPTURE(cost);
        Crowd crowd;
        const Box swamp{{-10, -30}, {10, 8}};
        crowd.obstacles.add(Box{{-14, 12}, {14, 13}});
        crowd.mesh.add_area(swamp, 1);
        crowd.mesh.set_area_cost(1, cost);
        const Handles agents = block(crowd, {-13, -3}, 30, 6);
        for (const AgentHandle agent : agents) crowd.set_goal(agent, {15, 0});
        float deepest = 0;
        const float time = time_to_arrive(crowd, agents, 90, [&] {
            for (const AgentHandle agent : agents)
                deepest = std::max(deepest, -steer::nearest(swamp, where(crowd, agent)).distance);
        });
        CHECK(time < 45);
        CHECK(deepest <= 1);
    }
}

TEST_CASE("fault: a building that is flush with a wall traps those whom it goes up on") {
    for (const bool has_tiles : {false, true}) {
        for (int spot = 0; spot < 25; ++spot) {
            CAPTURE(has_tiles);
            CAPTURE(spot);
            Crowd crowd;
            if (has_tiles) {
                crowd.mesh.update(steer::TileGrid(100, 100, [](steer::Cell cell) { return cell.x != 49; }),
                                  {0.3F, {-15, -15}});
            } else {
                crowd.obstacles.add(Box{{-0.3F, -20}, {0, 20}});
            }
            const AgentHandle agent =
                crowd.add({{.position = vec2(0.55F, -1.6F) + vec2(spot % 5, spot / 5) * 0.8F}});
            if (spot % 2 == 0) crowd.set_goal(agent, {10, 0});
            crowd.step(step_time);
            const Box building{{0, -2}, {4, 2}};
            crowd.obstacles.add(building);
            play(crowd, 3, [&] { REQUIRE(where(crowd, agent).x > 0); });
            CHECK(steer::nearest(building, where(crowd, agent)).distance > 0.49F);
        }
    }
}

TEST_CASE("fault: a wall that slides into idle agents sinks into them") {
    for (const bool tells_velocity : {true, false}) {
        CAPTURE(tells_velocity);
        Crowd crowd;
        Box wall{{2, -10}, {3, 10}};
        const steer::ObstacleHandle handle = crowd.obstacles.add(wall);
        if (tells_velocity) crowd.obstacles.set_velocity(handle, {-1, 0});
        const Handles agents = block(crowd, {0, -3}, 30, 6);
        float deepest = 0;
        for (int step = 0; step < 900; ++step) {
            wall = {wall.min - vec2(support::dt, 0), wall.max - vec2(support::dt, 0)};
            crowd.obstacles.move(handle, wall);
            crowd.step(support::dt);
            for (const AgentHandle agent : agents)
                deepest = std::max(deepest, 1 - steer::nearest(wall, where(crowd, agent)).distance / 0.5F);
        }
        CHECK(deepest < 0.05F);
    }
}

TEST_CASE("fault: writing positions back from a character controller stops all") {
    Crowd crowd;
    build_wall(crowd, {-8, 0, 8}, 4);
    const Handles agents = block(crowd, {-8, -13}, 200, 20);
    for (const AgentHandle agent : agents)
        crowd.set_goal(agent, {30 + where(crowd, agent).x, where(crowd, agent).y});
    std::vector<vec2> bodies;
    for (const AgentHandle agent : agents) bodies.push_back(where(crowd, agent));
    steer::Random random{1};
    const float time = time_to_arrive(crowd, agents, 150, [&] {
        // Root motion covers 80% to 105% of what was asked, a little to one side.
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const vec2 asked = where(crowd, agents[i]) - bodies[i];
            bodies[i] += asked * random.uniform(0.8F, 1.05F) +
                         steer::perpendicular(asked) * random.uniform(-0.1F, 0.1F);
            crowd.move(agents[i], bodies[i]);
        }
    });
    CHECK(time < 120);
}

TEST_CASE("a holder that an engine jitters is still routed around, and a teleport stops an agent") {
    Crowd crowd;
    build_wall(crowd, {0, 8}, 1.4F);
    const AgentHandle holder = crowd.add({});
    crowd.hold_position(holder);
    const AgentHandle walker = send(crowd, {-6, 0}, {6, 0});
    float shift = 0.0002F;
    CHECK(time_to_arrive(crowd, {walker}, 30, [&] { crowd.move(holder, {shift = -shift, 0}); }) < 13);
    crowd.set_goal(walker, {20, 0});
    play(crowd, 1);
    crowd.move(walker, {10, 10});
    CHECK(crowd.find_vehicle(walker)->velocity == vec2(0));
}

TEST_CASE("fault: the default height is in meters") {
    Crowd crowd;
    const auto add = [&](float x, float elevation) {
        const AgentHandle agent =
            crowd.add({.vehicle = {.position = {x, 0}, .max_speed = 200, .max_force = 1000, .radius = 50},
                       .elevation = elevation});
        crowd.set_goal(agent, {-x, 0});
        return agent;
    };
    const Handles agents{add(-400, 0), add(400, 15)};
    CHECK(crowd.find_agent(agents[0])->height == 200);
    CHECK(time_to_arrive(crowd, agents, 20, [&] { REQUIRE(deepest_overlap(crowd) < 0.002F); }) < 10);
}

TEST_CASE("has_room agrees with a look at every agent, through steps, spawns, moves and deaths") {
    Crowd crowd;
    steer::Random random{3};
    const auto anywhere = [&] { return random.uniform(vec2(-40), vec2(40)); };
    int free_count = 0;
    for (int turn = 0; turn < 6000; ++turn) {
        const AgentHandle anyone =
            crowd.size() > 0 ? crowd.handle_at(random.next() % crowd.size()) : AgentHandle{};
        const auto choice = random.next() % 200;
        if (choice < 50 || !anyone) {
            crowd.set_goal(crowd.add({{.position = anywhere(),
                                       .max_speed = 8,
                                       .radius = random.uniform(0.1F, choice == 0 ? 4 : 0.6F)}}),
                           anywhere());
        } else if (choice < 80) {
            crowd.remove(anyone);
        } else if (choice < 199) {
            crowd.move(anyone,
                       choice < 100 ? anywhere() : where(crowd, anyone) + random.direction<vec2>() * 0.4F);
        } else {
            crowd.step(0.2F);
        }
        const vec2 point = anywhere();
        const float radius = random.uniform(0.0F, 3.0F);
        const bool is_free =
            std::none_of(crowd.agents().begin(), crowd.agents().end(), [&](const auto& agent) {
                return glm::distance(agent.vehicle.position, point) < agent.vehicle.radius + radius;
            });
        REQUIRE(crowd.has_room(point, radius) == is_free);
        free_count += is_free ? 1 : 0;
    }
    CHECK(free_count > 1000);
    CHECK(free_count < 5000);
}

TEST_CASE("fault: a wall that is nearly as fast as idle agents swallows them") {
    for (const int count : {12, 20}) {
        CAPTURE(count);
        Crowd crowd;
        Box wall{{1, -6}, {2, 6}};
        const steer::ObstacleHandle handle = crowd.obstacles.add(wall);
        const vec2 velocity(-1.5F, 0);
        crowd.obstacles.set_velocity(handle, velocity);
        const Handles agents = block(crowd, {0, 0}, count, 4);
        play(crowd, 10, [&] {
            for (const AgentHandle agent : agents)
                REQUIRE(steer::nearest(wall, where(crowd, agent)).distance > 0.4F);
            wall = {wall.min + velocity * step_time, wall.max + velocity * step_time};
            crowd.obstacles.move(handle, wall);
        });
    }
}

TEST_CASE("fault: an agent that is exactly in line with a ramp's side walks into its end") {
    Crowd crowd;
    crowd.mesh.set_polygons(support::hall_with_balcony());
    const AgentHandle agent = crowd.add({{.position = {8, 16}}});
    float nearest = 4;
    play(crowd, 5, [&] {
        crowd.set_wish(agent, {.velocity = {2, 0}, .strength = 1});
        nearest = std::min(nearest, glm::distance(where(crowd, agent), vec2(12, 16)));
    });
    CHECK((nearest > 0.499F && nearest < 0.7F));
}

}  // namespace crowd_ground
