#include <steer/groups/squad.hpp>

#include "examples/support/worlds/air_run.hpp"
#include "examples/support/worlds/fleet.hpp"
#include "tests/support/air_play.hpp"
#include "tests/support/common.hpp"
#include "tests/support/hangar.hpp"

namespace {

using AirCrowd = steer::Crowd<glm::vec3>;

// The points of a lattice that is four by four across the x axis.
glm::vec3 rank_place(int i, float spacing) {
    return (glm::vec3(glm::ivec3(i / 16, i % 4, i / 4 % 4)) - 1.5F) * spacing;
}

bool has_air_event(const AirCrowd& crowd, steer::AgentHandle agent, steer::CrowdEventKind kind) {
    return std::count(crowd.events().begin(), crowd.events().end(), steer::CrowdEvent{agent, kind}) > 0;
}

}  // namespace

TEST_CASE("two swarms get through one hatch in time") {
    sim::AirRun<glm::vec3> run(*sim::read_plan("hatch"));
    support::AirRecord record;
    CHECK(record.run(run.crowd, 60));
    CHECK((record.is_clean() && run.arrivals() == 96));
}

TEST_CASE("fliers who meet head on pass each other, along any axis and at any frame rate") {
    for (const glm::vec3 way : {glm::vec3(9, 0, 0), glm::vec3(0, 9, 0), glm::vec3(0, 0, 9),
                                steer::detail::pole<glm::vec3>() * 9.0F}) {
        for (const float dt : {0.1F, 0.01F}) {
            AirCrowd crowd;
            for (const glm::vec3 start : {way, -way})
                crowd.set_goal(crowd.add({{.position = start}}), -start);
            support::AirRecord record;
            CHECK((record.run(crowd, 11, dt) && record.is_clean()));  // alone, each takes 9.3 s
        }
    }
}

TEST_CASE("fliers with one goal come to rest in a ball around it, hard or soft") {
    for (const float softness : {0.0F, 0.4F}) {
        AirCrowd crowd;
        for (int i = 0; i < 48; ++i)
            crowd.set_goal(crowd.add({.vehicle = {.position = rank_place(i, 2)}, .softness = softness}),
                           {15, 0, 0});
        support::AirRecord record;
        CHECK((record.run(crowd, 40) && record.is_clean()));
        // At the density of a loose heap, they fill a radius of 2.2.
        for (const auto& agent : crowd.agents())
            CHECK(support::apart(agent.vehicle.position, {15, 0, 0}) < 3.5);
    }
}

TEST_CASE("fliers pass a tunnel of voxels and a wall of triangles, under a small budget") {
    AirCrowd crowd;
    crowd.search_budget = 2000;
    steer::Voxels<float> tube{.cell_size = 0.5F};
    for (int i = 0; i < 8 * 60 * 60; ++i) {
        const glm::ivec3 cell(i % 8, i / 8 % 60 - 30, i / 480 - 30);
        if (glm::length(glm::vec2(cell.y, cell.z) + 0.5F) > 3) tube.cells.push_back(cell);
    }
    crowd.volume.add(tube);
    crowd.volume.add(std::array<glm::vec3, 3>{{{8, -6, -5}, {8, 6, -5}, {9, 0, 7}}},
                     std::array<std::uint32_t, 3>{0, 1, 2});
    for (int i = 0; i < 16; ++i)
        crowd.set_goal(crowd.add({{.position = rank_place(i, 2)}}), rank_place(i, 2) + glm::vec3(18, 0, 0));
    support::AirRecord record;
    CHECK((record.run(crowd, 35) && record.is_clean()));
}

TEST_CASE("a flier is blocked while its goal is sealed off, and goes on when a wall goes") {
    AirCrowd crowd;
    crowd.obstacles = support::hangar<glm::vec3>(4, true);
    crowd.obstacles.set_layers(crowd.obstacles.handle_at(1), 2);
    const auto drone = crowd.add({{.position = {-12, 0, 0}}});
    const auto ghost = crowd.add({.vehicle = {.position = {-12, 2, 0}}, .obstacle_mask = 1});
    crowd.set_goal(drone, {-2, 0, 0});
    crowd.set_goal(ghost, {-2, 2, 0});
    support::AirRecord record;
    CHECK_FALSE(record.run(crowd, 10));
    CHECK((crowd.status(drone) == steer::CrowdStatus::blocked &&
           crowd.status(ghost) == steer::CrowdStatus::arrived));
    CHECK(support::apart(crowd.find_vehicle(drone)->position, {-5.5F, 0, 0}) < 0.1);
    crowd.obstacles.remove(crowd.obstacles.handle_at(1));
    CHECK((record.run(crowd, 10) && record.is_clean()));
}

