#pragma once

// Orders that are more than one goal: a target to get within range of, and a queue of later goals. The pass
// `update_goals` turns them into each agent's one goal for the step.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include <steer/groups/detail/crowd/orders/close_in.hpp>
#include <steer/groups/detail/crowd/routes/hordes.hpp>
#include <steer/groups/detail/crowd/settling/gathering.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
void leave_target(Agents<V>& agents, std::size_t i) {
    std::optional<Target<V>>& target = agents.agendas[i].target;
    if (target && agents.orders[i].outcome.has_arrived) agents.vacated_targets.push_back(target->center);
    target.reset();
}

// Makes a subject that exists the agent's target.
template <Vector V>
void take_target(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level, const Target<V>& target) {
    agents.orders[i].outcome.delay = Delay::none;
    agents.orders[i].outcome.queued_for = 0;
    agents.agendas[i].target = {target.subject, target.range, target.needs_sight};
    close_in(agents, i, level, *agents.agendas[i].target);
    agents.orders[i].reported &= static_cast<std::uint8_t>(~event_bit(CrowdEventKind::in_range));
}

// Ends a pause, and drops the target and the queued goals. The goal stays, as a new one may be the same.
template <Vector V>
void clear_agenda(Agents<V>& agents, std::size_t i) {
    agents.orders[i].resume();
    agents.orders[i].led_for = 0;
    if (agents.agendas.empty()) return;
    leave_target(agents, i);
    Agenda<V>& agenda = agents.agendas[i];
    agenda.queued_goals.clear();
    agenda.reach = 0;
    agenda.loops = false;
    agenda.facing = V(0);
}

// Replaces an agent's order by getting within range of a subject that exists. A game may repeat the order in
// every step, which must not look like a place coming free, or like a new order.
template <Vector V>
void approach(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level, const Target<V>& target) {
    agents.agendas.resize(agents.size());
    std::optional<Target<V>>& own = agents.agendas[i].target;
    const auto same = own && own->is_same_order(target) ? std::exchange(own, std::nullopt) : std::nullopt;
    clear_agenda(agents, i);
    same ? void(own = same) : take_target(agents, i, level, target);
}

// The elevation at which the agent's order ends so far.
template <Vector V>
Scalar<V> last_elevation(const Agents<V>& agents, std::size_t i) {
    if (agents.count_queued_goals(i) > 0) return agents.agendas[i].queued_goals.back().place.elevation;
    return agents.orders[i].has_goal ? agents.orders[i].destination->elevation : agents.bodies[i].elevation;
}

template <Vector V>
void queue_goal(Agents<V>& agents, std::size_t i, const QueuedGoal<V>& goal) {
    agents.agendas.resize(agents.size());
    agents.agendas[i].queued_goals.push_back(goal);
    agents.has_new_goals = true;
}

// Gives each goal that may be passed a reach with room for all who share it, or they would queue for one
// point.
template <Vector V>
void share_out_goals(Agents<V>& agents) {
    using T = Scalar<V>;
    struct Visit {
        std::tuple<T, T, T> goal;
        std::size_t agent;
        T* reach;
    };
    std::vector<Visit> visits;
    for (std::size_t i = 0; i < agents.agendas.size(); ++i) {
        Agenda<V>& agenda = agents.agendas[i];
        const auto add = [&](const Place<V>& goal, T& reach) {
            visits.push_back({{goal.point.x, goal.point.y, z_of(goal.point)}, i, &reach});
        };
        if (agents.orders[i].has_goal && !agenda.target) add(*agents.orders[i].destination, agenda.reach);
        for (QueuedGoal<V>& goal : agenda.queued_goals) {
            if (!goal.target) add(goal.place, goal.reach);
        }
    }
    std::sort(visits.begin(), visits.end(), [](const Visit& a, const Visit& b) {
        return std::tie(a.goal, a.agent) < std::tie(b.goal, b.agent);
    });
    for (std::size_t first = 0, end = 0; first < visits.size();) {
        T bulk = 0;
        for (; end < visits.size() && visits[end].goal == visits[first].goal; ++end) {
            if (end == first || visits[end].agent != visits[end - 1].agent)
                bulk += bulk_of<V>(agents.bodies[visits[end].agent].vehicle.radius);
        }
        for (; first < end; ++first)
            *visits[first].reach = greater(*visits[first].reach, packed_radius<V>(bulk));
    }
}

