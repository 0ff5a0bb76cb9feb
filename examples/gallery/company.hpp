// Among obstacles and other vehicles.
#pragma once

#include <steer/debug/draw.hpp>

#include "examples/gallery/exhibit.hpp"

namespace gallery {

inline std::vector<Exhibit> avoiding() {
    using Rock = steer::Circle<V>;
    using Wall = steer::Segment<V>;
    const steer::Obstacles<V> rocks{Rock{{9, -0.5}, 1.8F}, Rock{{16, 2.5}, 1.5F}, Rock{{21, -1.5}, 1.6F}};
    const Bodies crossing{runner({20, -4.5}, {0, 0.95}), runner({15, 0.2}, {-1.4, 0})};
    return {
        {.name = "avoid_obstacles",
         .seconds = 9,
         .actors = {runner({2, 0})},
         .points = {{28, 0}},
         .rocks = rocks,
         .wish = GALLERY_WISH(steer::priority(steer::avoid_obstacles(me, scene.rocks, tuned.avoid_obstacles),
                                              steer::arrive(me, scene.points[0], tuned.arrive))),
         .senses =
             [](sim::DebugSink& sink, const Body& me, const Exhibit& scene) {
                 steer::draw_sweeps(sink, me, scene.rocks, scene.tuned.avoid_obstacles);
             }},
        {.name = "avoid_walls",
         .seconds = 7,
         .actors = {runner({2, -2})},
         .rocks = {Wall{{5, -4.5}, {14, 0}}, Wall{{16, 4.5}, {27, -1}}},
         .wish = GALLERY_WISH(steer::priority(steer::avoid_walls(me, scene.rocks, tuned.avoid_walls),
                                              steer::match_velocity(me, {4, 0}))),
         .senses =
             [](sim::DebugSink& sink, const Body& me, const Exhibit& scene) {
                 steer::draw_feelers(sink, me, scene.rocks, scene.tuned.avoid_walls);
             }},
        {.name = "avoid_agents",
         .seconds = 8,
         .actors = {runner({2, 0})},
         .extras = crossing,
         .points = {{28, 0}},
         .wish = GALLERY_WISH(steer::priority(steer::avoid_agents(me, scene.extras, tuned.avoid_agents),
                                              steer::arrive(me, scene.points[0], tuned.arrive)))},
        {.name = "collide",
         .seconds = 7,
         .actors = {runner({2, 0})},
         .rocks = rocks,
         .wish = GALLERY_WISH(steer::match_velocity(me, {4, 0})),
         .move = GALLERY_MOVE(const V from = me.position; steer::advance(me, wish, dt);
                              steer::collide(me, from, scene.rocks);)},
        {.name = "mark_obstacles",
         .seconds = 9,
         .actors = {runner({2, 0})},
         .points = {{28, 0}},
         .rocks = rocks,
         .wish = GALLERY_WISH_BY(scene.context.add_interest(steer::arrive(me, scene.points[0], tuned.arrive));
                                 steer::mark_obstacles(me, scene.rocks, scene.context, tuned.danger);
                                 return scene.context.decide();)},
        {.name = "mark_agents",
         .seconds = 8,
         .actors = {runner({2, 0})},
         .extras = crossing,
         .points = {{28, 0}},
         .wish = GALLERY_WISH_BY(scene.context.add_interest(steer::arrive(me, scene.points[0], tuned.arrive));
                                 steer::mark_agents(me, scene.extras, scene.context, tuned.danger);
                                 return scene.context.decide();)},
    };
}

inline std::vector<Exhibit> flocking() {
    const V east{4, 0};
    return {
        {.name = "separation",
         .seconds = 5,
         .actors = {runner({3, 0.5}, east), runner({3.2, 0}, east), runner({3, -0.4}, east),
                    runner({3.1, -0.9}, east)},
         .tuned = {.separation = {.range = 2.5F}},
         .wish = GALLERY_WISH(
             steer::weighted(tuned.weights.separation * steer::separation(me, scene.actors, tuned.separation),
                             tuned.weights.match_velocity * steer::match_velocity(me, {4, 0})))},
        {.name = "alignment",
         .seconds = 5,
         .actors = {runner({4, 2}, {0, 4}), runner({5, 0.5}, east), runner({3, -0.5}, {3, 2}),
                    runner({4, -2}, {-1, -3.8}), runner({6, -1.5}, {3, -2})},
         .tuned = {.alignment = {.range = 8.0F}},
         .wish = GALLERY_WISH(steer::alignment(me, scene.actors, tuned.alignment)),
         .senses =
             [](sim::DebugSink& sink, const Body& me, const Exhibit& scene) {
                 steer::draw_neighbors(sink, me, scene.actors, scene.tuned.alignment);
             }},
        {.name = "cohesion",
         .seconds = 6,
         .actors = {runner({2, 4}, east), runner({5, 1.5}, east), runner({1, -1}, east),
                    runner({4, -4}, east)},
         .tuned = {.cohesion = {.range = 10.0F}},
         .wish = GALLERY_WISH(
             steer::weighted(tuned.weights.cohesion * steer::cohesion(me, scene.actors, tuned.cohesion),
                             tuned.weights.separation * steer::separation(me, scene.actors, tuned.separation),
                             tuned.weights.match_velocity * steer::match_velocity(me, {4, 0}))),
         .senses =
             [](sim::DebugSink& sink, const Body& me, const Exhibit& scene) {
                 steer::draw_neighbors(sink, me, scene.actors, scene.tuned.cohesion);
             }},
    };
}

}  // namespace gallery
