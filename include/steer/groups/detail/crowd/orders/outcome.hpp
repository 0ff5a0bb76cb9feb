#pragma once

// The pass that judges how each order stands, once its agent has moved. A new order only resets that.

#include <cmath>
#include <cstddef>

#include <steer/behaviors/arrive.hpp>
#include <steer/groups/crowd_status.hpp>
#include <steer/groups/detail/crowd/agents.hpp>
#include <steer/groups/detail/crowd/solver/solver_agent.hpp>

namespace steer::detail::inline STEER_ISA {

// What the route knows of the way that is left, and of what is in that way.
template <Vector2 V>
Holdups read_path(const Agents<V>& agents, std::size_t i, Scalar<V>& distance) {
    const V position = agents.bodies[i].vehicle.position;
    const V goal = agents.orders[i].destination->point;
    if (!agents.has_route(i)) {
        distance = magnitude(goal - position);
        return {};
    }
    const PathState<V>& path = agents.paths[i];
    distance = distance_left(path.route, position);
    // The goal may be right above or below.
    if (Internals::state(path.route).is_guess)
        distance += std::abs(agents.orders[i].destination->elevation - agents.bodies[i].elevation);
    Holdups holdups = holdups_of(path.route);
    // A route need not get to a target, but only into its range.
    const Target<V>* target = agents.target_of(i);
    if (holdups.is_cut_off)
        holdups.is_cut_off =
            !path.is_goal_taken && (!target || magnitude(path.route.points.back() - goal) > target->range);
    return holdups;
}

template <Vector2 V>
void judge_goal(Agents<V>& agents, std::size_t i, Scalar<V> dt) {
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
    const Settling<V>& settling = agents.memories[i].settling;
    const Target<V>* target = agents.target_of(i);
    Order<V>& order = agents.orders[i];
    Outcome<T>& outcome = order.outcome;
    T& left = outcome.distance_left;

    Holdups holdups = read_path(agents, i, left);
    if (target && target->excess < vehicle.radius) left = target->excess;

    // Others may keep an agent from its goal, which is then as near as it gets. But they cannot bring it into
    // range.
    const T tolerance = vehicle.radius * T(tuning::arrival_tolerance) + 2 * resolution(vehicle.position);
    const bool is_there = (left <= tolerance || (settling.is_crowded_out && !target)) && !holdups.is_at_link;
    const bool is_kept_out =
        target && left > tolerance && (settling.is_crowded_out || settling.seeking_for > 0);
    const bool rests = is_at_rest(vehicle);

    // A chaser that keeps up with a moving target comes no nearer, and is not stuck.
    const bool keeps_up =
        target && left < vehicle.radius && !agents.memories[i].solver.is_blocked() && !rests;
    if (is_there || is_kept_out || keeps_up || settling.is_gathering() || order.is_paused ||
        holdups.is_at_link) {
        outcome.timer = {left};
    } else {
        outcome.timer.update(left, vehicle.radius, dt, [&] { return default_patience(vehicle, dt); });
    }
    holdups.is_overdue = outcome.timer.is_overdue;
    holdups.is_queuing = !is_there && (agents.memories[i].solver.is_blocked() || is_kept_out);
    holdups.is_paused = order.is_paused && !is_there;
    outcome.delay = delay_of(holdups);
    outcome.has_arrived = is_there && rests && !holdups.is_cut_off;
}

// An agent without a goal keeps to the place where it comes to rest.
template <Vector2 V>
STEER_KERNEL void judge_orders(Agents<V>& agents, Scalar<V> dt, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
        const CrowdAgent<V>& agent = agents.bodies[i];
        Order<V>& order = agents.orders[i];
        const bool rests = agent.vehicle.velocity == V(0);
        if (order.has_goal) {
            judge_goal(agents, i, dt);
        } else if (order.has_wish) {
            order.clear_goal();
        } else if (!order.destination && rests && !agent.scripted) {
            order.destination = Place<V>(agent.vehicle.position, agent.elevation);
        }
        order.is_stationary = rests && (order.is_holding || !steers(agent));
        order.has_wish = false;
    }
}

template <Vector2 V>
CrowdStatus status_of(const Agents<V>& agents, std::size_t i) {
    const auto& outcome = agents.orders[i].outcome;
    if (outcome.has_arrived)
        return agents.count_queued_goals(i) == 0 ? CrowdStatus::arrived : CrowdStatus::moving;
    const bool is_blocked = outcome.delay == Delay::unreachable || outcome.delay == Delay::stuck;
    return is_blocked ? CrowdStatus::blocked : CrowdStatus::moving;
}

}  // namespace steer::detail::inline STEER_ISA
