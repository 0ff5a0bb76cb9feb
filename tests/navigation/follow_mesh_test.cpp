// Units that follow routes on a mesh, and the follower with a planner of a game's own.

#include <algorithm>
#include <cmath>

#include <steer/navigation/mesh_navigation.hpp>

#include "tests/support/common.hpp"
#include "tests/support/two_floors.hpp"

namespace {

using glm::vec2;
using glm::vec3;

// It knows one way: by the point (0, 5).
struct OneBend {
    static steer::RouteStatus plan(const steer::Place<vec2>& start, const steer::Place<vec2>& goal, float,
                                   std::vector<steer::Waypoint<vec2>>& route) {
        route = {{start}, {.place = {0, 5}, .pinned = true}, {goal}};
        return steer::RouteStatus::found;
    }
    static bool is_clear(const steer::Place<vec2>&, const steer::Place<vec2>&, float) { return true; }
    static float free_distance(const steer::Place<vec2>&, vec2, float) { return steer::unlimited<float>; }
    static std::optional<float> margin(const steer::Place<vec2>&, float) { return 0; }
    static steer::LevelFingerprints fingerprints() { return {}; }
    static steer::Box<vec2> changed_since(std::uint64_t) { return {}; }
};

}  // namespace

TEST_CASE("a 3D unit goes up a ramp to the floor above it, by either follower") {
    steer::NavMesh<vec2> mesh;
    REQUIRE(mesh.set_polygons(support::two_floors<float>()).status == steer::MeshStatus::ok);
    steer::RouteSearch search;
    const steer::MeshNavigation navigation(mesh, search);
    // Around the corners (26, 10), (26, 11) and (10, 11).
    const float shortest = std::hypot(21.0F, 5.0F) + 1 + 16 + std::hypot(5.0F, 6.0F);
    for (const bool steers : {true, false}) {
        CAPTURE(steers);
        steer::Vehicle<vec3> unit{.position = {5, 0, 5}};
        steer::Route<vec2> route;
        REQUIRE(steer::order(unit, {5, 4, 5}, navigation, route) == steer::TravelStatus::moving);
        float walked = 0;
        for (int step = 0; step < 600 && route.is_under_way(); ++step) {
            const vec3 before = unit.position;
            if (steers) {
                steer::advance(unit, steer::navigate(unit, navigation, route, 0.05F), navigation, 0.05F);
            } else {
                steer::travel(unit, navigation, route, 0.05F);
            }
            walked += std::hypot(unit.position.x - before.x, unit.position.z - before.z);
            REQUIRE(std::abs(unit.position.y - before.y) < 0.03F);  // a step of 0.1 on a slope of a quarter
            if (unit.position.z > 11)
                REQUIRE(std::abs(unit.position.y - std::clamp((26 - unit.position.x) / 4, 0.0F, 4.0F)) <
                        1e-3F);
        }
        CHECK(route.status == steer::TravelStatus::arrived);
        CHECK(support::apart(unit.position, {5, 4, 5}) < 1e-4);
        CHECK(walked > shortest - 0.1F);
        CHECK(walked < shortest * 1.04F);
    }
}

TEST_CASE("a unit waits at a link until the game has taken it across") {
    steer::NavMesh<vec2> mesh;
    mesh.update({steer::Segment<vec2>{{5, -50}, {5, 50}}});
    const steer::LinkHandle vault = mesh.add_link({4, 3}, {6, 3});
    steer::RouteSearch search;
    const steer::MeshNavigation navigation(mesh, search);
    for (const bool steers : {true, false}) {
        steer::Vehicle<vec2> unit;
        steer::Route<vec2> route;
        const auto play = [&] {
            for (int step = 0; step < 200; ++step) {
                if (steers) steer::advance(unit, steer::navigate(unit, navigation, route, 0.05F), 0.05F);
                if (!steers) steer::travel(unit, navigation, route, 0.05F);
            }
        };
        steer::order(unit, {10, 0}, navigation, route);
        CHECK(steer::progress(route, unit.position).length_left == doctest::Approx(12));
        CHECK_FALSE(steer::finish_link(route));
        play();
        const steer::OrderProgress<vec2> waiting = steer::progress(route, unit.position);
        CHECK(route.status == steer::TravelStatus::moving);
        CHECK(waiting.delay == steer::Delay::at_link);
        CHECK(waiting.link == vault);
        CHECK(support::apart(unit.position, {4, 3}) < 0.5001);  // its radius
        CHECK(support::apart(waiting.link_end.point, {6, 3}) < 1e-5);
        unit.position = waiting.link_end.point;
        CHECK(steer::finish_link(route));
        play();
        CHECK(route.status == steer::TravelStatus::arrived);
        CHECK(support::apart(unit.position, {10, 0}) < 1e-4);
    }
}

TEST_CASE("a unit on tiles keeps off them and out of the mud, and follows a change") {
    steer::TileGrid grid(20, 11, [](steer::Cell cell) { return cell.x != 5 || cell.y == 1 || cell.y == 8; });
    steer::NavMesh<vec2> mesh;
    mesh.update(grid);
    const steer::Box<vec2> mud{{10, 3}, {14, 11}};
    mesh.add_area(mud, 1);
    mesh.set_area_cost(1, 20);
    steer::RouteSearch search;
    const steer::MeshNavigation navigation(mesh, search);
    steer::Vehicle<vec2> unit{.position = {1.5F, 1.5F}, .radius = 0.4F};
    steer::Route<vec2> route;
    steer::order(unit, {18, 9}, navigation, route);
    for (int step = 0; step < 600; ++step) {
        if (step == 10) grid.set_blocked({5, 1}, true);
        mesh.update(grid);
        steer::advance(unit, steer::navigate(unit, navigation, route, 0.05F), 0.05F);
        REQUIRE(route.status != steer::TravelStatus::stuck);
        REQUIRE_FALSE(steer::contains(mud, unit.position));
        for (const auto& wall : {steer::Box<vec2>{{5, 0}, {6, 8}}, steer::Box<vec2>{{5, 9}, {6, 11}}})
            REQUIRE(steer::nearest(wall, unit.position).distance >= 0.4F);
    }
    CHECK(route.status == steer::TravelStatus::arrived);
    CHECK(support::apart(unit.position, {18, 9}) < 1e-4);
}

TEST_CASE("the follower takes a planner of a game's own") {
    static_assert(steer::PlannerOf<OneBend, vec2>);
    steer::Vehicle<vec2> unit{.max_speed = 1, .radius = 0};
    steer::Route<vec2> route;
    steer::order(unit, {12, 0}, OneBend{}, route);
    int seconds = 1;
    while (steer::travel(unit, OneBend{}, route, 1) == steer::TravelStatus::moving) ++seconds;
    CHECK((seconds == 18 || seconds == 19));  // 5 + 13, and perhaps a rounding error more
    CHECK(unit.position == vec2(12, 0));
}

TEST_CASE("a unit that is moved back is not stuck") {
    const steer::NavMesh<vec2> open;
    steer::RouteSearch search;
    const steer::MeshNavigation navigation(open, search);
    steer::Vehicle<vec2> unit;
    steer::Route<vec2> route;
    steer::order(unit, {100, 0}, navigation, route);
    for (int step = 0; step < 400; ++step) {
        if (step == 20) unit.position.x -= 40;
        steer::advance(unit, steer::navigate(unit, navigation, route, 0.05F), 0.05F);
        REQUIRE(route.status == steer::TravelStatus::moving);
    }
}
