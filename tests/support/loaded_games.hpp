#pragma once

// Honest objects of every class that can be saved, and what a game does with one that it has loaded.

#include <cstddef>
#include <span>
#include <vector>

#include <steer/baking/bake.hpp>
#include <steer/navigation/flow_field.hpp>
#include <steer/navigation/graph_search.hpp>
#include <steer/navigation/grid_search.hpp>
#include <steer/navigation/mesh_navigation.hpp>
#include <steer/navigation/mesh_search.hpp>
#include <steer/navigation/mesh_walls.hpp>
#include <steer/navigation/volume_search.hpp>
#include <steer/saving/save.hpp>

#include "examples/support/worlds/onslaught.hpp"
#include "tests/support/air_scene.hpp"
#include "tests/support/battle.hpp"
#include "tests/support/flock_scene.hpp"
#include "tests/support/motor_pool.hpp"

namespace support {

class LoadedGames {
public:
    using V = glm::vec2;
    using Flock = steer::Flock<glm::dvec3>;

    std::vector<steer::Obstacles<V>> obstacle_sets;
    std::vector<steer::TileGrid> grids;
    std::vector<steer::WaypointGraph<V>> graphs;
    std::vector<steer::NavMesh<V>> meshes{1};
    std::vector<steer::Route<V>> routes;
    std::vector<Flock> flocks;
    std::vector<steer::Crowd<V>> crowds;
    std::vector<steer::Squad<V>> squads;
    std::vector<steer::Bake<V>> bakes;
    std::vector<steer::Crowd<glm::vec3>> fliers{air_scene()};
    std::vector<steer::NavVolume<glm::vec3>> volumes;

    // The battle is caught on every kind of ground: before its first step, with searches under way, and
    // later.
    LoadedGames() {
        for (const Terrain terrain : terrains) {
            Battle<V> battle(terrain);
            for (int step = 0; step <= 25; ++step) {
                battle.give_orders(step, dt);
                if (step == 0 || step == 2 || step == 25) {
                    crowds.push_back(battle.crowd);
                    squads.push_back(battle.squad);
                }
                battle.crowd.step(dt);
            }
            meshes.push_back(battle.crowd.mesh);
            routes.push_back(battle.squad.route());
        }
        graphs.push_back(*Battle<V>(Terrain::graph).crowd.graph);
        obstacle_sets.push_back(crowds.back().obstacles);
        obstacle_sets.back().add(steer::Plane<V>{{0, -1}, {0, 1}});
        crowds.push_back(motor_pool());
        crowds.back().search_budget = 400;  // so a search for a way is under way
        for (int step = 0; step < 12; ++step) crowds.back().step(dt);
        crowds.push_back(sim::Onslaught(40, 1).crowd);
        crowds.back().search_budget = 100;
        for (int step = 0; step < 3; ++step) crowds.back().step(dt);
        for (int step = 0; step < 6; ++step) fliers[0].step(dt);
        volumes.push_back(fliers[0].volume);
        bakes.push_back(steer::Bake<V>(terrace(0.5F), {.max_drop = 2}));
        meshes.emplace_back().update(bakes[0]);
        grids.emplace_back(15, 5, [](steer::Cell cell) { return cell.x != 7 || cell.y == 2; });
        grids.back().set_cost({3, 3}, 0.5F);

        Flock& flock = flocks.emplace_back(scattered_flock<glm::dvec3>(12));
        flock.leader = {.position = {9, 1, 1}};
        flock.set_scale(flock.handle_at(7), {.speed = 2, .radius = 3});
        play(flock);
        flock.flee(scattered_flock<glm::dvec3>(3));
    }

    // Calls visit(list) for each class.
    void for_each_class(const auto& visit) const {
        visit(obstacle_sets);
        visit(grids);
        visit(graphs);
        visit(meshes);
        visit(routes);
        visit(flocks);
        visit(crowds);
        visit(squads);
        visit(bakes);
        visit(fliers);
        visit(volumes);
    }

    // Loads bytes with the default options. What that gives is saved, edited, queried, stepped and saved
    // again.
    template <steer::Saveable Object>
    steer::LoadResult load_and_play(std::span<const std::byte> bytes, Object& object) const {
        const steer::LoadResult result = steer::load(bytes, object);
        if (result.status != steer::LoadStatus::ok) return result;
        keep(steer::save(object).size());
        play(object);
        keep(steer::save(object).size());
        return result;
    }

private:
    static constexpr float dt = 0.1F;
    static constexpr int steps = 4;

    // Keeps the compiler from dropping a query.
    static void keep(auto value) { [[maybe_unused]] volatile auto kept = value; }

    // A floor across a border between chunks, with a deck above part of it.
    static steer::LevelGeometry<float> terrace(float step) {
        using Block = steer::Box<glm::vec3>;
        return {.shapes = {Block{step * glm::vec3(24, -1, 0), step * glm::vec3(38, 0, 8)},
                           Block{step * glm::vec3(28, 3, 0), step * glm::vec3(35, 4, 4)}}};
    }

    static void edit(steer::Obstacles<V>& set) {
        set.add(steer::Circle<V>{{9, 4}, 1});
        set.step(dt);
        set.remove(set.handle_at(0));
    }

    static void play(steer::Obstacles<V>& set) {
        steer::NavMesh<V> mesh;
        mesh.update(set);
        edit(set);
        mesh.update(set);
        keep(steer::nearest(set, V(21, 7)).has_value());
        keep(steer::cast(set, {V(0, 1), V(30, 8), 0.3F}).has_value());
        while (!set.shapes().empty()) set.remove(set.handle_at(0));
    }

