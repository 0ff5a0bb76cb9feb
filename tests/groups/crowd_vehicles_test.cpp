// Agents that move only the way they face: people, tanks and cars.

#include <steer/groups/squad.hpp>

#include "tests/support/crowd_play.hpp"
#include "tests/support/crowd_variations.hpp"
#include "tests/support/vehicle_record.hpp"

namespace crowd_vehicles {
namespace {

using namespace crowd_play;
using Agent = steer::CrowdAgent<vec2>;
using Record = support::VehicleRecord<vec2>;

Agent tank(vec2 position, vec2 facing = {1, 0}) {
    return {.vehicle = {.position = position,
                        .max_speed = 6,
                        .max_force = 4,
                        .facing = facing,
                        .max_turn_rate = 0.7F},
            .box = {3.5F, 3.5F, 3.4F}};
}

Agent car(vec2 position, vec2 facing = {1, 0}) {
    return {.vehicle = {.position = position, .max_speed = 10, .max_force = 4, .facing = facing},
            .turn_radius = 4.5F,
            .box = {3.6F, 0.9F, 2}};
}

AgentHandle send(Crowd& crowd, const Agent& agent, vec2 goal, vec2 facing = vec2(0)) {
    const AgentHandle handle = crowd.add(agent);
    REQUIRE(crowd.set_goal(handle, goal));
    REQUIRE(crowd.set_goal_facing(handle, facing));
    return handle;
}

// All must arrive in time, with no fault in their motion.
Record drive(Crowd& crowd, const Handles& agents, float seconds) {
    Record record;
    record.add(crowd.agents(), crowd.obstacles, step_time);
    time_to_arrive(crowd, agents, seconds, [&] { record.add(crowd.agents(), crowd.obstacles, step_time); });
    CHECK(count_arrived(crowd, agents) == std::ssize(agents));
    CHECK(record.overlap < 0.002F);
    CHECK(record.slip < 0.01F);
    CHECK(record.swerve < 1.02F);
    CHECK(record.jolt < 1.02F);
    return record;
}

// Along x, from -length / 2 to length / 2, through a wall that is far too long to go around.
void build_tunnel(Crowd& crowd, float length, float width) {
    crowd.obstacles.add(Box{{-length / 2, width / 2}, {length / 2, 2000}});
    crowd.obstacles.add(Box{{-length / 2, -2000}, {length / 2, -width / 2}});
}

}  // namespace

TEST_CASE("the scenes with vehicles pass") {
    for (const std::string& name : sim::built_in_vehicle_plans()) {
        CAPTURE(name);
        CHECK(support::play_variation(*sim::read_plan(name), 1).passes());
    }
}

TEST_CASE("fault: an agent that turns slowly slides sideways when it is sent back") {
    Crowd crowd;
    const AgentHandle agent = send(
        crowd,
        {.vehicle = {.max_speed = 6, .max_force = 4, .radius = 2, .max_turn_rate = 0.7F}, .sidesteps = false},
        {40, 0});
    Record record;
    const auto watch = [&] { record.add(crowd.agents(), crowd.obstacles, step_time); };
    watch();
    play(crowd, 4, watch);
    crowd.set_goal(agent, {-30, 5});
    CHECK(time_to_arrive(crowd, {agent}, 40, watch) < 25);
    CHECK(record.is_clean());
    CHECK(record.reversals == 0);
}

TEST_CASE("any agent ends on the facing that it was given") {
    for (const Agent& agent :
         {Agent{}, Agent{.vehicle = {.max_turn_rate = 3}, .sidesteps = false}, tank({0, 0}), car({0, 0})}) {
        Crowd crowd;
        const AgentHandle handle = send(crowd, agent, {20, 5}, {-1, 1});
        drive(crowd, {handle}, 30);
        CHECK(steer::angle_between(crowd.vehicle(0).facing, {-1, 1}) < 0.04F);
        CHECK(glm::distance(where(crowd, handle), {20, 5}) < 0.1F);
    }
}

TEST_CASE("fault: a tank refuses a street that its circle does not fit") {
    for (const float width : {6.0F, 3.9F}) {
        Crowd crowd;
        build_tunnel(crowd, 30, width);
        CHECK(drive(crowd, {send(crowd, tank({-30, 9}), {30, -9})}, 30).reversals == 0);
    }
}

TEST_CASE("a person's box squeezes through a door that its circle does not fit") {
    Crowd crowd;
    build_tunnel(crowd, 1, 0.75F);
    for (const float y : {-10.0F, 10.0F}) crowd.obstacles.add(steer::Plane<vec2>{{0, y}, {0, -y}});
    const AgentHandle agent = send(
        crowd, {.vehicle = {.position = {-4, 2}, .max_turn_rate = 4}, .box = {0.3F, 0.3F, 0.6F}}, {4, 2});
    play(crowd, 1);
    Record record;
    time_to_arrive(crowd, {agent}, 20, [&] { record.add(crowd.agents(), crowd.obstacles, step_time); });
    CHECK(glm::distance(where(crowd, agent), {4, 2}) < 0.1F);
    CHECK(record.overlap < 0.002F);
}

TEST_CASE("a corner that the body cannot take is gone around, or reported") {
    for (const bool has_way_around : {true, false}) {
        CAPTURE(has_way_around);
        Crowd crowd;
        // An alley 3.8 wide, with a right angle.
        crowd.obstacles.add(Box{{0, 1.9F}, {18.1F, 20}});
        crowd.obstacles.add(Box{{0, has_way_around ? -20 : -2000}, {40, -1.9F}});
        crowd.obstacles.add(Box{{21.9F, -2}, {40, 20}});
        if (!has_way_around) {
            for (const Box& wall : {Box{{-2000, 19}, {18.1F, 20}}, Box{{-2000, -2000}, {-1999, 20}},
                                    Box{{-2000, -2000}, {1, -1999}}})
                crowd.obstacles.add(wall);
        }
        const AgentHandle agent = send(crowd, tank({-6, 0}), {20, 26});
        if (has_way_around) {
            drive(crowd, {agent}, 40);
            continue;
        }
        play(crowd, 20);
        CHECK(crowd.status(agent) == CrowdStatus::blocked);
        CHECK(crowd.progress(agent)->delay == Delay::unreachable);
    }
}

TEST_CASE("a boat that cannot reverse comes around") {
    Crowd crowd;
    const Agent boat{
        .vehicle = {.max_speed = 5, .max_force = 2, .radius = 2}, .turn_radius = 10, .max_reverse_speed = 0};
    CHECK(drive(crowd, {send(crowd, boat, {-5, 0}, {1, 0})}, 40).reversals == 0);
}

TEST_CASE("of two tanks that meet in a tunnel, one backs out") {
    Crowd crowd;
    build_tunnel(crowd, 40, 5);
    drive(crowd, {send(crowd, tank({-10, 0}), {45, 8}), send(crowd, tank({10, 0}, {-1, 0}), {-45, 8})}, 90);
}

TEST_CASE("a parked tank makes way, unless it holds its position") {
    for (const bool holds : {false, true}) {
        CAPTURE(holds);
        Crowd crowd;
        build_tunnel(crowd, 6, 6);
        const AgentHandle parked = crowd.add(tank({0, 0}));
        if (holds) crowd.hold_position(parked);
        play(crowd, 0.5F);
        const AgentHandle agent = send(crowd, tank({-25, 0}), {30, 0});
        if (!holds) drive(crowd, {agent}, 60);
        if (holds) play(crowd, 10);
        CHECK((where(crowd, parked) == vec2(0)) == holds);
    }
}

TEST_CASE("tanks with one goal gather around it") {
    Crowd crowd;
    Handles agents;
    for (int i = 0; i < 9; ++i) agents.push_back(send(crowd, tank(vec2(i / 3 * 10, i % 3 * 6)), {80, 6}));
    drive(crowd, agents, 90);
    for (const AgentHandle agent : agents) CHECK(glm::distance(where(crowd, agent), {80, 6}) < 16);
}

TEST_CASE("people step aside for a tank, and walk around one that is parked") {
    Crowd crowd;
    const Handles idlers = block(crowd, {30, -2}, 12, 4);
    const AgentHandle agent = send(crowd, tank({0, 0}), {60, 0});
    drive(crowd, {agent}, 20);
    drive(crowd, {crowd_play::send(crowd, {60, 4}, {60, -4})}, 15);
    CHECK(count_arrived(crowd, idlers) == 12);
}

TEST_CASE("a car goes around a building that goes up on its way") {
    Crowd crowd;
    const AgentHandle agent = send(crowd, car({0, 0}), {80, 0});
    play(crowd, 1);
    crowd.obstacles.add(Box{{40, -5}, {50, 5}});
    Record record;
    CHECK(time_to_arrive(crowd, {agent}, 30,
                         [&] { record.add(crowd.agents(), crowd.obstacles, step_time); }) < 20);
    CHECK(record.overlap < 0.002F);
    CHECK(record.reversals == 0);
}

TEST_CASE("a car passes queued goals without stopping, pauses, and closes in on a target") {
    Crowd crowd;
    const AgentHandle target = crowd.add(tank({120, 30}));
    const AgentHandle agent = send(crowd, car({0, 0}), {40, 0});
    crowd.queue_goal(agent, {80, 10});
    crowd.queue_approach_agent(agent, target, 2);
    play(crowd, 3);
    float slowest = 10;
    play(crowd, 6, [&] { slowest = std::min(slowest, glm::length(crowd.find_vehicle(agent)->velocity)); });
    CHECK(slowest > 3);
    crowd.pause(agent);
    play(crowd, 4);
    CHECK(crowd.find_vehicle(agent)->velocity == vec2(0));
    crowd.resume(agent);
    drive(crowd, {agent}, 30);
    CHECK(crowd.is_in_range(agent));
    CHECK(support::gap_to(crowd.agents()[1], crowd.agents()[0]) < 2 + 3.8F);
}

TEST_CASE("a car drives up a ramp, and over another below") {
    Crowd crowd;
    REQUIRE(crowd.mesh
                .set_polygons({.vertices = {{-60, 0, -5},
                                            {-40, 0, -5},
                                            {-40, 0, 5},
                                            {-60, 0, 5},
                                            {-15, 5, -5},
                                            {-15, 5, 5},
                                            {40, 5, -5},
                                            {40, 5, 5},
                                            {-5, 0, -50},
                                            {5, 0, -50},
                                            {5, 0, 50},
                                            {-5, 0, 50}},
                               .faces = {{0, 1, 2, 3}, {1, 4, 5, 2}, {4, 6, 7, 5}, {8, 9, 10, 11}}})
                .status == steer::MeshStatus::ok);
    const AgentHandle above = crowd.add(car({-50, 0}));
    const AgentHandle below = crowd.add(car({0, -45}, {0, 1}));
    crowd.set_goal(above, {30, 0}, 5);
    crowd.set_goal(below, {0, 40}, 0);
    drive(crowd, {above, below}, 12);
    CHECK(crowd.find_agent(above)->elevation == doctest::Approx(5));
}

TEST_CASE("fault: one tank spreads all of a squad") {
    Crowd crowd;
    steer::Squad<vec2> squad;
    for (const AgentHandle agent : block(crowd, {0, 5}, 20, 4)) squad.add(agent);
    squad.add(crowd.add(tank({0, -2})));
    squad.set_goal({50, 0});
    Record record;
    play(crowd, 70, [&] {
        squad.step(crowd, step_time);
        record.add(crowd.agents(), crowd.obstacles, step_time);
    });
    CHECK(squad.has_arrived(crowd));
    CHECK(record.overlap < 0.002F);
    CHECK(record.slip < 0.01F);
    CHECK(squad.formation().anchor.max_turn_rate <= 0.7F);
    float sum = 0;
    for (std::size_t i = 0; i < 20; ++i) {
        float nearest = 100;
        for (std::size_t k = 0; k < 20; ++k)
            nearest = k == i ? nearest
                             : std::min(nearest,
                                        glm::distance(crowd.vehicle(i).position, crowd.vehicle(k).position));
        sum += nearest;
    }
    CHECK(sum / 20 < 3);
}

TEST_CASE("vehicles follow wishes in a CrowdSolver") {
    struct Unit : Agent {
        vec2 goal;
        steer::CrowdMemory<vec2> memory{};
    };
    std::vector<Unit> units{
        {tank({-30, 0}), {30, 0}},
        {car({30, 1}, {-1, 0}), {-30, 1}},
        {tank({0, -30}, {-1, 0}), {0, 30}},
        {{.vehicle = {.position = {5, 9}, .max_turn_rate = 3}, .sidesteps = false}, {-5, -9}}};
    const steer::Obstacles<vec2> obstacles{steer::Circle<vec2>{{0, 15}, 2}};
    steer::CrowdSolver<vec2> solver;
    Record record;
    for (int step = 0; step < 1800; ++step) {
        record.add(std::vector<Agent>(units.begin(), units.end()), obstacles, step_time);
        REQUIRE(solver.step(
            units, [](const Unit& unit) { return steer::arrive(unit, unit.goal); }, &Unit::memory, step_time,
            obstacles));
    }
    CHECK(record.overlap < 0.002F);
    CHECK(record.slip < 0.01F);
    CHECK(record.swerve < 1.02F);
    for (const Unit& unit : units) CHECK(glm::distance(unit.vehicle.position, unit.goal) < 1);
}

TEST_CASE("a bad size, radius or heading is refused") {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    Crowd crowd;
    for (const Agent& agent : {Agent{.box = {1, 1, 0}}, Agent{.box = {0, 0, 1}}, Agent{.box = {2, -1, 1}},
                               Agent{.box = {1, 1, nan}}, Agent{.turn_radius = -1}, Agent{.turn_radius = nan},
                               Agent{.max_reverse_speed = -1}, tank({0, 0}, {0, 0}),
                               Agent{.vehicle = {.radius = 0}, .turn_radius = 1}})
        CHECK_FALSE(crowd.add(agent));
    const AgentHandle agent = crowd.add(tank({0, 0}));
    CHECK_FALSE(crowd.set_goal_facing(agent, {1, 0}));
    crowd.set_goal(agent, {9, 9});
    CHECK_FALSE(crowd.set_goal_facing(agent, {nan, 0}));
    CHECK_FALSE(crowd.has_room(vec2(3.6F, 0), 0.2F));
    CHECK(crowd.has_room(vec2(0, 2), 0.2F));
}

TEST_CASE("fault: speed above the limit snaps down") {
    SUBCASE("after a hit") {
        Crowd crowd;
        steer::Vehicle<vec2> alone{.max_speed = 2.5F, .max_force = 40, .mass = 2};
        const AgentHandle agent = crowd.add({alone});
        REQUIRE(crowd.push(agent, {30, 0}));
        steer::apply_impulse(alone, {30, 0});
        play(crowd, 2, [&] { steer::advance(alone, {.strength = 1}, step_time); });
        CHECK(where(crowd, agent).x == doctest::Approx(15.0 * 15 / 40).epsilon(0.05));
        CHECK(alone.position.x == doctest::Approx(15.0 * 15 / 40).epsilon(0.05));
    }
    SUBCASE("after the top speed is lowered") {
        for (Agent agent : {Agent{{.max_speed = 6, .max_force = 8}}, tank({0, 0})}) {
            Crowd crowd;
            const AgentHandle handle = send(crowd, agent, {100, 0});
            play(crowd, 3);
            agent = crowd.agents()[0];
            agent.vehicle.max_speed = 1.5F;
            crowd.set(handle, agent);
            float speed = 6;
            play(crowd, 2, [&] {
                const float before = std::exchange(speed, glm::length(crowd.vehicle(0).velocity));
                REQUIRE(before - speed <= agent.vehicle.max_force * step_time * 1.01F);
            });
            CHECK(speed == doctest::Approx(1.5).epsilon(0.01));
        }
    }
}

TEST_CASE("a thrown body slides along a wall, and never passes it") {
    for (const Agent& agent : {Agent{}, Agent{{.max_speed = 0}}, tank({0, 0})}) {
        for (const float speed : {15.0F, 300.0F}) {
            Crowd crowd;
            crowd.obstacles.add(steer::Segment<vec2>{{5, -1e4F}, {5, 1e4F}});
            const AgentHandle handle = crowd.add(agent);
            crowd.push(handle, vec2(0.8F, 0.6F) * speed);
            play(crowd, 2, [&] {
                REQUIRE(support::gap_to<vec2>(crowd.agents()[0], crowd.obstacles.shapes()[0]) > -0.002F);
            });
            CHECK(where(crowd, handle).y > 4.5F);
        }
    }
}

TEST_CASE("a thrown body shoves others by its mass, and is stopped by one that holds") {
    for (const bool holds : {false, true}) {
        Crowd crowd;
        const AgentHandle brute = crowd.add({{.max_force = 100, .mass = 10}});
        const AgentHandle other = crowd.add({{.position = {1.5F, 0}}});
        if (holds) crowd.hold_position(other);
        crowd.push(brute, {150, 0});
        play(crowd, 3, [&] { REQUIRE(deepest_overlap(crowd) < 0.002F); });
        CHECK((holds ? where(crowd, other).x == 1.5F : where(crowd, other).x > 6));
    }
}

}  // namespace crowd_vehicles
