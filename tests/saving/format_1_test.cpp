// The files in tests/data/format_1 are as version 0.2.0 saved them. Every later release must open them, so
// neither they nor what is checked here may ever change.

#include <steer/navigation/mesh_search.hpp>

#include "tests/saving/reloaded.hpp"

using glm::vec2;

using saving::opened;

TEST_CASE("format 1: obstacles") {
    auto set = opened<steer::Obstacles<vec2>>("format_1/obstacles");
    REQUIRE(set.shapes().size() == 6);
    CHECK(set.index_of({0, 2}) == 0);
    CHECK(!set.index_of({0, 1}));
    CHECK(std::get<steer::Circle<vec2>>(set.shapes()[0]).center == vec2(10, 5));
    CHECK((set.velocity(0) == vec2(0, 0.5F) && set.layers(0) == 6 && set.elevations(0).low == -1));
    CHECK(std::get<steer::Box<vec2>>(set.shapes()[1]).max == vec2(3, 4));
    CHECK(std::get<steer::OrientedBox<vec2>>(set.shapes()[2]).facing == vec2(0, 1));
    CHECK(std::get<steer::Segment<vec2>>(set.shapes()[3]).radius == 0.25F);
    CHECK(std::get<steer::Plane<vec2>>(set.shapes()[4]).point == vec2(0, -9));
    CHECK(std::get<steer::Polygon<vec2>>(set.shapes()[5]).points.back() == vec2(21, 2));
    CHECK(set.add(steer::Circle<vec2>{}) == steer::ObstacleHandle{6, 2});
}

TEST_CASE("format 1: a tile grid and a graph") {
    const auto grid = opened<steer::TileGrid>("format_1/tile_grid");
    CHECK((grid.width() == 4 && grid.height() == 3 && grid.is_open({2, 1}) && !grid.is_open({1, 1})));
    CHECK(grid.cost({2, 0}) == 3);

    const auto graph = opened<steer::WaypointGraph<vec2>>("format_1/waypoint_graph");
    REQUIRE((graph.nodes().size() == 2 && graph.edges().size() == 2));
    CHECK((graph.nodes()[1] == vec2(3, 4) && graph.edges()[0].cost == 5));
    CHECK((graph.edges()[1].cost == 7 && graph.edges()[1].one_way && !graph.edges()[1].enabled));
}

TEST_CASE("format 1: a mesh of that grid, and a route across its link") {
    auto mesh = opened<steer::NavMesh<vec2>>("format_1/mesh");
    CHECK(mesh.ground() == steer::Ground::xy);
    CHECK(!mesh.area_at({13, 23}));  // a blocked tile
    CHECK(!mesh.area_at({17, 25}));  // an obstacle
    CHECK((mesh.area_at({11, 25}) == 5 && mesh.area_cost(5) == 2 && mesh.area_at({10.5F, 20.5F}) == 0));
    steer::MeshSearch<vec2> search;
    search.find(mesh, {11, 22.5F}, {17, 23});
    CHECK(search.length() == doctest::Approx(0.5 + 4 + 2));
    CHECK((mesh.remove_link({0, 1}) && !mesh.remove_area({0, 1}) && mesh.remove_area({0, 2})));

    const auto route = opened<steer::Route<vec2>>("format_1/route");
    CHECK((route.status == steer::TravelStatus::moving && route.goal == vec2(17, 23)));
    CHECK(steer::length_left(route, {11, 22.5F}) == doctest::Approx(6.5));
}

TEST_CASE("format 1: a flock") {
    using glm::dvec3;
    const auto flock = opened<steer::Flock<dvec3>>("format_1/flock");
    REQUIRE(flock.size() == 2);
    CHECK(
        (flock.options.max_speed == 6 && flock.options.neighbor_radius == 3 && !flock.options.cruise_speed));
    CHECK((flock.options.wrap->max == dvec3(50) && flock.leader->position == dvec3(9)));
    CHECK((flock.index_of({2, 1}) == 0 && flock.index_of({1, 1}) == 1 && !flock.index_of({0, 1})));
    CHECK((flock.positions()[1] == dvec3(1, 2, 3) && flock.velocities()[1] == dvec3(4, 0, 0)));
    CHECK((flock.scale(1).speed == 2 && flock.scale(1).radius == 3));
}

TEST_CASE("format 1: a crowd on two floors and its squad carry out their orders") {
    auto crowd = opened<steer::Crowd<vec2>>("format_1/crowd");
    auto squad = opened<steer::Squad<vec2>>("format_1/squad");
    const auto agent = [&](std::uint32_t slot) { return *crowd.find_agent({slot, 1}); };
    REQUIRE((crowd.size() == 7 && !crowd.index_of({1, 1})));
    CHECK((crowd.search_budget == 500 && agent(0).time_gap == 1 && agent(7).priority == -7));
    CHECK((crowd.filter({0, 1})->costs[3] == 9 && crowd.queued_goal_count({0, 1}) == 1));

    for (int step = 0; step < 400; ++step) {
        squad.step(crowd, 0.1F);
        crowd.step(0.1F);
    }
    CHECK(support::apart(agent(0).vehicle.position, {5, 5}) < 0.05);
    CHECK(agent(0).elevation == doctest::Approx(4));
    CHECK(steer::nearest(crowd.obstacles, agent(2).vehicle.position)->distance < 0.76F);
    CHECK(support::apart(agent(3).vehicle.position, {12, 6}) < 1.01);
    CHECK(support::apart(agent(4).vehicle.position, {3, 2}) < 1.01);
    CHECK((crowd.is_holding({5, 1}) && agent(5).vehicle.position == vec2(12, 6)));
    CHECK(support::apart(agent(6).vehicle.position + agent(7).vehicle.position, {54, 6}) < 0.1);
    CHECK(std::abs(agent(6).vehicle.position.y - agent(7).vehicle.position.y) ==
          doctest::Approx(2).epsilon(0.05));
}
