#pragma once

// A crowd and a squad that use every kind of order, in a level that changes, for the tests of saved games.

#include <array>
#include <vector>

#include <steer/groups/squad.hpp>

#include "tests/support/two_floors.hpp"

namespace support {

enum class Terrain { open, tiles, floors, graph, chunks };

inline constexpr std::array terrains{Terrain::open, Terrain::tiles, Terrain::floors, Terrain::graph,
                                     Terrain::chunks};

// The ground is 30 by 10. A wall across its middle has one door.
template <steer::Vector2 V>
struct Battle {
    using T = steer::Scalar<V>;

    steer::Crowd<V> crowd;
    steer::Squad<V> squad;
    std::vector<steer::AgentHandle> units;
    steer::ObstacleHandle cart;
    steer::ChunkHandle east;

    explicit Battle(Terrain terrain) {
        lay_ground(terrain);
        crowd.obstacles.remove(crowd.obstacles.add(steer::Circle<V>{}));
        crowd.obstacles.add(steer::Box<V>{{14, -20}, {15, 4}});
        crowd.obstacles.set_layers(crowd.obstacles.add(steer::Segment<V>{{15, 6}, {15, 30}, T(0.2)}), 2);
        steer::Polygon<V> tower;  // with so many sides that the set indexes them
        for (int i = 0; i < 40; ++i) tower.points.push_back(V(22, 7) + steer::from_angle<V>(T(i) / T(6.4)));
        const auto keep = crowd.obstacles.add(tower);
        cart = crowd.obstacles.add(steer::OrientedBox<V>{{18, 1}, {T(0.5), T(0.3)}, {1, 1}});
        crowd.search_budget = 120;  // so that searches are under way between steps

        for (int i = 0; i < 24; ++i) {
            const V place(2 + i / 6, T(1.2) + T(i % 6) * T(1.5));
            units.push_back(crowd.add({.vehicle = {.position = place, .max_speed = 4, .radius = T(0.3)},
                                       .obstacle_mask = i == 9 ? 1 : steer::all_layers}));
            crowd.set_goal(units.back(), i % 4 == 0 ? V(28, 2) : place + V(22, 0));
        }
        crowd.remove(units[3]);
        crowd.set_goal(units[4], {22, 7});  // in the tower
        crowd.queue_goal(units[5], {3, 3}, 4);
        crowd.approach_agent(units[6], units[23], 1);
        crowd.approach_obstacle(units[7], keep, 1);
        crowd.approach_point(units[8], {20, 3}, 2);
        crowd.queue_approach_point(units[11], {20, 9}, 3, {}, {.needs_sight = false});
        crowd.loop_goals(units[11]);
        crowd.hold_position(units[22]);
        crowd.pause(units[21]);
        steer::AreaFilter dry;
        dry.costs[1] = steer::unlimited<float>;
        dry.uphill[0] = 8;
        crowd.set_filter(units[10], dry);
        if (east) crowd.set_step_interval(units[1], 3);
        if (east) crowd.set_step_interval(crowd.add({{.position = {60, 5}, .velocity = {1, 0}}}), 0);
        for (std::size_t i = 12; i < 16; ++i) squad.add(units[i]);
        squad.set_goal({26, 5}, {0, 1});
    }

    // What the game does before a step of the crowd.
    void give_orders(int step, T seconds) {
        if (step == 20) crowd.obstacles.set_velocity(cart, {1, 0});
        if (step == 30) crowd.obstacles.set_velocity(cart, {0, 0});
        if (step == 40) crowd.remove(units[23]);
        if (step == 45) crowd.set_goal(crowd.add({{.position = {28, 9}, .radius = T(0.3)}}), {2, 5});
        if (step == 60) crowd.resume(units[22]);
        if (step == 70) crowd.obstacles.remove(cart);
        if (step == 15) crowd.mesh.remove_chunk(east);
        if (step == 22 && east) east = crowd.mesh.add_chunk(bumpy_tiles(), {16, 0});
        if ((step == 24 || step == 27) && east) {
            const V origin(step == 24 ? T(0.3) : T(-0.3), 0);
            crowd.shift_origin(origin);
            squad.shift_origin(origin);
        }
        crowd.obstacles.step(seconds);
        for (const steer::AgentHandle unit : units) crowd.finish_link(unit);
        squad.step(crowd, seconds);
    }

private:
    static steer::MeshChunk<V> bumpy_tiles() {
        steer::HeightMap<T> map{std::vector<T>(48), 8, 2};
        map.heights[13] = 1;
        return steer::MeshChunk<V>(steer::MeshTiles<T>{
            .grid = {7, 5}, .layout = {2}, .height_map = map, .slope_areas = {{T(0.5), 1}}});
    }

    void lay_ground(Terrain terrain) {
        if (terrain == Terrain::chunks) {
            crowd.mesh.add_chunk(steer::MeshChunk<V>(steer::MeshPolygons<T>{
                .vertices = {{0, 0, 0}, {16, 0, 0}, {16, 0, 10}, {0, 0, 10}},
                .faces = {{0, 1, 2, 3}},
                .detail_vertices = {{0, 0, 0}, {16, 0, 0}, {16, 0, 10}, {0, 0, 10}, {9, 2, 6}},
                .detail_indices = {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4}}));
            east = crowd.mesh.add_chunk(bumpy_tiles(), {16, 0});
        }
        if (terrain == Terrain::floors) crowd.mesh.set_polygons(two_floors<T>());
        if (terrain == Terrain::tiles) {
            steer::TileGrid grid(15, 5, [](steer::Cell cell) { return cell != steer::Cell(5, 0); });
            grid.set_cost({4, 3}, 4);
            crowd.mesh.update(grid, {2});
        }
        if (terrain == Terrain::graph) {
            auto& graph = crowd.graph.emplace();
            graph.connect(graph.add_node({12, 5}), 0);
            graph.connect(0, graph.add_node({17, 5}));
            graph.connect(1, graph.add_node({25, 4}), {.one_way = true});
        }
        if (terrain == Terrain::open || terrain == Terrain::graph) return;
        crowd.mesh.remove_area(crowd.mesh.add_area(steer::Circle<V>{{9, 9}, 1}, 2));
        crowd.mesh.add_area(steer::Box<V>{{8, 3}, {10, 6}}, 1, {.high = 1});
        crowd.mesh.set_area_cost(1, 3);
        crowd.mesh.add_link({12, 9}, {17, 9}, {.one_way = true});
        crowd.mesh.add_link({12, 2}, {17, 2}, {.width = 2, .motion = steer::LinkMotion::arc});
    }
};

}  // namespace support
