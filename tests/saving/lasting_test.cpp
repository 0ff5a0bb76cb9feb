// What is left without the working state, which is all that a later release reads.

#include <steer/navigation/mesh_navigation.hpp>

#include "tests/saving/reloaded.hpp"
#include "tests/support/battle.hpp"
#include "tests/support/flock_scene.hpp"

using glm::vec2;
using saving::reloaded;
using support::Terrain;

TEST_CASE("without its working state, a crowd keeps its agents, orders and level") {
    for (const Terrain terrain : support::terrains) {
        CAPTURE(terrain);
        support::Battle<vec2> kept(terrain);
        const auto play = [](support::Battle<vec2>& battle, int from, int to) {
            for (int step = from; step < to; ++step) {
                battle.give_orders(step, 0.1F);
                battle.crowd.step(0.1F);
            }
        };
        play(kept, 0, 25);
        support::Battle<vec2> loaded = kept;
        loaded.crowd = reloaded(kept.crowd, false);
        loaded.squad = reloaded(kept.squad, false);
        CHECK(steer::save(loaded.crowd, {false}) == steer::save(kept.crowd, {false}));
        CHECK(loaded.crowd.is_holding(kept.units[22]));
        CHECK(loaded.crowd.queued_goal_count(kept.units[5]) == 1);
        CHECK(loaded.crowd.filter(kept.units[10])->costs[1] == steer::unlimited<float>);
        CHECK(!loaded.crowd.index_of(kept.units[3]));
        CHECK(loaded.crowd.obstacles.velocity(*loaded.crowd.obstacles.index_of(kept.cart)) == vec2(1, 0));

        play(loaded, 25, 500);
        CHECK(support::apart(loaded.crowd.find_vehicle(kept.units[1])->position, {24, 2.7F}) < 0.05);
        CHECK(support::apart(loaded.crowd.find_vehicle(kept.units[8])->position, {20, 3}) < 2.01);
        CHECK(support::apart(loaded.squad.formation().anchor.position, {26, 5}) < 0.05);
    }
}

TEST_CASE("a target that has just been removed leaves an agent with no order") {
    steer::Crowd<vec2> crowd;
    const auto hunter = crowd.add({});
    const auto prey = crowd.add({{.position = {9, 0}}});
    crowd.approach_agent(hunter, prey, 1);
    crowd.remove(prey);
    CHECK(reloaded(crowd, false).status(hunter) == steer::CrowdStatus::arrived);
}

TEST_CASE("stale handles stay stale, and later ones are those that the original gives") {
    auto flock = support::scattered_flock<glm::dvec3>(9);
    const steer::BoidHandle gone = flock.handle_at(4);
    flock.remove(gone);
    flock.remove(flock.handle_at(1));
    flock.set_scale(flock.add({1, 2, 3}), {.speed = 2});
    auto loaded = reloaded(flock, false);
    REQUIRE(loaded.size() == 8);
    for (std::size_t i = 0; i < flock.size(); ++i) {
        CHECK(loaded.handle_at(i) == flock.handle_at(i));
        CHECK(loaded.positions()[i] == flock.positions()[i]);
        CHECK(loaded.vehicle(i).max_speed == (i == 7 ? 4 : 2));
    }
    for (int i = 0; i < 3; ++i) CHECK(loaded.add({}) == flock.add({}));
    CHECK(!loaded.index_of(gone));
}

TEST_CASE("a mesh keeps the tiles that lie under an obstacle") {
    steer::TileGrid grid(9, 7, [](steer::Cell cell) { return (cell.x + 2 * cell.y) % 5 != 0; });
    steer::NavMesh<vec2> mesh(steer::Ground::xy);
    const steer::GridLayout<vec2> layout{0.7F, {-300, 20}};
    mesh.update(grid, layout);
    mesh.update({steer::Circle<vec2>{layout.to_world({4, 4}), 2}});
    auto loaded = reloaded(mesh, false);
    CHECK(!loaded.elevation(layout.to_world({4.5, 4.5})));
    CHECK(loaded.ground() == steer::Ground::xy);
    loaded.update(steer::Obstacles<vec2>());
    for (std::uint32_t i = 0; i < grid.cell_count(); ++i) {
        const steer::Cell cell = grid.cell_at(i);
        CHECK(loaded.elevation(layout.to_world(glm::dvec2(cell) + 0.5)).has_value() == grid.is_open(cell));
    }
}

TEST_CASE("a unit that stands at a link still does, and goes on from there") {
    steer::NavMesh<vec2> mesh;
    mesh.update({steer::Box<vec2>{{4, -50}, {5, 50}}});
    const steer::LinkHandle vault = mesh.add_link({3, 0}, {6, 0});
    steer::RouteSearch search;
    steer::Vehicle<vec2> unit;
    steer::Route<vec2> route;
    steer::order(unit, {9, 3}, steer::MeshNavigation(mesh, search), route);
    const auto walk = [&] {
        for (int step = 0; step < 60; ++step)
            steer::travel(unit, steer::MeshNavigation(mesh, search), route, 0.1F);
    };
    walk();
    mesh = reloaded(mesh, false);
    route = reloaded(route, false);
    REQUIRE(steer::progress(route, unit.position).link == vault);
    unit.position = steer::progress(route, unit.position).link_end.point;
    CHECK(steer::finish_link(route));
    walk();
    CHECK(route.status == steer::TravelStatus::arrived);
    CHECK(support::apart(unit.position, {9, 3}) < 0.05);
}

TEST_CASE_TEMPLATE("an empty object can be saved", Object, steer::Crowd<vec2>, steer::Squad<vec2>,
                   steer::Flock<glm::dvec3>, steer::Obstacles<glm::dvec3>, steer::NavMesh<vec2>,
                   steer::TileGrid, steer::WaypointGraph<vec2>, steer::Route<vec2>) {
    for (const bool exact : {false, true})
        CHECK(steer::save(reloaded(Object(), exact), {exact}) == steer::save(Object(), {exact}));
}
