#pragma once

// The pass that finds each agent in the level, and moves it on along its route. Nothing here searches or
// shares memory, so all agents can do this at once.

#include <cstddef>
#include <utility>

#include <steer/groups/detail/crowd/level/crowd_level.hpp>
#include <steer/groups/detail/crowd/routes/congestion.hpp>
#include <steer/navigation/detail/follower.hpp>

namespace steer::detail::inline STEER_ISA {

// An agent that has lately made no progress may have been grazing its way into a gap that is too narrow. One
// that others hold up, or that has swung wide of its corner, may be out of sight of its next point.
template <Vector2 V>
FollowOptions<Scalar<V>> options_for(const Vehicle<V>& vehicle, const Order<V>& order, bool is_blocked,
                                     PathState<V>& path) {
    using T = Scalar<V>;
    constexpr T radii_until_stalled = 8;  // that it could have walked while it made no progress
    constexpr T radii_between_looks = T(0.25);
    const ProgressTimer<T>& timer = order.outcome.timer;
    const bool is_stalled =
        timer.is_overdue || timer.waited * vehicle.max_speed > radii_until_stalled * vehicle.radius;
    const bool has_just_stalled = !std::exchange(path.was_stalled, is_stalled) && is_stalled;
    const bool looks_often = is_blocked || path.cornering.is_past(path.route, vehicle.position);
    const T look_distance = looks_often ? radii_between_looks * vehicle.radius : unlimited<T>;
    return {
        .goes_near = true, .may_graze = !is_stalled, .look_distance = has_just_stalled ? -1 : look_distance};
}

template <Vector2 V>
void follow_route(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level,
                  const Congestion<V>& congestion, Scalar<V> dt) {
    const CrowdAgent<V>& agent = agents.bodies[i];
    const Vehicle<V>& vehicle = agent.vehicle;
    const Order<V>& order = agents.orders[i];
    const SolverState<V>& solved = agents.memories[i].solver;
    PathState<V>& path = agents.paths[i];

    Planner<V> planner = level.planner_for(agent, path);
    if (planner.goes_by_shapes()) {
        path.footing.spot = {};
        path.footing.near_obstacles.cover(*planner.obstacles, vehicle.position,
                                          vehicle.radius + solved.wall_sight);
    } else {
        path.footing.locate(*planner.world, agent);
        path.footing.near_obstacles = {};
    }
    planner.spot = path.footing.spot;

    // One that the game is carrying across a link keeps its route as it is.
    const bool is_crossing = path.is_at_link() && order.has_goal;
    const bool stays = agent.scripted || order.is_paused || order.is_stationary;
    if (stays && is_crossing) return;
    if (stays || !order.destination) return path.drop_route();

    const Follower<V, Planner<V>> follower{vehicle, agent.elevation, planner, path.route,
                                           options_for(vehicle, order, solved.is_blocked(), path)};
    if (follower.update(*order.destination, dt)) path.clear_notes();
    const bool has_long_to_queue = solved.is_blocked() && path.cornering.wait(vehicle, dt) &&
                                   congestion.is_far_back(vehicle, path.cornering);
    if (has_long_to_queue || (path.is_goal_taken && !planner.stationary)) follower.state.ask_for_search();
}

}  // namespace steer::detail::inline STEER_ISA