    void play(steer::TileGrid& grid) const {
        steer::NavMesh<V> mesh;
        mesh.update(grids[0]);
        mesh.update(grid);
        steer::FlowField field;
        field.build(grid, {14, 4});
        grid.set_blocked({7, 1}, false);
        grid.set_blocked({7, 2}, true);
        grid.set_cost({1, 1}, 3);
        mesh.update(grid);
        keep(field.update(grid));
        keep(steer::GridSearch().find(grid, {0, 0}, {14, 4}));
    }

    static void play(steer::WaypointGraph<V>& graph) {
        const steer::NodeId added = graph.add_node({20, 9});
        graph.connect(graph.nearest({25, 4}), added);
        keep(steer::GraphSearch().find(graph, 0, added));
    }

    static void query(const steer::NavMesh<V>& mesh) {
        steer::MeshSearch<V> search;
        keep(search.find(mesh, {2, 2}, {28, 2}, {.radius = 0.3F}));
        keep(search.find(mesh, {{3, 3}, 4}, {22, 7}, {.radius = 0.7F}));
        keep(mesh.walk({13, 2}, {16, 3}).elevation);
        keep(steer::nearest(mesh, V(14.5F, 2)).has_value());
        keep(steer::cast(mesh, {V(1, 1), V(29, 9), 0.3F}).has_value());
    }

    void play(steer::NavMesh<V>& mesh) const {
        query(mesh);
        mesh.remove_area({0, 2});
        mesh.add_area(steer::Circle<V>{{15, 5}, 2}, 3);
        mesh.add_link({3, 3}, {27, 3});
        mesh.remove_link({0, 1});
        steer::Obstacles<V> set = crowds[2].obstacles;
        edit(set);
        mesh.update(set);
        mesh.remove_chunk({0, 1});
        mesh.shift_origin({1, 0});
        query(mesh);
        mesh.add_chunk(steer::MeshChunk<V>(steer::MeshTiles<float>{.grid = {8, 5}, .layout = {2}}));
        query(mesh);
        mesh.update(grids[0], {2});
    }

    static void play(steer::Bake<V>& bake) {
        steer::NavMesh<V> mesh;
        mesh.update(bake);
        query(mesh);
        keep(bake.triangles().size() + bake.links().size());
        steer::LevelGeometry<float> level = terrace(bake.options().step_height);
        level.shapes.pop_back();
        bake.update(level);
        mesh.update(bake);
        query(mesh);
    }

    void play(steer::Route<V>& route) const {
        steer::RouteSearch search;
        steer::Vehicle<V> unit{.position = {5, 5}, .radius = 0.3F};
        for (const std::size_t ground : {2U, 1U, 3U, 0U}) {
            keep(steer::progress(route, unit.position).delay);
            steer::finish_link(route);
            steer::travel(unit, steer::MeshNavigation(meshes[ground], search), route, dt);
        }
    }

    static void play(Flock& flock) {
        const steer::Obstacles<glm::dvec3> rocks{steer::Sphere<glm::dvec3>{{3, 1, 1}, 1.5}};
        flock.step(0.1);
        flock.add({1, 1, 1});
        flock.remove(flock.handle_at(0));
        flock.keep_apart(scattered_flock<glm::dvec3>(3));
        for (int step = 0; step < steps; ++step) flock.step(0.1, rocks);
    }

    static void step(steer::Crowd<V>& crowd) {
        for (std::size_t i = 0; i < crowd.size(); ++i) {
            keep(crowd.progress(crowd.handle_at(i))->delay);
            crowd.finish_link(crowd.handle_at(i));
        }
        crowd.step(dt);
    }

    static void play(steer::Crowd<V>& crowd) {
        step(crowd);
        edit(crowd.obstacles);
        crowd.set_goal(crowd.add({{.position = {28, 9}, .radius = 0.3F}}), {2, 5});
        crowd.remove(crowd.handle_at(0));
        crowd.shift_origin({1, 0});
        for (int i = 0; i < steps; ++i) step(crowd);
    }

    static void play(steer::Crowd<glm::vec3>& crowd) {
        crowd.search_budget = 1500;
        crowd.step(dt);
        crowd.volume.add({.cells = {{-9, 4, 0}}});
        crowd.set_goal(crowd.add({{.position = {28, 9, 0}}}), {2, 5, 0});
        crowd.remove(crowd.handle_at(0));
        crowd.shift_origin({1, 0, 0});
        for (int i = 0; i < steps; ++i) crowd.step(dt);
    }

    static void play(steer::NavVolume<glm::vec3>& volume) {
        keep(steer::VolumeSearch<glm::vec3>().find(volume, {0, 0, 0}, {26, 0, 0},
                                                   {.radius = 0.5F, .slice = 20'000}));
        volume.remove({0, 2});
        volume.update({steer::Sphere<glm::vec3>{{9, 4, 0}, 1}});
        keep(steer::cast(volume, {{0, 0, 0}, {26, 0, 0}, 1}).has_value());
    }

    void play(steer::Squad<V>& squad) const {
        steer::Crowd<V> crowd = crowds[5];
        for (int i = 0; i < steps; ++i) {
            keep(squad.has_arrived(crowd));
            squad.step(crowd, dt);
            crowd.step(dt);
            if (i == 1) squad.add(crowd.handle_at(0));
        }
    }
};

}  // namespace support
