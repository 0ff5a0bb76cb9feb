// Keeping a place, taking cover, waiting in line, homing and jumping.
#pragma once

#include <steer/behaviors/hide.hpp>
#include <steer/behaviors/home_in.hpp>
#include <steer/behaviors/jump.hpp>
#include <steer/behaviors/orbit.hpp>
#include <steer/behaviors/queue.hpp>

#include "examples/gallery/stage.hpp"

namespace gallery {

/// Seen from the side. Once in the air, the arc moves the body and it has no wish.
inline Exhibit jumping() {
    const Body jumper{.position = {3, -2}, .max_speed = 7, .max_force = 6};
    const V takeoff{12, -2};
    const V landing{19, -0.5};
    const auto jump = steer::plan_jump(jumper, takeoff, landing, {0, -10}, 9);
    return {.name = "run_up",
            .seconds = 7,
            .actors = {jumper},
            .points = {takeoff, landing},
            .rocks = {steer::Box<V>{{0, -5}, {12.3, -2.5}}, steer::Box<V>{{18, -5}, {30, -1}}},
            .wish = [jump, flown = 0.0F](Body& me, const Exhibit&) mutable -> Wish {
                if (!jump || flown >= jump->time) return steer::match_velocity(me, {0, 0});
                if (flown == 0 && !steer::is_at_takeoff(me, *jump, dt)) return steer::run_up(me, *jump, dt);
                flown = std::min(flown + dt, jump->time);
                me.position = steer::jump_position(*jump, flown);
                return {};
            }};
}

inline std::vector<Exhibit> tactics() {
    using Rock = steer::Circle<V>;
    return {
        {.name = "offset_pursuit",
         .seconds = 9,
         .actors = {runner({2, -3})},
         .extras = {runner({5, -2}, {2.4, 0.3})},
         .wish =
             [](Body& me, const Exhibit& scene) {
                 return steer::offset_pursuit(me, scene.extras[0], {-2, 2});
             }},
        {.name = "follow_leader",
         .seconds = 9,
         .actors = {runner({14, 0.2})},
         .extras = {runner({3, 0}, {2.5, 0})},
         .wish = [](Body& me, const Exhibit& scene) { return steer::follow_leader(me, scene.extras[0]); }},
        {.name = "interpose",
         .seconds = 9,
         .actors = {runner({2, -4})},
         .extras = {runner({6, 4}, {2.2, 0}), runner({9, -4}, {2, 0.2})},
         .wish = [](Body& me,
                    const Exhibit& scene) { return steer::interpose(me, scene.extras[0], scene.extras[1]); }},
        {.name = "hide",
         .seconds = 6,
         .actors = {runner({12, 3})},
         .extras = {runner({3, 0})},
         .rocks = {Rock{{18, 0}, 2}, Rock{{25, -3}, 1.2F}},
         .wish = [](Body& me,
                    const Exhibit& scene) { return steer::hide(me, scene.extras[0], scene.rocks); }},
        {.name = "orbit",
         .seconds = 10,
         .actors = {runner({3, 2})},
         .points = {{20, 0}},
         .wish = [](Body& me, const Exhibit& scene) { return steer::orbit(me, scene.points[0], 4); }},
        {.name = "keep_distance",
         .seconds = 4,
         .actors = {runner({3, 3}), runner({16, -0.3})},
         .points = {{15, 0}},
         .scenery = {ring({15, 0}, 4)},
         .wish = [](Body& me, const Exhibit& scene) { return steer::keep_distance(me, scene.points[0], 4); }},
        {.name = "queue",
         .seconds = 9,
         .actors = {runner({14, 0}), runner({10, 1}), runner({6, -1}), runner({2, 0.5})},
         .points = {{27, 0}},
         .wish =
             [](Body& me, const Exhibit& scene) {
                 return steer::priority(steer::queue_behind(me, scene.actors),
                                        steer::arrive(me, scene.points[0]));
             }},
        {.name = "home_in",
         .seconds = 6,
         .actors = {{.position = {10, -3.5}, .velocity = {4, 0}, .max_speed = 4, .max_turn_rate = 1.6F}},
         .points = {{11, -1.5}},
         .move = [](Body& me, const Wish& wish) { steer::advance_forward(me, wish, dt); },
         .wish = [](Body& me, const Exhibit& scene) { return steer::home_in(me, scene.points[0]); }},
        jumping(),
    };
}

}  // namespace gallery