TEST_CASE("a flier routes around one who holds a hatch, and leaves solids that are built on it") {
    AirCrowd crowd;
    crowd.obstacles = support::hatch<glm::vec3>(2.2F, 0.04F);
    crowd.obstacles.add(steer::Box<glm::vec3>{{-9, -1, -1}, {-8, 1, 1}});
    crowd.obstacles.add(steer::Box<glm::vec3>{{-8, -1, -1}, {-7, 1, 1}});
    crowd.hold_position(crowd.add({{.radius = 0.07F}}));
    crowd.set_goal(crowd.add({{.position = {-8.01F, 0, 0}, .radius = 0.06F}}), {4, 0, 0});
    CHECK(support::AirRecord().run(crowd, 25));
}

TEST_CASE("a flier attacks only with a clear line, and patrols queued goals") {
    AirCrowd crowd;
    crowd.obstacles = support::hangar<glm::vec3>(4);
    const auto prey = crowd.add({{.position = {3, 0, 0}}});
    const auto hunter = crowd.add({{.position = {7, 0, 0}, .max_speed = 5}});
    const auto guard = crowd.add({{.position = {20, 0, 0}, .max_speed = 5}});
    crowd.approach_agent(hunter, prey, 5);
    for (const float z : {9.0F, -9.0F}) crowd.queue_goal(guard, {20, 0, z});
    crowd.loop_goals(guard);
    int sightings = 0;
    int passes = 0;
    for (int step = 0; step < 400; ++step) {
        const float z = crowd.find_vehicle(guard)->position.z;
        crowd.step(0.05F);
        passes += z * crowd.find_vehicle(guard)->position.z < 0 ? 1 : 0;
        sightings += has_air_event(crowd, hunter, steer::CrowdEventKind::in_range) ? 1 : 0;
    }
    CHECK((sightings == 1 && crowd.find_vehicle(hunter)->position.x < 4 && passes >= 3));
    CHECK(crowd.agents_in_circle({3, 0, 1}, 0.6F) == std::vector{prey});
    CHECK(crowd.agents_in_cone({3, 0, -9}, {0, 0.05F, 1}, 10, 0.1F) == std::vector{prey});
    CHECK((!crowd.has_room({{3, 0, 0.9F}}, 0.5F) && crowd.has_room({{3, 0, 1.1F}}, 0.5F)));
    crowd.remove(prey);
    crowd.step(0.05F);
    CHECK(has_air_event(crowd, hunter, steer::CrowdEventKind::lost_target));
}

TEST_CASE("a crowd in the air refuses what belongs on the ground") {
    AirCrowd crowd;
    CHECK_FALSE(crowd.add({.box = {1, 1, 1}}));
    CHECK_FALSE(crowd.add({.turn_radius = 2}));
    CHECK_FALSE(crowd.add({.elevation = 2}));
    CHECK_FALSE(crowd.add({{.position = {0, 0, steer::unlimited<float>}}}));
    CHECK_FALSE(crowd.add({{.max_turn_rate = 0, .has_main_engine = true}}));
}

TEST_CASE("a fleet docks by its main engines alone") {
    sim::Fleet fleet(8, 1);
    support::AirRecord record;
    while (fleet.count_docked() < 8) {
        REQUIRE(fleet.steps < 2700);
        record.note(fleet.crowd);
        fleet.step();
        record.judge(fleet.crowd, sim::Fleet::dt);
    }
    CHECK(record.is_clean());
}

TEST_CASE("planes in a crowd leave a hangar, and keep flying at their goals") {
    AirCrowd crowd;
    crowd.obstacles = support::hangar<glm::vec3>(45);
    for (int i = 0; i < 6; ++i) {
        const auto plane = crowd.add({{.position = rank_place(i, 15),
                                       .velocity = {10, 0, 0},
                                       .max_speed = 30,
                                       .max_force = 20,
                                       .radius = 2,
                                       .max_turn_rate = 1.5F,
                                       .min_speed = 10}});
        crowd.set_goal(plane, rank_place(i, 60) + glm::vec3(220, 0, 0));
    }
    support::AirRecord record;
    CHECK(record.run(crowd, 40));
    for (int step = 0; step < 200; ++step) {
        record.step(crowd, 0.05F);
        for (const auto& agent : crowd.agents()) REQUIRE(glm::length(agent.vehicle.velocity) > 9.99F);
    }
    CHECK((record.is_clean() && record.run(crowd, 0.05F)));
}

