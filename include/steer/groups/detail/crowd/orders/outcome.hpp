#pragma once

// The pass that judges how each order stands, once its agent has moved. A new order only resets that.

#include <cmath>
#include <cstddef>

#include <steer/behaviors/arrive.hpp>
#include <steer/groups/crowd_status.hpp>
#include <steer/groups/detail/crowd/links/link_wish.hpp>
#include <steer/groups/detail/crowd/orders/close_in.hpp>
#include <steer/groups/detail/crowd/settling/edge.hpp>

namespace steer::detail::inline STEER_ISA {

// A plane cannot stay nearer than it circles.
template <Vector V>
Scalar<V> arrival_tolerance(const Vehicle<V>& vehicle) {
    return vehicle.radius * Scalar<V>(tuning::arrival_tolerance) + 2 * resolution(vehicle.position) +
           circling_distance(vehicle);
}

// The goal may be on a floor right above or below.
template <Vector V>
STEER_RARE Scalar<V> rise_to_goal(const Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level,
                                  Scalar<V> elevation) {
    if constexpr (Vector2<V>) {
        if (level.has_floors())
            return std::abs(
                level.world.place_at(level.world.spot_at(*agents.orders[i].destination)).elevation -
                elevation);
    }
    return 0;
}

template <Vector V>
bool is_on_floor_of_goal(const Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level) {
    const CrowdAgent<V>& agent = agents.bodies[i];
    const auto run = magnitude(agents.orders[i].destination->point - agent.vehicle.position);
    return rise_to_goal(agents, i, level, agent.elevation) <= agent.height + run;
}

// A route need not get to a target, but only into its range. Nor need it get right onto a goal.
template <Vector V>
STEER_RARE bool ends_near_enough(const Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level) {
    const CrowdAgent<V>& agent = agents.bodies[i];
    const Target<V>* target = agents.target_of(i);
    const Place<V>& end = Internals::state(agents.paths[i].route).waypoints.back().place;
    const auto radius = agent.vehicle.radius;
    const auto gap = magnitude(end.point - agents.orders[i].destination->point);
    if (!target) return gap + rise_to_goal(agents, i, level, end.elevation) <= same_point(radius);
    Sighting<V> seen = sighting_of(target->aim, end.point);
    if (std::holds_alternative<ObstacleHandle>(target->subject)) {
        seen = look_at(target->subject, agents, level, agent, end.point, false);
    } else if (std::holds_alternative<AgentHandle>(target->subject)) {
        // Another thread may be moving that agent. The goal is a little off it.
        seen.gap = lesser(gap + target->gap_at_goal(radius), seen.gap - radius);
    }
    return is_in_range(level.ground_for(agent.obstacle_mask), agent, end, seen, *target);
}

// What the route knows of the way that is left, and of what is in that way.
template <Vector V>
Holdups read_path(const Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level, Scalar<V>& distance) {
    const V position = agents.bodies[i].vehicle.position;
    const V goal = agents.orders[i].destination->point;
    if (!agents.has_route(i)) {
        distance = magnitude(goal - position);
        if (level.has_floors() && distance < agents.bodies[i].vehicle.radius)
            distance += rise_to_goal(agents, i, level, agents.bodies[i].elevation);
        return {.is_cut_off = agents.follows_horde(i) && agents.target_of(i)->chase.is_cut_off};
    }
    const PathState<V>& path = agents.paths[i];
    distance = distance_left(path.route, position);
    const RouteState<V>& state = Internals::state(path.route);
    if (state.is_guess || path.is_goal_taken)
        distance += rise_to_goal(agents, i, level, agents.bodies[i].elevation);
    // A goal that has moved may have left the route's end behind.
    if (path.is_goal_taken || !state.is_cut_off) distance += magnitude(goal - path.route.nearest_reachable);
    Holdups holdups = holdups_of(path.route);
    if (holdups.is_cut_off) holdups.is_cut_off = !path.is_goal_taken && !ends_near_enough(agents, i, level);
    return holdups;
}

// An agent is not cut off from an obstacle until it has tried all its sides.
template <Vector V>
void try_another_side(Agents<V>& agents, std::size_t i, Holdups& holdups) {
    if (!agents.target_of(i) || !agents.target_of(i)->has_side_to_try()) return;
    if (Internals::state(agents.paths[i].route).search == SearchState::none)
        ++agents.agendas[i].target->sides_tried;
    holdups = {.is_at_link = holdups.is_at_link, .is_waiting = true};
}

// Whether an agent keeps up with its target or its squad. It may then come no nearer, and is not stuck.
template <Vector V>
bool keeps_up(const Agents<V>& agents, std::size_t i) {
    const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
    const Order<V>& order = agents.orders[i];
    const Target<V>* target = agents.target_of(i);
    if (agents.follows_horde(i)) return !agents.memories[i].solver.is_blocked();
    const bool is_led = order.led_for > 0 && order.has_wish;
    if (!(target || is_led) || is_at_rest(vehicle)) return false;
    if (target && target->is_moving)
        return order.outcome.distance_left < seeking_depth<Scalar<V>> * vehicle.radius;
    return !agents.memories[i].solver.is_blocked() &&
           (is_led || order.outcome.distance_left < vehicle.radius);
}

// One that was nudged must rest for a moment to arrive again. Otherwise its status would flicker while others
// press on it.
template <Vector V>
void judge_arrival(const Vehicle<V>& vehicle, bool rests_there, Scalar<V> dt, Order<V>& order) {
    Scalar<V>& rest_due = order.outcome.rest_due;
    if (rests_there) {
        rest_due = greater(rest_due - dt, 0);
    } else if ((rest_due > 0 || order.has_reported(CrowdEventKind::arrived)) && vehicle.max_speed > 0) {
        rest_due = 2 * vehicle.radius / vehicle.max_speed;
    }
    order.outcome.has_arrived = rests_there && rest_due == 0;
}

// Whether an agent has turned to the facing that it is to end on.
template <Vector V>
bool has_goal_facing(const Agents<V>& agents, std::size_t i) {
    constexpr auto least_cosine = Scalar<V>(0.9995);  // under 2 degrees
    const V facing = agents.goal_facing(i);
    return facing == V(0) || detail::dot(facing, unit(agents.bodies[i].vehicle.facing)) >= least_cosine;
}

template <Vector V>
bool is_on_goal(const Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level) {
    const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
    return magnitude(agents.orders[i].destination->point - vehicle.position) <= arrival_tolerance(vehicle) &&
           has_goal_facing(agents, i) && is_on_floor_of_goal(agents, i, level);
}

// A rig is judged by its way. It counts as stuck only once it has stood for far longer than a queue takes.
template <Vector2 V>
STEER_RARE void judge_drive(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level, Scalar<V> dt) {
    const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
    const Drive<V>& drive = agents.drives[i];
    const Plan<V>& plan = drive.plan;
    const Target<V>* target = agents.target_of(i);
    Order<V>& order = agents.orders[i];
    const bool stands = drive.way.speed == 0 && vehicle.velocity == V(0);
    order.is_stationary =
        stands && (drive.is_parked() || drive.waited > start_time(rig_of(agents.bodies[i])));
    if (!order.has_goal) return;

    const bool is_current = plan.goal && !drive.makes_way_for && plan.facing == agents.goal_facing(i) &&
                            separation_of(*plan.goal, *order.destination) <= arrival_tolerance(vehicle);
    const bool has_way = is_current && plan.stage == PlanStage::none;
    const bool is_done = has_way && drive.way.is_empty();
    const bool is_there =
        target ? target->excess <= arrival_tolerance(vehicle)
               : drive.way.is_empty() && (is_on_goal(agents, i, level) || (is_done && plan.is_crowded_out));
    const Holdups holdups{
        .is_cut_off = !is_there && ((plan.goal && plan.is_cut_off) || vehicle.max_turn_rate == 0),
        .is_waiting = !is_there && plan.stage != PlanStage::none && !plan.is_crowded_out,
        .is_overdue = drive.waited > 8 * start_time(rig_of(agents.bodies[i])),
        .is_queuing = !is_there && (drive.waited > dt || drive.makes_way_for || is_done),
        .is_paused = order.is_paused && !is_there};
    order.outcome.distance_left =
        has_way ? drive.way.left() : magnitude(order.destination->point - vehicle.position);
    order.outcome.timer.is_overdue = holdups.is_overdue || (holdups.is_cut_off && is_done);
    order.outcome.delay = delay_of(holdups);
    judge_arrival(vehicle, is_there && stands, dt, order);
}

// A soft agent that presses toward a target is where it wants to be.
template <Vector V>
bool has_just_stalled(const Agents<V>& agents, std::size_t i, Scalar<V> dt) {
    const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
    const bool is_blocked = agents.memories[i].solver.is_blocked();
    if (is_blocked && is_soft(agents.bodies[i]) && agents.target_of(i)) return false;
    return (is_blocked && ends_round(vehicle, agents.orders[i].outcome.timer.waited, dt)) ||
           (agents.uses_path(i) && agents.paths[i].standstill.is_due(vehicle, dt));
}

template <Vector V>
void judge_goal(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level, Scalar<V> dt) {
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
    const Settling<V>& settling = agents.memories[i].settling;
    const Target<V>* target = agents.target_of(i);
    Order<V>& order = agents.orders[i];
    Outcome<T>& outcome = order.outcome;
    T& left = outcome.distance_left;

    Holdups holdups = read_path(agents, i, level, left);
    if (holdups.is_cut_off) try_another_side(agents, i, holdups);
    if (const T excess = agents.excess_of(i); excess < vehicle.radius) left = excess;

    // Others may keep an agent from its goal, which is then as near as it gets. But they cannot bring it into
    // range.
    const T tolerance = arrival_tolerance(vehicle);
    const bool is_crowded_out =
        settling.is_crowded_out &&
        (outcome.has_arrived || (!order.is_paused && is_on_floor_of_goal(agents, i, level)));
    const bool is_there =
        !holdups.is_at_link && (target ? target->excess <= tolerance : left <= tolerance || is_crowded_out);
    const bool is_blocked = agents.memories[i].solver.is_blocked();
    const bool presses = is_blocked && is_soft(agents.bodies[i]);
    const bool is_kept_out =
        target && !is_there && (settling.is_crowded_out || settling.seeking_for > 0 || presses);
    const bool waits = is_kept_out || urgency_at(agents.stage_of(i)) == Urgency::waiting;

    if (is_there || waits || keeps_up(agents, i) || settling.is_gathering() || order.is_paused ||
        holdups.is_at_link) {
        outcome.timer = {left};
    } else {
        outcome.timer.update(left, vehicle.radius, dt, [&] { return default_patience(vehicle, dt); });
    }
    outcome.has_just_stalled = has_just_stalled(agents, i, dt);
    holdups.is_overdue = outcome.timer.is_overdue;
    holdups.is_queuing = !is_there && (is_blocked || waits);
    holdups.is_paused = order.is_paused && !is_there;
    outcome.delay = delay_of(holdups);
    outcome.queued_for = is_there ? 0 : outcome.queued_for + (holdups.is_queuing ? dt : 0);
    judge_arrival(vehicle,
                  is_there && !holdups.is_cut_off && (is_at_rest(vehicle) || is_plane(vehicle)) &&
                      has_goal_facing(agents, i),
                  dt, order);
}

// An agent without a goal keeps to the place where it comes to rest. It gives that up once others have long
// kept it away, or if the way back takes a link.
template <Vector V>
void judge_idling(Agents<V>& agents, std::size_t i, Scalar<V> dt) {
    const CrowdAgent<V>& agent = agents.bodies[i];
    const Vehicle<V>& vehicle = agent.vehicle;
    Order<V>& order = agents.orders[i];
    if (order.has_wish) return order.clear_goal();
    if (!order.destination) {
        if ((vehicle.velocity == V(0) || is_plane(vehicle)) && !agent.scripted)
            order.destination = place_of(agent);
        return;
    }
    if (agents.has_route(i) && has_link_ahead(agents.paths[i].route)) return order.clear_goal();
    Scalar<V>& queued_for = order.outcome.queued_for;
    if (squared(order.destination->point - vehicle.position) <= square(same_point(vehicle.radius))) {
        queued_for = 0;
        return;
    }
    queued_for += agents.memories[i].solver.is_blocked() ? dt : 0;
    if (is_starving(vehicle, order)) order.clear_goal();
}

// One whose ground has gone waits for a route, unless it is right on its goal or has none.
template <Vector V>
void judge_stranded(const Vehicle<V>& vehicle, bool has_target, Order<V>& order) {
    const bool is_there =
        !order.has_goal || (!has_target && order.outcome.distance_left <= vehicle.radius / 4);
    if ((order.outcome.has_arrived && is_there && is_at_rest(vehicle)) ||
        order.outcome.delay == Delay::at_link)
        return;
    order.outcome = {.delay = order.is_paused ? Delay::paused : Delay::waiting_for_route,
                     .has_arrived = false};
}

template <Vector V>
STEER_KERNEL void judge_orders(Agents<V>& agents, const CrowdLevel<V>& level, Scalar<V> dt, std::size_t begin,
                               std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
        agents.prefetch_route(i, end);
        const CrowdAgent<V>& agent = agents.bodies[i];
        Order<V>& order = agents.orders[i];
        order.is_stationary = agent.vehicle.velocity == V(0) && (order.is_holding || !steers(agent)) &&
                              agents.stage_of(i) != CrossingStage::carried;
        if (agents.is_stranded(i)) {
            judge_stranded(agent.vehicle, agents.target_of(i) != nullptr, order);
        } else if (agents.is_rig(i) && steers(agent)) {
            if constexpr (Vector2<V>) judge_drive(agents, i, level, dt);
        } else {
            order.has_goal ? judge_goal(agents, i, level, dt) : judge_idling(agents, i, dt);
        }
        order.has_wish = false;
        if (order.led_for > 0) --order.led_for;
    }
}

template <Vector V>
CrowdStatus status_of(const Agents<V>& agents, std::size_t i) {
    const auto& outcome = agents.orders[i].outcome;
    if (outcome.has_arrived) {
        const bool has_more_to_do = agents.count_queued_goals(i) > 0 || agents.orders[i].led_for > 0 ||
                                    agents.stage_of(i) == CrossingStage::carried;
        return has_more_to_do ? CrowdStatus::moving : CrowdStatus::arrived;
    }
    const bool is_blocked = outcome.delay == Delay::unreachable || outcome.delay == Delay::stuck;
    return is_blocked ? CrowdStatus::blocked : CrowdStatus::moving;
}

}  // namespace steer::detail::inline STEER_ISA