// Moves the goal along with the target, or ends it if the target is gone.
template <Vector V>
void follow_target(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level,
                   OnlyIn2D<V, Hordes<Flat<V>>>& hordes, Scalar<V> dt) {
    std::optional<Target<V>>& target = agents.agendas[i].target;
    if (any_of(agents.vacated_targets, [&](V center) { return center == target->center; }))
        agents.memories[i].settling.restart();  // one who waits looks for room again
    if constexpr (Vector2<V>) target->chase.is_led = hordes.lead(agents, i, level, dt);
    if (target->chase.is_led) return;
    if (exists(target->subject, agents, level.obstacles)) return close_in(agents, i, level, *target);
    target.reset();
    agents.orders[i].clear_goal();
    agents.orders[i].has_lost_target = true;
}

// An agent that cannot get to its present goal goes on from as near as it gets.
template <Vector V>
bool is_done_with_goal(const Agents<V>& agents, std::size_t i, Scalar<V> dt) {
    const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
    const Order<V>& order = agents.orders[i];
    const Agenda<V>& agenda = agents.agendas[i];
    const Delay delay = order.outcome.delay;
    if (order.is_paused || delay == Delay::at_link) return false;
    if (!order.has_goal || (agenda.target ? order.is_in_range() : order.outcome.has_arrived)) return true;
    if (agents.has_route(i) && agents.paths[i].is_hopeless) return true;
    if (agenda.facing != V(0) && !agenda.target && delay != Delay::unreachable) return false;
    if (delay == Delay::waiting_for_route || (agenda.target && delay != Delay::unreachable) ||
        (agents.has_route(i) && has_link_ahead(agents.paths[i].route)))
        return false;
    // A rig's next way starts at the end of its claim.
    const auto claimed = agents.is_rig(i) ? agents.drives[i].way.claim - agents.drives[i].way.station : 0;
    return agents.memories[i].settling.is_crowded_out ||
           (delay == Delay::unreachable && order.outcome.timer.is_overdue) ||
           order.outcome.distance_left <= greater(agenda.reach, vehicle.radius) + least_turn_radius(vehicle) +
                                              magnitude(vehicle.velocity) * dt + claimed;
}

template <Vector V>
void take_next_goal(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level) {
    Order<V>& order = agents.orders[i];
    Agenda<V>& agenda = agents.agendas[i];
    const QueuedGoal<V> next = agenda.queued_goals.front();
    agenda.queued_goals.erase(agenda.queued_goals.begin());
    if (agenda.loops && order.has_goal)
        agenda.queued_goals.push_back({*order.destination, agenda.target, agenda.reach, agenda.facing});
    leave_target(agents, i);
    agenda.reach = next.reach;
    agenda.facing = next.facing;
    if (!agents.paths.empty() && agents.paths[i].is_hopeless) agents.paths[i].drop_route();
    if (!next.target) return order.move_goal(next.place, agents.bodies[i].vehicle.radius);
    order.clear_goal();
    if (exists(next.target->subject, agents, level.obstacles))
        return take_target(agents, i, level, *next.target);
    order.has_lost_target = true;
}

template <Vector V>
void update_goals(Agents<V>& agents, const CrowdLevel<V>& level, OnlyIn2D<V, Hordes<Flat<V>>>& hordes,
                  Scalar<V> dt) {
    if (std::exchange(agents.has_new_goals, false)) share_out_goals(agents);
    for (std::size_t i = 0; i < agents.agendas.size(); ++i) {
        if (!agents.is_stepped(i)) continue;
        if (agents.agendas[i].target) follow_target(agents, i, level, hordes, agents.dt_of(i, dt));
        if constexpr (Vector2<V>) update_openness(agents, i, level, agents.dt_of(i, dt));
    }
    agents.vacated_targets.clear();
    for (std::size_t i = 0; i < agents.agendas.size(); ++i) {
        if (agents.is_stepped(i) && !agents.agendas[i].queued_goals.empty() &&
            is_done_with_goal(agents, i, dt)) {
            take_next_goal(agents, i, level);
            if constexpr (Vector2<V>) update_openness(agents, i, level, dt);
        }
    }
}

}  // namespace steer::detail::inline STEER_ISA