TEST_CASE("fault: a plane that holds its position flies into its neighbor") {
    AirCrowd crowd;
    crowd.hold_position(crowd.add({{.max_speed = 6, .max_turn_rate = 2, .min_speed = 2}}));
    crowd.hold_position(crowd.add({{.position = {1, 0, 0}}}));
    support::AirRecord record;
    for (int step = 0; step < 300; ++step) record.step(crowd, 0.03F);
    CHECK(record.overlap < 0.002F);
}

TEST_CASE("ships with one main engine also swap places in 2D") {
    steer::Crowd<glm::vec2> crowd;
    for (const float x : {-30.0F, 30.0F})
        crowd.set_goal(
            crowd.add({{.position = {x, 0}, .max_speed = 9, .max_turn_rate = 2, .has_main_engine = true}}),
            {-x, 0});
    for (int step = 0; step < 600; ++step) {
        crowd.step(0.05F);
        REQUIRE(support::apart(crowd.vehicle(0).position, crowd.vehicle(1).position) >= 1);
    }
    CHECK((crowd.status(crowd.handle_at(0)) == steer::CrowdStatus::arrived &&
           crowd.vehicle(0).position.x > 29.9F));
}

TEST_CASE("a squad flies out of a hangar, and ends level in its shape") {
    using glm::vec3;
    vec3 up(0, 1, 0);
    vec3 facing(1, 0, 0);
    SUBCASE("y is up") {}
    SUBCASE("z is up") { up = {0, 0, 1}; }
    SUBCASE("it faces straight up, where any roll is level") { facing = up; }
    AirCrowd crowd;
    crowd.obstacles = support::hangar<vec3>(6);
    steer::Squad<vec3> squad({.shape = steer::FormationShape::line, .spacing = 2, .up = up});
    for (int i = 0; i < 4; ++i) squad.add(crowd.add({{.position = rank_place(i, 2), .max_speed = 5}}));
    const vec3 goal(25, 9, 0);
    squad.set_goal(goal, facing);
    support::AirRecord record;
    for (int step = 0; step == 0 || !squad.has_arrived(crowd); ++step) {
        REQUIRE(step < 1200);
        squad.step(crowd, 0.05F);
        record.step(crowd, 0.05F);
    }
    CHECK(record.is_clean());
    const vec3 wing = facing == up ? steer::unit(steer::lateral(crowd.vehicle(0).position - goal, up))
                                   : glm::cross(facing, up);
    for (const float aside : {-3.0F, -1.0F, 1.0F, 3.0F})
        CHECK(crowd.agents_in_circle(goal + wing * aside, 0).size() == 1);
}

TEST_CASE("a formation in space keeps slots above and below its anchor") {
    using glm::vec3;
    std::vector<steer::Vehicle<vec3>> wing(3, {.max_speed = 6});
    wing[1].position.y = 2;
    wing[2].position.y = -2;
    steer::Formation<vec3> formation({.own_slots = {{2, 0, 0}, {0, 3, 0}, {0, -3, 0}}});
    formation.arrange(wing);
    for (int step = 0; step < 600; ++step) {
        for (std::size_t i = 0; i < 3; ++i)
            steer::advance(wing[i], steer::keep_formation(wing[i], formation, i), 0.05F);
        formation.step(wing, steer::arrive(formation.anchor, {0, 0, 40}), 0.05F);
    }
    CHECK(support::apart(wing[1].position, {0, 3, 40}) < 0.1);
    CHECK(support::apart(wing[2].position, {0, -3, 40}) < 0.1);
}

