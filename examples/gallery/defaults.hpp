// The numbers that the library chooses for options that are left empty. A test holds them to what it does.
#pragma once

#include <map>
#include <string>

#include "examples/gallery/exhibit.hpp"

namespace gallery {

/// By the name of the knob, and for the first actor as it is now.
inline std::map<std::string, float> defaults_in(const Exhibit& scene) {
    namespace detail = steer::detail;
    const Tuning& tuned = scene.tuned;
    const Body& me = scene.actors[0];
    const float radius = me.radius;
    const float both_radii = radius + (scene.extras.empty() ? 0 : scene.extras[0].radius);
    const float speed = steer::magnitude(me.velocity);
    const float acceleration = steer::max_acceleration(me);
    const float margin = tuned.avoid_obstacles.margin.value_or(radius / 2);
    const float roaming = std::min(tuned.wander.speed.value_or(me.max_speed), me.max_speed);
    const float neighbor_radius = detail::neighbor_radius_of(tuned.fish);
    return {
        {"wander.speed", me.max_speed},
        {"wander.turn_rate", roaming / std::max(5 * radius, 2 * roaming / acceleration * roaming)},
        {"stay_within.margin", 4 * radius},
        {"patrol.arrival_distance", radius},
        {"follow_path.repeat", static_cast<float>(steer::Repeat::once)},
        {"follow_path.speed", me.max_speed},
        {"follow_path.look_ahead",
         detail::path_look_ahead(me, tuned.follow_path.speed.value_or(me.max_speed))},
        {"avoid_obstacles.look_ahead", detail::look_out(me, scene.rocks, margin, {}).reach},
        {"avoid_obstacles.margin", radius / 2},
        {"avoid_walls.look_ahead", detail::look_ahead(me, speed)},
        {"avoid_agents.horizon",
         me.max_speed / acceleration + 2 * me.response_time + 6 * radius / me.max_speed},
        {"avoid_agents.margin", radius},
        {"avoid_agents.range", steer::unlimited<float>},
        {"danger.look_ahead", detail::danger_reach(me, {})},
        {"danger.margin", radius / 2},
        {"separation.range", 3 * radius},
        {"follow_leader.distance", 2 * both_radii},
        {"follow_leader.margin", 2 * radius},
        {"hide.range", 60 * radius},
        {"hide.margin", radius},
        {"hide.berth", 4 * both_radii},
        {"orbit.speed", std::min(me.max_speed, std::sqrt(acceleration * tuned.radius / 2))},
        {"queue_behind.gap", radius},
        {"queue_behind.range",
         detail::distance_to_rest(me, speed) + tuned.queue_behind.gap.value_or(radius) + 8 * radius},
        {"fish.response_time", detail::response_time_of(tuned.fish)},
        {"fish.cruise_speed", 0.75F * tuned.fish.max_speed},
        {"fish.neighbor_radius", neighbor_radius},
        {"fish.separation_radius", 0.75F * neighbor_radius},
        {"fish_flee.range", 2 * neighbor_radius},
        {"sharks_pursue.range", 2 * detail::neighbor_radius_of(scene.sharks.options)},
    };
}

}  // namespace gallery
