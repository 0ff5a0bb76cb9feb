// An object that is loaded anew before every step must keep the bits of one that is never saved.

#include <algorithm>

#include <steer/navigation/mesh_navigation.hpp>

#include "tests/saving/reloaded.hpp"
#include "tests/support/battle.hpp"
#include "tests/support/flock_scene.hpp"
#include "tests/support/generated_maps.hpp"

using glm::vec2;
using saving::reloaded;
using support::Terrain;

TEST_CASE("a crowd and a squad go on with the same bits, on any ground") {
    for (const Terrain terrain : support::terrains) {
        CAPTURE(terrain);
        support::Battle<vec2> kept(terrain);
        support::Battle<vec2> loaded = kept;
        for (int step = 0; step < 160; ++step) {
            CAPTURE(step);
            // A save may come before the game's orders, or after them.
            if (step % 2 == 0) loaded.crowd = reloaded(loaded.crowd);
            loaded.squad = reloaded(loaded.squad);
            kept.give_orders(step, 0.1F);
            loaded.give_orders(step, 0.1F);
            if (step % 2 == 1) loaded.crowd = reloaded(loaded.crowd);
            kept.crowd.step(0.1F);
            loaded.crowd.step(0.1F);

            REQUIRE(loaded.crowd.size() == kept.crowd.size());
            for (std::size_t i = 0; i < kept.crowd.size(); ++i) {
                const steer::AgentHandle agent = kept.crowd.handle_at(i);
                REQUIRE(loaded.crowd.index_of(agent) == i);
                REQUIRE(loaded.crowd.vehicle(i).position == kept.crowd.vehicle(i).position);
                REQUIRE(loaded.crowd.vehicle(i).facing == kept.crowd.vehicle(i).facing);
                REQUIRE(loaded.crowd.progress(agent)->delay == kept.crowd.progress(agent)->delay);
            }
        }
        CHECK(kept.crowd.find_vehicle(kept.units[0])->position.x > 16);  // through the door
        CHECK(steer::save(loaded.crowd) == steer::save(kept.crowd));
    }
}

TEST_CASE("a flock goes on with the same bits, with its leader, scales and reactions") {
    using glm::dvec3;
    auto kept = support::scattered_flock<dvec3>(150);
    const auto hawks = support::scattered_flock<dvec3>(3);
    const steer::Obstacles<dvec3> rocks{steer::Sphere<dvec3>{{5, 1, 1}, 1.5}};
    kept.leader = {.position = {12, 1, 1}};
    kept.set_scale(kept.handle_at(7), {.speed = 2, .radius = 3});
    kept.remove(kept.handle_at(2));
    auto loaded = kept;
    for (int step = 0; step < 100; ++step) {
        kept.flee(hawks);
        loaded.flee(hawks);
        loaded = reloaded(loaded);
        kept.step(0.01, rocks);
        loaded.step(0.01, reloaded(rocks));
        REQUIRE(std::ranges::equal(loaded.velocities(), kept.velocities()));
    }
    CHECK(loaded.add({}) == kept.add({}));
}

TEST_CASE("a unit on a route goes on with the same bits, while its grid and mesh change") {
    struct Trip {
        steer::TileGrid grid = support::rooms_map(60);
        steer::NavMesh<vec2> mesh;
        steer::Route<vec2> route;
        steer::Vehicle<vec2> unit{.position = {3, 3}, .max_speed = 8, .radius = 0.3F};

        void step(int number) {
            steer::RouteSearch search;
            if (number % 10 == 0) grid.set_blocked({10 + number / 10, 12}, true);
            mesh.update(grid);
            if (number == 0) steer::order(unit, {55, 55}, steer::MeshNavigation(mesh, search), route);
            steer::travel(unit, steer::MeshNavigation(mesh, search), route, 0.1F);
        }
    };
    Trip kept;
    Trip loaded;
    for (int step = 0; step < 200; ++step) {
        loaded = {reloaded(loaded.grid), reloaded(loaded.mesh), reloaded(loaded.route), loaded.unit};
        kept.step(step);
        loaded.step(step);
        REQUIRE(loaded.unit.position == kept.unit.position);
        REQUIRE(loaded.mesh.fingerprint() == kept.mesh.fingerprint());
    }
    CHECK(support::apart(kept.unit.position, {55, 55}) < 0.1);
}