TEST_CASE(
    "ships that cross over a carrier's long way to a stop keep to their force, and it keeps its course") {
    using glm::vec3;
    for (const float berth : {20.0F, 26.0F}) {
        AirCrowd crowd;
        const auto carrier = crowd.add({.vehicle = {.max_speed = 4,
                                                    .max_force = 1,
                                                    .radius = 15,
                                                    .max_turn_rate = 0.2F,
                                                    .has_main_engine = true},
                                        .priority = 1});
        crowd.set_goal(carrier, {2000, 0, 0});
        const std::array<vec3, 4> berths{{{0, 0, berth}, {0, 0, -berth}, {0, berth, 0}, {0, -berth, 0}}};
        for (const float x : {0.0F, 8.0F, 16.0F, 24.0F})
            crowd.add({{.position = {x, -80, 30},
                        .max_speed = 20,
                        .max_force = 8,
                        .radius = 3,
                        .max_turn_rate = 1.5F,
                        .has_main_engine = true}});
        for (int step = 0; step < 900; ++step) {
            const std::vector before(crowd.agents().begin(), crowd.agents().end());
            for (std::size_t i = 1; i <= berths.size(); ++i)
                crowd.set_wish(crowd.handle_at(i),
                               steer::offset_pursuit(crowd.vehicle(i), crowd.vehicle(0), berths[i - 1]));
            crowd.step(1.0F / 30);
            for (std::size_t i = 0; i < crowd.size(); ++i)
                REQUIRE(30 * glm::distance(before[i].vehicle.velocity, crowd.vehicle(i).velocity) <
                        1.01F * crowd.vehicle(i).max_force);
            REQUIRE(crowd.vehicle(0).facing.x > 0.99F);
        }
        for (std::size_t i = 1; i <= berths.size(); ++i)
            CHECK(glm::distance(crowd.vehicle(i).position,
                                steer::offset_point(crowd.vehicle(0), berths[i - 1])) < 1);
    }
}

TEST_CASE("a plane that a wish takes past an idler has not arrived at its goal") {
    AirCrowd crowd;
    crowd.add({{.position = {20, 4, 0}}});
    const auto plane =
        crowd.add({{.velocity = {6, 0, 0}, .max_speed = 6, .max_turn_rate = 1, .min_speed = 4}});
    crowd.set_goal(plane, {0, 500, 0});
    for (int step = 0; step < 150; ++step) {
        crowd.set_wish(plane, {.velocity = {6, 0, 0}, .strength = 1});
        crowd.step(1.0F / 30);
        REQUIRE(crowd.status(plane) != steer::CrowdStatus::arrived);
    }
}

TEST_CASE("planes with one goal or one target keep their least speed") {
    for (int trial = 0; trial < 9; ++trial) {
        CAPTURE(trial);
        AirCrowd crowd;
        // It is far away, at rest or under way.
        const auto target = crowd.add({.vehicle = {.position = {0, trial % 3 == 0 ? 900 : 0, 0},
                                                   .max_speed = 4,
                                                   .max_force = 1,
                                                   .radius = 15,
                                                   .max_turn_rate = 0.2F,
                                                   .has_main_engine = true},
                                       .priority = 1});
        if (trial % 3 == 2) crowd.set_goal(target, {2000, 0, 0});
        for (int i = 0; i < 1 + 2 * (trial / 3); ++i) {
            const auto plane = crowd.add({{.position = {-100, 0, 10 * i},
                                           .velocity = {15, 0, 0},
                                           .max_speed = 30,
                                           .max_force = 40,
                                           .radius = 1,
                                           .max_turn_rate = 2,
                                           .min_speed = 12}});
            trial % 3 == 0 ? crowd.set_goal(plane, {0, 0, 0}) : crowd.approach_agent(plane, target, 30);
        }
        float least = 30;
        for (int step = 0; step < 900; ++step) {
            crowd.step(1.0F / 30);
            for (const auto& plane : crowd.agents().subspan(1))
                least = std::min(least, glm::length(plane.vehicle.velocity));
        }
        CHECK(least > 11.99F);
    }
}

TEST_CASE("the nearest allowed velocity in 3D is no farther than any that sampling finds") {
    using glm::vec3;
    steer::Random random{3};
    for (int round = 0; round < 200; ++round) {
        std::vector<steer::HalfPlane<vec3>> planes;
        planes.reserve(6);
        for (int i = 0; i < 1 + round % 6; ++i)
            planes.push_back({random.direction<vec3>(), random.uniform(-0.5F, 0.7F)});
        const vec3 target = random.uniform(vec3(-2), vec3(2));
        const auto allows = [&](vec3 v, float slack) {
            return glm::length(v) <= 1 + slack &&
                   std::all_of(planes.begin(), planes.end(), [&](const auto& plane) {
                       return glm::dot(v, plane.normal) <= plane.limit + slack;
                   });
        };
        const auto found = steer::detail::nearest_allowed<vec3>(target, vec3(0), 1, planes);
        REQUIRE((!found || allows(*found, 1e-4F)));
        for (int sample = 0; sample < 300; ++sample) {
            const vec3 v = random.uniform(vec3(-1), vec3(1));
            if (allows(v, 0))
                REQUIRE((found && glm::distance(*found, target) <= glm::distance(v, target) + 1e-4F));
        }
    }
}
