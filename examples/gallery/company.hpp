// Among obstacles and other vehicles.
#pragma once

#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/avoid_agents.hpp>
#include <steer/behaviors/avoid_walls.hpp>
#include <steer/behaviors/danger.hpp>
#include <steer/behaviors/flocking.hpp>
#include <steer/behaviors/seek.hpp>

#include "examples/gallery/stage.hpp"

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
         .wish =
             [](Body& me, const Exhibit& scene) {
                 return steer::priority(steer::avoid_obstacles(me, scene.rocks),
                                        steer::arrive(me, scene.points[0]));
             }},
        {.name = "avoid_walls",
         .seconds = 7,
         .actors = {runner({2, -2})},
         .rocks = {Wall{{5, -4.5}, {14, 0}}, Wall{{16, 4.5}, {27, -1}}},
         .wish =
             [](Body& me, const Exhibit& scene) {
                 return steer::priority(steer::avoid_walls(me, scene.rocks),
                                        steer::match_velocity(me, {4, 0}));
             }},
        {.name = "avoid_agents",
         .seconds = 8,
         .actors = {runner({2, 0})},
         .extras = crossing,
         .points = {{28, 0}},
         .wish =
             [](Body& me, const Exhibit& scene) {
                 return steer::priority(steer::avoid_agents(me, scene.extras),
                                        steer::arrive(me, scene.points[0]));
             }},
        {.name = "collide",
         .seconds = 7,
         .actors = {runner({2, 0})},
         .rocks = rocks,
         .solid = true,
         .wish =
             [](Body& me, const Exhibit&) {
                 return steer::match_velocity(me, {4, 0});
             }},
        {.name = "mark_obstacles",
         .seconds = 9,
         .actors = {runner({2, 0})},
         .points = {{28, 0}},
         .rocks = rocks,
         .wish =
             [context = steer::Context<V>{}](Body& me, const Exhibit& scene) mutable {
                 context.add_interest(steer::arrive(me, scene.points[0]));
                 steer::mark_obstacles(me, scene.rocks, context);
                 return context.decide();
             }},
        {.name = "mark_agents",
         .seconds = 8,
         .actors = {runner({2, 0})},
         .extras = crossing,
         .points = {{28, 0}},
         .wish =
             [context = steer::Context<V>{}](Body& me, const Exhibit& scene) mutable {
                 context.add_interest(steer::arrive(me, scene.points[0]));
                 steer::mark_agents(me, scene.extras, context);
                 return context.decide();
             }},
    };
}

inline std::vector<Exhibit> flocking() {
    const V east{4, 0};
    return {
        {.name = "separation",
         .seconds = 5,
         .actors = {runner({3, 0.5}, east), runner({3.2, 0}, east), runner({3, -0.4}, east),
                    runner({3.1, -0.9}, east)},
         .wish =
             [=](Body& me, const Exhibit& scene) {
                 return steer::weighted(steer::separation(me, scene.actors, {.range = 2.5F}),
                                        steer::match_velocity(me, east));
             }},
        {.name = "alignment",
         .seconds = 5,
         .actors = {runner({4, 2}, {0, 4}), runner({5, 0.5}, east), runner({3, -0.5}, {3, 2}),
                    runner({4, -2}, {-1, -3.8}), runner({6, -1.5}, {3, -2})},
         .wish = [](Body& me,
                    const Exhibit& scene) { return steer::alignment(me, scene.actors, {.range = 8.0F}); }},
        {.name = "cohesion",
         .seconds = 6,
         .actors = {runner({2, 4}, east), runner({5, 1.5}, east), runner({1, -1}, east),
                    runner({4, -4}, east)},
         .wish =
             [=](Body& me, const Exhibit& scene) {
                 return steer::weighted(steer::cohesion(me, scene.actors, {.range = 10.0F}),
                                        steer::separation(me, scene.actors), steer::match_velocity(me, east));
             }},
    };
}

}  // namespace gallery
