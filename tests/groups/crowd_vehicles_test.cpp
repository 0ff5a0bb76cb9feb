// Agents that move only the way they face: people, tanks and cars.

#include <steer/groups/squad.hpp>

#include "tests/support/crowd_variations.hpp"
#include "tests/support/vehicle_play.hpp"

namespace crowd_vehicles {
namespace {

using namespace vehicle_play;
using vehicle_play::send;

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

TEST_CASE("fault: a wish drives a vehicle into a wall, a little in each step") {
    for (const Agent& agent : {tank({0, 0}), car({0, 0})}) {
        Crowd crowd;
        crowd.obstacles.add(Box{{30, -500}, {31, 500}});
        const AgentHandle handle = crowd.add(agent);
        Record record;
        play(crowd, 60, [&] {
            crowd.set_wish(handle, steer::seek(crowd.vehicle(0), {100, 5}));
            record.add(crowd.agents(), crowd.obstacles, step_time);
        });
        CHECK(record.overlap < 0.002F);
    }
}

TEST_CASE("fault: vehicles that start in overlap never set off") {
    for (const vec2 offset : {vec2(0), vec2(3, 0.5F), vec2(0, 1.9F)}) {
        Crowd crowd;
        const Handles cars{send(crowd, car({0, 0}), {30, -10}), send(crowd, car(offset), {30, 10})};
        time_to_arrive(crowd, cars, 40);
        CHECK(count_arrived(crowd, cars) == 2);
    }
}

TEST_CASE("fault: a tank that stands close along a wall drives to its end to get away") {
    Crowd crowd;
    crowd.obstacles.add(Box{{-100, -5}, {100, -1.8F}});
    CHECK(drive(crowd, {send(crowd, tank({0, 0}), {30, 3})}, 12).reversals == 0);
}

TEST_CASE("fault: a boat moors bow first, and cannot leave") {
    for (const float room : {4.0F, 5.0F, 6.0F}) {
        Crowd crowd;
        crowd.obstacles.add(Box{{40, -500}, {50, 500}});
        const AgentHandle agent = send(crowd, boat({0, 0}), {40 - room, 0});
        drive(crowd, {agent}, 30);
        crowd.set_goal(agent, {0, 0});
        CHECK(drive(crowd, {agent}, 30).reversals == 0);
    }
}

TEST_CASE("fault: a car turns its back on a shut gate") {
    Crowd crowd;
    for (const Box& wall :
         {Box{{25, -9}, {26, 9}}, {{25, -9}, {60, -8}}, {{25, 8}, {60, 9}}, {{59, -9}, {60, 9}}})
        crowd.obstacles.add(wall);
    const AgentHandle agent = send(crowd, car({-10, 0}), {30, 0});
    play(crowd, 40);
    CHECK(crowd.status(agent) == steer::CrowdStatus::blocked);
    CHECK(crowd.vehicle(0).facing.x > 0.99F);
    CHECK(where(crowd, agent).x > 25 - 3.6F - 1);
}

TEST_CASE("fault: a car never gets in range of a slower one that flees") {
    for (const float range : {3.0F, 15.0F}) {
        Crowd crowd;
        Agent slow = car({40, 0});
        slow.vehicle.max_speed = 5;
        const AgentHandle quarry = send(crowd, slow, {900, 0});
        const AgentHandle chaser = crowd.add(car({0, 0}));
        crowd.approach_agent(chaser, quarry, range);
        play(crowd, 20);
        play(crowd, 20, [&] { REQUIRE(crowd.is_in_range(chaser)); });
    }
}

TEST_CASE("fault: the rear rank of a squad weaves on a straight march") {
    Crowd crowd;
    steer::Squad<vec2> squad({.shape = steer::FormationShape::grid});
    for (const vec2 side : {vec2(1, 1), vec2(1, -1), vec2(-1, 1), vec2(-1, -1)})
        squad.add(crowd.add(tank(side * 5.84F)));
    squad.set_goal({100, 0}, {1, 0});
    play(crowd, 30, [&] {
        squad.step(crowd, step_time);
        for (const Agent& each : crowd.agents()) REQUIRE(each.vehicle.facing.x > 0.999F);
    });
    CHECK(squad.has_arrived(crowd));
}

TEST_CASE("fault: an idler who has to turn first never steps aside") {
    Crowd crowd;
    crowd.add(
        {.vehicle = {.position = {4.3F, 0.9F}, .facing = {-1, 0}, .max_turn_rate = 4}, .sidesteps = false});
    play(crowd, 1);
    drive(crowd, {send(crowd, car({0, 0}), {30, 0})}, 12);
}

TEST_CASE("one whose goal is right beside a parked tank stops next to that, and turns to its facing") {
    Crowd crowd;
    crowd.add(tank({10, 0}));
    const AgentHandle walker = send(crowd, Agent{{.position = {10, 8}}}, {10, 1.9F}, {1, 0});
    time_to_arrive(crowd, {walker}, 15);
    CHECK(crowd.status(walker) == steer::CrowdStatus::arrived);
    CHECK(glm::distance(where(crowd, walker), {10, 2.2F}) < 0.25F);
}

TEST_CASE("fault: a car stops beside its goal, though the one on that has left") {
    Crowd crowd;
    const AgentHandle parked = crowd.add(car({40, 0}));
    crowd.hold_position(parked);
    const AgentHandle agent = send(crowd, car({0, 0}), {40, 0});
    play(crowd, 2);
    crowd.remove(parked);
    time_to_arrive(crowd, {agent}, 20);
    CHECK(glm::distance(where(crowd, agent), {40, 0}) < 0.1F);
}

TEST_CASE("fault: a tank stays short of its goal for one who stands beyond that") {
    Crowd crowd;
    const AgentHandle parked = crowd.add(tank({40, 0}));
    crowd.hold_position(parked);
    crowd.hold_position(crowd.add(Agent{{.position = {47, 0}}}));
    const AgentHandle agent = send(crowd, tank({0, 0}), {40, 0});
    time_to_arrive(crowd, {agent}, 30);
    crowd.remove(parked);
    play(crowd, 20);
    CHECK(glm::distance(where(crowd, agent), {40, 0}) < 0.1F);
}

// Over a step of length s from a left bend into a right one, the chord is s / 4r off the facing.
TEST_CASE("fault: a car seems to slide in a long step from one bend into the opposite one") {
    constexpr float dt = 0.25F;
    const auto rig = steer::detail::rig_of(car({0, 0}));
    const auto flat = [](glm::vec2) { return steer::detail::Grade<float>{}; };
    steer::detail::Way<glm::vec2> way;
    way.add(rig, steer::detail::frame_of(car({0, 0}).vehicle), {4.5F, 1}, flat);
    way.add(rig, steer::detail::after(way.stretches.back().start, way.stretches.back().arc), {9, -2}, flat);
    way.station = 4.4F;
    const float step = steer::detail::speed_limit(rig, way, dt).speed * dt;
    CHECK(step / (4 * 4.5F) < steer::pi<float> / 90);
}

TEST_CASE("fault: cars and a throng with one goal never settle") {
    for (const float cars_start : {-10.0F, -70.0F, -78.0F, -150.0F}) {
        CAPTURE(cars_start);
        Crowd crowd;
        Handles all = block(crowd, {-45, -6}, 100, 10);
        for (int i = 0; i < 5; ++i)
            all.push_back(crowd.add(car({cars_start, 4.0F * static_cast<float>(i - 2)})));
        for (const AgentHandle agent : all) crowd.set_goal(agent, {0, 0});
        CHECK(time_to_arrive(crowd, all, 100) < 100);
    }
}

TEST_CASE("fault: a car cuts through dear ground") {
    Crowd crowd;
    const Box mud{{15, -6}, {30, 6}};
    crowd.mesh.add_area(mud, 1);
    crowd.mesh.set_area_cost(1, 100);
    const Handles agents{send(crowd, car({0, 0}), {45, 0})};
    time_to_arrive(crowd, agents, 30,
                   [&] { REQUIRE(steer::nearest(mud, where(crowd, agents[0])).distance > -0.3F); });
    CHECK(count_arrived(crowd, agents) == 1);
}

TEST_CASE("fault: a boat in a CrowdSolver orbits a stop that is inside its turning circle") {
    std::array agents{boat({0, 0})};
    std::array<steer::CrowdMemory<vec2>, 1> memories{};
    std::array<vec2, 1> velocities{};
    std::array<vec2, 1> facings{};
    steer::CrowdSolver<vec2> solver;
    steer::Vehicle<vec2>& body = agents[0].vehicle;
    for (int step = 0; step < 600; ++step) {
        const std::array wishes{steer::arrive(body, {0, 4})};
        solver.solve({agents, wishes, memories, velocities, facings}, step_time);
        body.velocity = velocities[0];
        body.position += body.velocity * step_time;
        body.facing = facings[0];
    }
    CHECK(glm::distance(body.position, {0, 4}) < 0.1F);
}

}  // namespace crowd_vehicles
