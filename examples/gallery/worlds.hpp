// Obstacles that move, tiles, and flocks of two species.
#pragma once

#include "examples/gallery/exhibit.hpp"

namespace gallery {

inline Exhibit moving_obstacles() {
    steer::Obstacles<V> rocks;
    rocks.set_velocity(rocks.add(steer::Circle<V>{{11, -3}, 1.2F}), {0, 1.1F});
    rocks.set_velocity(rocks.add(steer::Circle<V>{{26, 3}, 1.2F}), {-1.2F, -0.7F});
    return {
        .name = "moving_obstacles",
        .seconds = 6,
        .actors = {runner({2, 0})},
        .points = {{28, 0}},
        .rocks = rocks,
        .wish = GALLERY_WISH(steer::priority(steer::avoid_obstacles(me, scene.rocks, tuned.avoid_obstacles),
                                             steer::arrive(me, scene.points[0], tuned.arrive)))};
}

/// Blocks the tiles whose middles are in a rock, and draws their outlines.
inline void lay_tiles(Exhibit& scene) {
    const steer::Cell size = boards.max - boards.min;
    scene.scenery.clear();
    scene.grid = steer::TileGrid(size.x, size.y, [&](steer::Cell cell) {
        const V corner = scene.layout.to_world(cell);
        const auto hit = steer::nearest(scene.rocks, corner + 0.5F, 0.01F);
        if (hit) scene.scenery.emplace_back(sim::box(corner, corner + 1.0F));
        return !hit;
    });
}

inline Exhibit tile_walls() {
    Exhibit tiles{
        .name = "tile_walls",
        .seconds = 9,
        .actors = {runner({2, 0})},
        .points = {{28, 0}},
        .rocks = {steer::Box<V>{{8, -1}, {10, 3}}, steer::Box<V>{{18, -4}, {21, 0}}},
        .layout = {.origin = boards.min},
        .wish = GALLERY_WISH(steer::priority(
            steer::avoid_obstacles(me, steer::TileWalls<V>{scene.grid, scene.layout}, tuned.avoid_obstacles),
            steer::arrive(me, scene.points[0], tuned.arrive))),
        .rearrange = lay_tiles};
    lay_tiles(tiles);
    return tiles;
}

inline Bodies bodies_of(const steer::Flock<V>& flock) {
    Bodies all;
    for (std::size_t i = 0; i < flock.size(); ++i) all.push_back(flock.vehicle(i));
    return all;
}

inline Exhibit species() {
    steer::Flock<V> fish({.max_speed = 3, .max_force = 12, .radius = 0.2F});
    steer::Flock<V> sharks({.max_speed = 3, .max_force = 3});
    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 4; ++row) fish.add(V(2 + column, row) * 0.9F - V(0, 1.3), {2, 0});
    }
    sharks.add({24, 0.5}, {-2, 0});
    // clang-format off
    const StepCode swim = GALLERY_STEP(
        scene.fish.options = tuned.fish;
        scene.fish.flee(scene.sharks, tuned.fish_flee);
        scene.sharks.pursue(scene.fish, tuned.sharks_pursue);
        const auto go_home = [&](std::size_t, const steer::Vehicle<V>& me) {
            auto wish = steer::arrive(me, scene.points[0]);
            wish.strength /= 2;
            return wish;
        };
        scene.fish.step(dt, go_home);
        scene.sharks.step(dt););
    // clang-format on
    return {.name = "species",
            .seconds = 7,
            .actors = bodies_of(fish),
            .extras = bodies_of(sharks),
            .points = {{28, 0}},
            .tuned = {.fish = fish.options},
            .fish = fish,
            .sharks = sharks,
            .step = swim,
            .refresh = [](Exhibit& scene) {
                scene.actors = bodies_of(scene.fish);
                scene.extras = bodies_of(scene.sharks);
            }};
}

inline std::vector<Exhibit> worlds() { return {moving_obstacles(), tile_walls(), species()}; }

}  // namespace gallery
