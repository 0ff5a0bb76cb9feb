// Going somewhere, chasing, facing and roaming.
#pragma once

#include <steer/debug/draw.hpp>

#include "examples/gallery/exhibit.hpp"

namespace gallery {

inline std::vector<Exhibit> going() {
    const Body barge{
        .position = {3, -4}, .velocity = {0, 4}, .max_speed = 4, .max_force = 2, .facing = {0, 1}};
    return {
        {.name = "seek",
         .seconds = 8,
         .actors = {barge},
         .points = {{22, 0}},
         .wish = GALLERY_WISH(steer::seek(me, scene.points[0]))},
        {.name = "flee",
         .seconds = 5,
         .actors = {runner({2, 1}, {3, 0}), runner({28, -1}, {-3, 0})},
         .points = {{15, 0}},
         .ring = [](const Tuning& tuned) { return tuned.flee.panic_distance; },
         .tuned = {.flee = {.panic_distance = 4.5}},
         .wish = GALLERY_WISH(steer::flee(me, scene.points[0], tuned.flee))},
        {.name = "arrive",
         .seconds = 9,
         .actors = {barge},
         .points = {{22, 0}},
         .wish = GALLERY_WISH(steer::arrive(me, scene.points[0], tuned.arrive))},
        {.name = "leave",
         .seconds = 3,
         .actors = {runner({16, 0.5}), runner({14, 1}), runner({14.5, -1})},
         .points = {{15, 0}},
         .ring = [](const Tuning& tuned) { return *tuned.leave.distance; },
         .tuned = {.leave = {.distance = 4.5F}},
         .wish = GALLERY_WISH(steer::leave(me, scene.points[0], tuned.leave))},
        {.name = "match_velocity",
         .seconds = 7,
         .actors = {runner({4, 0}, {-2, -3.4})},
         .extras = {runner({3, 1}, {3, 0.4})},
         .wish = GALLERY_WISH(steer::match_velocity(me, scene.extras[0].velocity))},
        {.name = "pursue",
         .seconds = 5,
         .actors = {runner({3, -3}, {4, 0})},
         .extras = {runner({23, -4.5}, {0, 1.7})},
         .wish = GALLERY_WISH(steer::pursue(me, scene.extras[0], tuned.pursue)),
         .senses =
             [](sim::DebugSink& sink, const Body& me, const Exhibit& scene) {
                 steer::draw_prediction(sink, me, scene.extras[0], scene.tuned.pursue);
             }},
        {.name = "evade",
         .seconds = 5,
         .actors = {{.position = {14, -2.5}}},
         .extras = {runner({2, -3}, {4, 0})},
         .tuned = {.evade = {.panic_distance = 5}},
         .wish = GALLERY_WISH(steer::evade(me, scene.extras[0], tuned.evade))},
        {.name = "face",
         .seconds = 8,
         .actors = {runner({3, -2}, {3, 0})},
         .points = {{15, 3}},
         .wish = GALLERY_WISH(steer::face(me, scene.points[0]))},
        {.name = "match_facing",
         .seconds = 8,
         .actors = {{.position = {3, -2}, .velocity = {3, 0}, .max_speed = 3, .max_turn_rate = 0.5}},
         .extras = {{.position = {15, 2}, .facing = {-0.6, 0.8}}},
         .wish = GALLERY_WISH(steer::match_facing(me, scene.extras[0].facing))},
        {.name = "look_where_going",
         .seconds = 8,
         .actors = {{.position = {3, 0},
                     .velocity = {3, 0},
                     .max_speed = 3,
                     .facing = {-0.8, 0.6},
                     .max_turn_rate = 0.5}},
         .wish = GALLERY_WISH(steer::look_where_going(me))},
    };
}

inline sim::Polyline line(const std::vector<V>& points, float shift) {
    sim::Polyline drawn;
    for (const V point : points) drawn.points.emplace_back(point + V{0, shift});
    return drawn;
}

inline std::vector<Exhibit> roaming(std::uint64_t seed) {
    const std::vector<V> bends{{2, -3}, {8, 3}, {15, 3}, {18, -3}, {23, -3}, {28, 2}};
    const std::vector<V> lane{{1, -2}, {10, 2}, {20, -2}, {29, 2}};
    const std::uint64_t in_view = 46;  // makes the default seed a walk that stays in the picture
    const float width = 1.5F;
    const float rise = width * steer::magnitude(lane[2] - lane[1]) / (lane[2].x - lane[1].x);
    return {
        {.name = "wander",
         .seconds = 18,
         .actors = {{.position = {3, 0}}},
         .roaming = {.random = {seed + in_view}},
         .wish = GALLERY_WISH(steer::wander(me, scene.roaming, dt, tuned.wander))},
        {.name = "stay_within",
         .seconds = 13,
         .actors = {runner({4, -2}, {3, 2.6})},
         .scenery = {sim::box({1, -4.5}, {29, 4.5})},
         .wish =
             GALLERY_WISH(steer::priority(steer::stay_within(me, {{1, -4.5}, {29, 4.5}}, tuned.stay_within),
                                          steer::seek(me, me.position + me.velocity)))},
        {.name = "patrol",
         .seconds = 16,
         .actors = {runner({2, 0})},
         .points = {{6, 3}, {25, 3}, {21, -3}, {9, -3}},
         .wish = GALLERY_WISH(steer::patrol(me, scene.points, scene.round, tuned.patrol))},
        {.name = "follow_path",
         .seconds = 14,
         .actors = {runner({2, -2.5})},
         .points = bends,
         .scenery = {line(bends, 0)},
         .path = steer::Path<V>(bends),
         .wish = GALLERY_WISH(steer::follow_path(me, scene.path, scene.progress, tuned.follow_path)),
         .rearrange =
             [](Exhibit& scene) {
                 scene.path = steer::Path<V>(scene.points);
                 scene.scenery = {line(scene.points, 0)};
             }},
        {.name = "stay_on_path",
         .seconds = 13,
         .actors = {{.position = {2, -1.5}}},
         .scenery = {line(lane, rise), line(lane, -rise)},
         .path = steer::Path<V>(lane, {.widths = {{width, width}}}),
         .wish = GALLERY_WISH(steer::priority(steer::stay_on_path(me, scene.path, scene.progress),
                                              steer::match_velocity(me, {2, 0})))},
    };
}

}  // namespace gallery
