// Keeping a place, taking cover, waiting in line, homing and jumping.
#pragma once

#include "examples/gallery/exhibit.hpp"

namespace gallery {

/// Seen from the side. Once in the air, the arc moves the body and it has no wish.
inline Exhibit jumping() {
    const Body jumper{.position = {3, -2}, .max_speed = 7, .max_force = 6};
    const V takeoff{12, -2};
    const V landing{19, -0.5};
    // clang-format off
    const WishCode run_and_fly = GALLERY_WISH_BY(
        if (!scene.jump || scene.flown >= scene.jump->time) return steer::match_velocity(me, {0, 0});
        const bool runs = scene.flown == 0 && !steer::is_at_takeoff(me, *scene.jump, dt);
        if (runs) return steer::run_up(me, *scene.jump, dt);
        scene.flown = std::min(scene.flown + dt, scene.jump->time);
        me.position = steer::jump_position(*scene.jump, scene.flown);
        return {};);
    // clang-format on
    return {.name = "run_up",
            .seconds = 7,
            .actors = {jumper},
            .points = {takeoff, landing},
            .rocks = {steer::Box<V>{{0, -5}, {12.3, -2.5}}, steer::Box<V>{{18, -5}, {30, -1}}},
            .is_fixed = true,
            .jump = steer::plan_jump(jumper, takeoff, landing, {0, -10}, 9),
            .wish = run_and_fly};
}

inline std::vector<Exhibit> tactics() {
    using Rock = steer::Circle<V>;
    return {
        {.name = "offset_pursuit",
         .seconds = 9,
         .actors = {runner({2, -3})},
         .extras = {runner({5, -2}, {2.4, 0.3})},
         .wish = GALLERY_WISH(steer::offset_pursuit(me, scene.extras[0], {-2, 2}))},
        {.name = "follow_leader",
         .seconds = 9,
         .actors = {runner({14, 0.2})},
         .extras = {runner({3, 0}, {2.5, 0})},
         .wish = GALLERY_WISH(steer::follow_leader(me, scene.extras[0], tuned.follow_leader))},
        {.name = "interpose",
         .seconds = 9,
         .actors = {runner({2, -4})},
         .extras = {runner({6, 4}, {2.2, 0}), runner({9, -4}, {2, 0.2})},
         .wish = GALLERY_WISH(steer::interpose(me, scene.extras[0], scene.extras[1], tuned.interpose))},
        {.name = "hide",
         .seconds = 6,
         .actors = {runner({14, 4})},
         .extras = {runner({10, -2.5})},
         .rocks = {Rock{{7, 0}, 1.4F}, Rock{{26, 0}, 1.8F}},
         .wish = GALLERY_WISH(steer::hide(me, scene.extras[0], scene.rocks, tuned.hide))},
        {.name = "orbit",
         .seconds = 10,
         .actors = {runner({3, 2})},
         .points = {{20, 0}},
         .tuned = {.radius = 4},
         .wish = GALLERY_WISH(steer::orbit(me, scene.points[0], tuned.radius, tuned.orbit))},
        {.name = "keep_distance",
         .seconds = 4,
         .actors = {runner({3, 3}), runner({16, -0.3})},
         .points = {{15, 0}},
         .ring = [](const Tuning& tuned) { return tuned.distance; },
         .tuned = {.distance = 4},
         .wish =
             GALLERY_WISH(steer::keep_distance(me, scene.points[0], tuned.distance, tuned.keep_distance))},
        {.name = "queue",
         .seconds = 9,
         .actors = {runner({14, 0}), runner({10, 1}), runner({6, -1}), runner({2, 0.5})},
         .points = {{27, 0}},
         .wish = GALLERY_WISH(steer::priority(steer::queue_behind(me, scene.actors, tuned.queue_behind),
                                              steer::arrive(me, scene.points[0], tuned.arrive)))},
        {.name = "home_in",
         .seconds = 6,
         .actors = {{.position = {10, -3.5}, .velocity = {4, 0}, .max_speed = 4, .max_turn_rate = 1.6F}},
         .points = {{11, -1.5}},
         .wish = GALLERY_WISH(steer::home_in(me, scene.points[0])),
         .move = GALLERY_MOVE(steer::advance_forward(me, wish, dt);)},
        jumping(),
    };
}

}  // namespace gallery
