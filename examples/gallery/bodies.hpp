// A game's own entities, and other bodies than the plain vehicle.
#pragma once

#include "examples/gallery/exhibit.hpp"

namespace gallery {

inline std::vector<Exhibit> bodies() {
    const WishCode arrive = GALLERY_WISH(steer::arrive(me, scene.points[0], tuned.arrive));
    const auto turner = [](V position, V velocity, float turn_rate) {
        Body body = runner(position, velocity);
        body.max_turn_rate = turn_rate;
        return body;
    };
    const std::vector<Sheep> herd{{{2, 0.4}}, {{2.4, -0.5}}, {{3, 3}}, {{1.5, -3}}};
    // clang-format off
    const StepCode graze = GALLERY_STEP(
        for (auto& one : scene.herd) {
            const auto wish = steer::weighted(
                tuned.weights.seek * steer::seek(one, scene.points[0]),
                tuned.weights.separation * steer::separation(one, scene.herd, tuned.separation));
            steer::advance(one, wish, dt);
        });
    const MoveCode by_velocity = GALLERY_MOVE(
        me.velocity = steer::next_velocity(me, wish, dt);
        me.position += me.velocity * dt;
        steer::turn(me, wish, dt););
    // clang-format on
    return {
        {.name = "entities",
         .seconds = 6,
         .actors = {runner(herd[0].at), runner(herd[1].at), runner(herd[2].at), runner(herd[3].at)},
         .points = {{29, 0}},
         .tuned = {.weights = {.separation = 2}},
         .herd = herd,
         .step = graze,
         .refresh =
             [](Exhibit& scene) {
                 for (std::size_t i = 0; const Sheep& one : scene.herd)
                     scene.actors[i++] = steer::as_vehicle(one);
             }},
        {.name = "next_velocity",
         .seconds = 8,
         .actors = {runner({3, -3}, {0, 4})},
         .points = {{26, -2}},
         .wish = arrive,
         .move = by_velocity},
        {.name = "advance_forward",
         .seconds = 14,
         .actors = {turner({12, -4}, {4, 0}, 0.6F)},
         .points = {{6, 2}},
         .wish = arrive,
         .move = GALLERY_MOVE(steer::advance_forward(me, wish, dt, tuned.advance_forward);)},
        {.name = "advance_by_thrust",
         .seconds = 11,
         .actors = {{.position = {3, -3},
                     .velocity = {0, 1.5},
                     .max_speed = 20,
                     .max_force = 1.5F,
                     .facing = {0, 1},
                     .max_turn_rate = 1.2F}},
         .points = {{27, 1}},
         .wish = arrive,
         .move = GALLERY_MOVE(steer::advance_by_thrust(me, wish, dt);)},
    };
}

}  // namespace gallery
