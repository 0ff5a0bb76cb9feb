// A game's own entities, and other bodies than the plain vehicle.
#pragma once

#include <steer/agent/forward_motion.hpp>
#include <steer/agent/thrust_motion.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/flocking.hpp>
#include <steer/behaviors/seek.hpp>

#include "examples/gallery/stage.hpp"

namespace gallery {

struct Sheep {
    V at;
    V pace{0};
};

}  // namespace gallery

template <>
struct steer::EntityTraits<gallery::Sheep> {
    static gallery::Body get(const gallery::Sheep& sheep) { return gallery::runner(sheep.at, sheep.pace); }
    static void set(gallery::Sheep& sheep, const gallery::Body& moved) {
        sheep = {moved.position, moved.velocity};
    }
};

namespace gallery {

inline std::vector<Exhibit> bodies() {
    const auto arrive = [](Body& me, const Exhibit& scene) { return steer::arrive(me, scene.points[0]); };
    const auto turner = [](V position, V velocity, float turn_rate) {
        Body body = runner(position, velocity);
        body.max_turn_rate = turn_rate;
        return body;
    };
    const std::vector<Sheep> herd{{{2, 0.4}}, {{2.4, -0.5}}, {{3, 3}}, {{1.5, -3}}};
    return {
        {.name = "entities",
         .seconds = 6,
         .actors = {runner(herd[0].at), runner(herd[1].at), runner(herd[2].at), runner(herd[3].at)},
         .step =
             [sheep = herd](Exhibit& scene) mutable {
                 for (std::size_t i = 0; Sheep & one : sheep) {
                     steer::advance(
                         one, steer::weighted(steer::seek(one, {32, 0}), 2 * steer::separation(one, sheep)),
                         dt);
                     scene.actors[i++] = steer::as_vehicle(one);
                 }
             }},
        {.name = "next_velocity",
         .seconds = 8,
         .actors = {runner({3, -3}, {0, 4})},
         .points = {{26, -2}},
         .move =
             [](Body& me, const Wish& wish) {
                 me.velocity = steer::next_velocity(me, wish, dt);
                 me.position += me.velocity * dt;
                 steer::turn(me, wish, dt);
             },
         .wish = arrive},
        {.name = "advance_forward",
         .seconds = 14,
         .actors = {turner({12, -4}, {4, 0}, 0.6F)},
         .points = {{6, 2}},
         .move = [](Body& me, const Wish& wish) { steer::advance_forward(me, wish, dt); },
         .wish = arrive},
        {.name = "advance_by_thrust",
         .seconds = 11,
         .actors = {{.position = {3, -3},
                     .velocity = {0, 1.5},
                     .max_speed = 20,
                     .max_force = 1.5F,
                     .facing = {0, 1},
                     .max_turn_rate = 1.2F}},
         .points = {{27, 1}},
         .move = [](Body& me, const Wish& wish) { steer::advance_by_thrust(me, wish, dt); },
         .wish = arrive},
    };
}

}  // namespace gallery
