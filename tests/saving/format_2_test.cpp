// The files in tests/data/format_2 have what format 2 adds. Once that is released, neither they nor what is
// checked here may ever change.

#include <steer/baking/bake.hpp>
#include <steer/navigation/mesh_search.hpp>

#include "tests/saving/reloaded.hpp"

TEST_CASE("format 2: a crowd with a patrol, artillery and a wide jump") {
    using glm::vec2;
    auto crowd = saving::opened<steer::Crowd<vec2>>("format_2/crowd");
    constexpr steer::AgentHandle guard{0, 1};
    constexpr steer::AgentHandle gun{1, 1};
    constexpr steer::AgentHandle giant{2, 1};
    REQUIRE((crowd.size() == 3 && crowd.queued_goal_count(guard) == 1));

    int jumps = 0;
    int sightings = 0;
    float highest = 0;
    for (int step = 0; step < 600; ++step) {
        crowd.step(0.1F);
        highest = std::max(highest, crowd.find_agent(guard)->elevation);
        for (const auto& [agent, kind] : crowd.events()) {
            jumps += agent == guard && kind == steer::CrowdEventKind::reached_link ? 1 : 0;
            sightings += agent == guard && kind == steer::CrowdEventKind::in_range ? 1 : 0;
        }
    }
    CHECK((jumps >= 4 && sightings >= 2));
    CHECK(highest == doctest::Approx(3).epsilon(0.01));
    CHECK((crowd.is_in_range(gun) && crowd.find_vehicle(gun)->position == vec2(-4, 9)));
    CHECK(crowd.status(giant) == steer::CrowdStatus::blocked);  // it is too large for the link
}

TEST_CASE("format 2: a crowd on chunks with heights, a slope filter and a step interval") {
    using glm::vec2;
    auto crowd = saving::opened<steer::Crowd<vec2>>("format_2/chunks");
    constexpr steer::AgentHandle climber{0, 1};
    constexpr steer::AgentHandle cart{1, 1};
    CHECK((crowd.step_interval(climber) == 2U && crowd.filter(cart)->downhill[0] == 2));
    CHECK(*crowd.mesh.elevation({5, 5}) == doctest::Approx(1));      // detail
    CHECK(*crowd.mesh.elevation({17.5F, 5}) == doctest::Approx(2));  // a height map
    CHECK((crowd.mesh.area_at({17, 5}) == 7U && crowd.mesh.area_at({12, 5}) == 0U));
    CHECK(steer::MeshSearch<vec2>().connects(crowd.mesh, {5, 5}, {5, 12}));  // across a welded crack

    for (int step = 0; step < 300; ++step) crowd.step(0.1F);
    CHECK(
        (crowd.status(climber) == steer::CrowdStatus::arrived && crowd.find_agent(climber)->elevation == 4));
    CHECK(crowd.status(cart) == steer::CrowdStatus::blocked);  // it may not go up the slope
    CHECK((!crowd.mesh.remove_chunk({1, 1}) && crowd.mesh.remove_chunk({3, 1})));
    CHECK_FALSE(crowd.mesh.elevation({25, 5}));
}

TEST_CASE("format 2: a crowd with a car and a guard who has been hit") {
    using glm::vec2;
    auto crowd = saving::opened<steer::Crowd<vec2>>("format_2/vehicles");
    REQUIRE(crowd.size() == 2);
    const steer::CrowdAgent<vec2>& car = crowd.agents()[0];
    const steer::CrowdAgent<vec2>& guard = crowd.agents()[1];
    CHECK((car.box == steer::BodyBox<float>{3, 1, 2} && car.turn_radius == 4 && car.max_reverse_speed == 1));
    CHECK((!guard.sidesteps && guard.vehicle.is_thrown));
    for (int step = 0; step < 400; ++step) crowd.step(0.1F);
    CHECK((glm::distance(car.vehicle.position, {20, 20}) < 0.1F && car.vehicle.facing.x < -0.99F));
}

// A floor from (10, 0) to (22, 8), with a deck from (14, 0) to (18, 4) that is 1.5 above it and 0.5 thick.
TEST_CASE("format 2: a bake with a low deck and its drops, and a mesh of it") {
    using glm::vec2;
    const auto bake = saving::opened<steer::Bake<vec2>>("format_2/bake");
    CHECK((bake.options().max_drop == 2.5F && bake.options().drop_area == 9));
    std::array meshes{steer::NavMesh<vec2>(), saving::opened<steer::NavMesh<vec2>>("format_2/baked_mesh")};
    meshes[0].update(bake);
    for (const steer::NavMesh<vec2>& mesh : meshes) {
        steer::MeshSearch<vec2> search;
        CHECK(search.connects(mesh, {12, 2}, {20, 2}, {.radius = 0.3F, .height = 1.4F}));
        CHECK(search.length() == doctest::Approx(8));
        CHECK(search.connects(mesh, {12, 2}, {20, 2}, {.radius = 0.3F, .height = 1.8F}));
        CHECK(search.length() > 9);
        CHECK(search.connects(mesh, {{16, 2}, 2}, {16, 7}, {.radius = 0.3F}));
        CHECK(std::any_of(search.route().begin(), search.route().end(), [&](const auto& waypoint) {
            return mesh.link_kind(waypoint.link) == steer::LinkKind::drop;
        }));
    }
}

TEST_CASE("format 2: a crowd with soft agents") {
    auto crowd = saving::opened<steer::Crowd<glm::vec2>>("format_2/soft");
    REQUIRE(crowd.size() == 3);
    CHECK((crowd.agents()[0].softness == 0 && crowd.agents()[1].softness == 0.4F));
    for (int step = 0; step < 300; ++step) crowd.step(0.05F);
    CHECK((crowd.is_in_range(crowd.handle_at(1)) && crowd.is_in_range(crowd.handle_at(2))));
}

// It is the start of tests/support/air_scene.hpp, as that was when the file was written.
TEST_CASE("format 2: a crowd in the air with ships and planes, and its volume") {
    using glm::vec3;
    auto crowd = saving::opened<steer::Crowd<vec3>>("format_2/fliers");
    REQUIRE(crowd.size() == 12);
    CHECK((crowd.vehicle(1).has_main_engine && crowd.vehicle(2).min_speed == 2));
    for (const auto& volume : {crowd.volume, saving::opened<steer::NavVolume<vec3>>("format_2/volume")}) {
        CHECK(steer::nearest(volume, {-20, 1, 1})->distance == doctest::Approx(6));  // a voxel
        CHECK(steer::nearest(volume, {16, 0, 0})->distance == doctest::Approx(2));   // a triangle
        CHECK(steer::nearest(volume, {7, 0, 0})->distance == doctest::Approx(1));    // an obstacle
    }
    for (int step = 0; step < 400; ++step) crowd.step(0.1F);
    CHECK(crowd.status(crowd.handle_at(0)) == steer::CrowdStatus::arrived);
}
