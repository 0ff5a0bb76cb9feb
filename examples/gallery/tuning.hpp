// Every setting that a scene's code may read. That code calls it `tuned`.
#pragma once

#include <steer/steer.hpp>

namespace gallery {

using V = glm::vec2;

/// Of the entries in a `steer::weighted` blend.
struct Weights {
    float seek = 1;            ///< The weight of heading for the point.
    float cohesion = 1;        ///< The weight of drifting toward the neighbors.
    float separation = 1;      ///< The weight of keeping apart.
    float match_velocity = 1;  ///< The weight of going on to the right.
};

/// The options must keep the library's defaults here, because a snippet leaves out what equals them. The
/// playground takes each slider's help and unit from the doc comment of its field.
struct Tuning {
    float radius = 0;    ///< The distance from the point to the circle.
    float distance = 0;  ///< The distance to keep from the point.
    Weights weights{};
    steer::ArriveOptions<float> arrive{};
    steer::FleeOptions<float> flee{};
    steer::LeaveOptions<float> leave{};
    steer::PursueOptions<float> pursue{};
    steer::EvadeOptions<float> evade{};
    steer::WanderOptions<V> wander{};
    steer::StayWithinOptions<float> stay_within{};
    steer::PatrolOptions<float> patrol{};
    steer::FollowPathOptions<float> follow_path{};
    steer::AvoidObstaclesOptions<float> avoid_obstacles{};
    steer::AvoidWallsOptions<float> avoid_walls{};
    steer::AvoidAgentsOptions<float> avoid_agents{};
    steer::DangerOptions<float> danger{};
    steer::NeighborOptions<float> separation{};
    steer::NeighborOptions<float> alignment{};
    steer::NeighborOptions<float> cohesion{};
    steer::FollowLeaderOptions<float> follow_leader{};
    steer::InterposeOptions<float> interpose{};
    steer::HideOptions<float> hide{};
    steer::OrbitOptions<V> orbit{};
    steer::KeepDistanceOptions<float> keep_distance{};
    steer::QueueOptions<float> queue_behind{};
    steer::ForwardOptions<float> advance_forward{};
    steer::FlockOptions<V> fish{};
    steer::ReactionOptions<float> fish_flee{};
    steer::ReactionOptions<float> sharks_pursue{};
};

}  // namespace gallery
