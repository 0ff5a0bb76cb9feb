#pragma once

// The pass that finds each agent in the level, and moves it on along its route. Nothing here searches or
// shares memory, so all agents can do this at once.

#include <cstddef>
#include <span>
#include <utility>

#include <steer/behaviors/contact.hpp>
#include <steer/groups/detail/crowd/level/costly_ground.hpp>
#include <steer/groups/detail/crowd/level/crowd_level.hpp>
#include <steer/groups/detail/crowd/level/way_out.hpp>
#include <steer/groups/detail/crowd/routes/congestion.hpp>
#include <steer/navigation/detail/follower.hpp>

namespace steer::detail::inline STEER_ISA {

// Whether an agent has swung wide of its next corner. In the air, it goes by the plane at right angles to the
// leg.
template <Vector V>
bool is_past_corner(const Vehicle<V>& vehicle, const PathState<V>& path) {
    if constexpr (Vector2<V>) {
        return path.cornering.is_past(path.route, vehicle.position);
    } else {
        if (path.route.next + 1 >= path.route.points.size()) return false;
        const V point = path.route.points[path.route.next];
        return detail::dot(vehicle.position - point, path.route.points[path.route.next + 1] - point) > 0;
    }
}

// An agent that has lately made no progress may have been grazing its way into a gap that is too narrow. One
// that others hold up, or that has swung wide of its corner, may be out of sight of its next point.
template <Vector V>
FollowOptions<Scalar<V>> options_for(const Vehicle<V>& vehicle, const Order<V>& order, bool is_blocked,
                                     PathState<V>& path) {
    using T = Scalar<V>;
    constexpr T radii_until_stalled = 8;  // that it could have walked while it made no progress
    constexpr T radii_between_looks = T(0.25);
    const ProgressTimer<T>& timer = order.outcome.timer;
    const bool is_stalled =
        timer.is_overdue || timer.waited * vehicle.max_speed > radii_until_stalled * vehicle.radius;
    const bool has_just_stalled = !std::exchange(path.was_stalled, is_stalled) && is_stalled;
    const bool looks_often = is_blocked || is_past_corner(vehicle, path);
    const T look_distance = looks_often ? radii_between_looks * vehicle.radius : unlimited<T>;
    return {.goes_near = true,
            .may_graze = !is_stalled,
            .look_distance = has_just_stalled ? -1 : look_distance,
            .enters_links = false};
}

template <Vector2 V>
bool may_be_trapped(const Planner<V>& planner, const CrowdAgent<V>& agent, const Precedence<V>& precedence) {
    const bool is_in_closed_face =
        planner.spot.face != mesh::none && !planner.walker().is_open(planner.spot.face);
    return (is_in_closed_face || (precedence.is_pushed_by_wall() && precedence.hops == 0)) && steers(agent);
}

// Keeps a way out for an agent for as long as it is deep in a wall. Its route may have started on another
// side. One that is nearly out, and has been stopped by another, makes for the next free place.
template <Vector2 V>
STEER_RARE void update_way_out(const Planner<V>& planner, const CrowdAgent<V>& agent, bool is_blocked,
                               PathState<V>& path) {
    const auto is_taken = [&](V place) {
        return (is_blocked ? is_at_rest(agent.vehicle) : agent.vehicle.velocity == V(0)) &&
               magnitude(place - agent.vehicle.position) < 2 * agent.vehicle.radius;
    };
    Planner<V> walls_only = planner;
    walls_only.stationary = nullptr;
    if (!is_trapped(walls_only, agent)) {
        if (std::exchange(path.way_out, std::nullopt)) path.renew_route();
    } else if (!path.way_out || !is_way_out(planner, agent, *path.way_out)) {
        path.way_out = find_way_out<V>(planner, agent, {});
    } else if (is_taken(*path.way_out)) {
        path.way_out = find_way_out(planner, agent, path.way_out);
    }
}

// The same in the air.
template <Vector3 V>
STEER_RARE void update_way_out(const volume::Solids<V>& solids, const CrowdAgent<V>& agent,
                               PathState<V>& path) {
    const Vehicle<V>& body = agent.vehicle;
    if (!steers(agent) || !nearest(solids, body.position, body.radius * Scalar<V>(0.75))) {
        if (std::exchange(path.way_out, std::nullopt)) path.renew_route();
    } else if (!path.way_out || nearest(solids, *path.way_out, body.radius)) {
        path.way_out = free_place<V>(solids, body.position, body.radius, body.radius / 16);
    }
}

// The agent has no spot on the mesh if the obstacles near it will do.
template <Vector2 V>
void find_footing(Planner<V>& planner, const CrowdAgent<V>& agent, Scalar<V> sight, Footing<V>& footing) {
    if (planner.goes_by_shapes()) {
        footing.spot = {};
        footing.is_stranded = false;
        planner.spot = {};
        footing.near_obstacles.cover(*planner.obstacles, agent.vehicle.position,
                                     agent.vehicle.radius + sight);
    } else {
        footing.locate(*planner.world, agent);
        footing.near_obstacles = {};
        planner.spot = footing.spot;
    }
}

// A graph may have had no node in sight of where the agent started, and have one in sight of the route's end.
template <Vector V>
bool is_at_dead_end(const Vehicle<V>& vehicle, const Route<V>& route) {
    return Internals::state(route).is_cut_off && route.points.size() > 2 &&
           distance_left(route, vehicle.position) < vehicle.radius &&
           magnitude(route.points[0] - vehicle.position) > 4 * vehicle.radius;
}

// Whether a route that ends short of its goal is worth another search.
template <Vector V>
bool may_get_farther(const Planner<V>& planner, const Vehicle<V>& vehicle, const PathState<V>& path) {
    return (planner.graph && is_at_dead_end(vehicle, path.route)) ||
           (path.is_goal_taken && !planner.stationary);
}

template <Vector2 V>
void update_bearable_cost(const Planner<V>& planner, bool is_pushed, bool is_on_new_leg, PathState<V>& path) {
    if (planner.is_uniform || planner.world->is_blank() || path.standstill.turn_left > 0 || is_pushed ||
        Internals::state(path.route).is_guess) {
        path.bearable_cost = unlimited<Scalar<V>>;
    } else if (is_on_new_leg || !is_finite(path.bearable_cost)) {
        path.bearable_cost = bearable_cost(*planner.world, path.costs(), path.route);
    }
}

template <Vector2 V>
void strand(Vehicle<V>& vehicle, PathState<V>& path) {
    vehicle.velocity = V(0);  // no edge would stop it while it braked
    path.way_out.reset();
    path.standstill.turn_left = 0;
    if (!path.is_at_link()) path.drop_route();
}

// The part that is the same on the ground and in the air.
template <Vector V>
void drive_follower(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level, const Planner<V>& planner,
                    Scalar<V> dt) {
    const CrowdAgent<V>& agent = agents.bodies[i];
    const Vehicle<V>& vehicle = agent.vehicle;
    const Order<V>& order = agents.orders[i];
    PathState<V>& path = agents.paths[i];
    const Follower<V, Planner<V>> follower{
        vehicle, agent.elevation, planner, path.route,
        options_for(vehicle, order, agents.memories[i].solver.is_blocked(), path)};
    if (follower.update(*order.destination, dt)) path.clear_notes();
    if (path.final_approach > 0)
        path.occupant = path.is_on_final_approach(vehicle.position) && !has_link_ahead(path.route)
                            ? level.views.stationary.occupant_of(goal_of(path.route), agent)
                            : GoalOccupant<Scalar<V>>{};
    if (may_get_farther(planner, vehicle, path)) follower.state.ask_for_search();
}

template <Vector2 V>
void follow_route(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level,
                  const Congestion<V>& congestion, Scalar<V> dt) {
    const CrowdAgent<V>& agent = agents.bodies[i];
    const Vehicle<V>& vehicle = agent.vehicle;
    const Order<V>& order = agents.orders[i];
    const SolverState<V>& solved = agents.memories[i].solver;
    PathState<V>& path = agents.paths[i];

    if (!path.footing.is_stranded) path.standstill.update(vehicle, order, agents.is_idle(i), dt);
    path.is_stationary = !agents.standings.empty() && agents.standings[i].body;
    Planner<V> planner = level.planner_for(agent, path);
    find_footing(planner, agent, solved.wall_sight, path.footing);

    if (agents.stage_of(i) == CrossingStage::carried) return void(path.footing.is_stranded = false);
    if (path.footing.is_stranded) return strand(agents.bodies[i].vehicle, path);
    if (agents.is_rig(i) && steers(agent)) return;  // see rigs/plans.hpp
    if (path.way_out || may_be_trapped(planner, agent, solved.precedence))
        update_way_out(planner, agent, solved.is_blocked(), path);

    if (agents.follows_horde(i) && !agents.has_route(i)) return;

    // One that the game is carrying across a link keeps its route as it is.
    const bool is_crossing = path.is_at_link() && order.has_goal;
    const bool stays = agent.scripted || order.is_paused || order.is_stationary;
    if (stays && is_crossing) return;
    if (stays || agents.follows_horde(i) || !order.destination) return path.drop_route();

    const std::size_t next = path.route.next;
    drive_follower(agents, i, level, planner, dt);
    update_bearable_cost(planner, solved.precedence.is_pushed_by_wall(), path.route.next != next, path);
    if (solved.is_blocked() && path.cornering.wait(vehicle, dt) &&
        congestion.may_gain_by_search(vehicle, path))
        Internals::state(path.route).ask_for_search();
}

// The same in the air.
template <Vector3 V>
void follow_route(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level, Scalar<V> dt) {
    const CrowdAgent<V>& agent = agents.bodies[i];
    const Order<V>& order = agents.orders[i];
    PathState<V>& path = agents.paths[i];
    path.standstill.update(agent.vehicle, order, agents.is_idle(i), dt);
    path.is_stationary = !agents.standings.empty() && agents.standings[i].body;
    if (path.way_out || agents.memories[i].solver.precedence.is_pushed_by_wall())
        update_way_out(level.ground_for(agent.obstacle_mask), agent, path);
    if (agent.scripted || order.is_paused || order.is_stationary || !order.destination)
        return path.drop_route();
    drive_follower(agents, i, level, level.planner_for(agent, path), dt);
}

// `slopes` gets the rise of the ground under each agent, unless it is empty.
template <Vector V>
STEER_KERNEL void follow_routes(Agents<V>& agents, const CrowdLevel<V>& level,
                                const OnlyIn2D<V, Congestion<Flat<V>>>& congestion, Scalar<V> dt,
                                std::size_t begin, std::size_t end, std::span<Scalar<V>> slopes) {
    for (std::size_t i = begin; i < end; ++i) {
        agents.prefetch_route(i, end);
        if (!agents.uses_path(i)) continue;
        if constexpr (Vector2<V>) {
            follow_route(agents, i, level, congestion, dt);
            if (!slopes.empty()) slopes[i] = level.slope_under(agents.bodies[i], agents.paths[i]);
        } else {
            follow_route(agents, i, level, dt);
        }
    }
}

}  // namespace steer::detail::inline STEER_ISA
