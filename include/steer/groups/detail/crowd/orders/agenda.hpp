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

#include <steer/groups/detail/crowd/agents.hpp>
#include <steer/groups/detail/crowd/settling/gathering.hpp>

namespace steer::detail::inline STEER_ISA {

// How the agent at an index sees a target, or nothing if that has been removed. With `leads`, one who moves
// is seen a little ahead of where it is. Otherwise a chaser would brake, and stay out of range.
template <Vector2 V>
std::optional<Sighting<V>> look_at(const Target<V>& target, const Agents<V>& agents, std::size_t i,
                                   const Obstacles<V>& obstacles, bool leads = true) {
    const CrowdAgent<V>& agent = agents.bodies[i];
    if (const auto* place = std::get_if<Place<V>>(&target.subject)) return sighting_of(*place, agent.vehicle);
    if (const auto* handle = std::get_if<AgentHandle>(&target.subject)) {
        const auto index = agents.handles.index_of(*handle);
        if (!index) return std::nullopt;
        const Vehicle<V>& other = agents.bodies[*index].vehicle;
        const auto lead = leads ? lead_time(agent.vehicle, magnitude(other.velocity)) : 0;
        return sighting_of<V>(Circle<V>{other.position + other.velocity * lead, other.radius},
                              agents.bodies[*index].elevation, agent.vehicle);
    }
    const auto index = obstacles.index_of(*std::get_if<ObstacleHandle>(&target.subject));
    if (!index) return std::nullopt;
    const auto [low, high] = obstacles.elevations(*index);
    return sighting_of<V>(obstacles.shapes()[*index], clamped(agent.elevation, low, high), agent.vehicle);
}

template <Vector2 V>
void leave_target(Agents<V>& agents, std::size_t i) {
    std::optional<Target<V>>& target = agents.agendas[i].target;
    if (target && agents.orders[i].outcome.has_arrived) agents.vacated_targets.push_back(target->center);
    target.reset();
}

// Ends a pause, and drops the target and the queued goals. The goal stays, as a new one may be the same.
template <Vector2 V>
void clear_agenda(Agents<V>& agents, std::size_t i) {
    agents.orders[i].resume();
    if (agents.agendas.empty()) return;
    leave_target(agents, i);
    agents.agendas[i].queued_goals.clear();
}

// Replaces an agent's order by getting within range of a target that exists. A game may repeat the order in
// every step, which must not look like a place coming free, or like a new order.
template <Vector2 V>
void approach(Agents<V>& agents, std::size_t i, Target<V> target, const Obstacles<V>& obstacles) {
    agents.agendas.resize(agents.size());
    std::optional<Target<V>>& own = agents.agendas[i].target;
    const bool is_same = own && own->subject == target.subject && own->range == target.range;
    if (is_same) target = *std::exchange(own, std::nullopt);
    clear_agenda(agents, i);
    if (!is_same) {
        close_in(agents.bodies[i], *look_at(target, agents, i, obstacles), target, agents.orders[i]);
        agents.orders[i].reported &= static_cast<std::uint8_t>(~event_bit(CrowdEventKind::in_range));
    }
    own = target;
}

// Without an elevation, the goal is on the floor where the agent's order ends so far.
template <Vector2 V>
void queue_goal(Agents<V>& agents, std::size_t i, V goal, std::optional<Scalar<V>> elevation) {
    agents.agendas.resize(agents.size());
    std::vector<QueuedGoal<V>>& goals = agents.agendas[i].queued_goals;
    const Order<V>& order = agents.orders[i];
    if (!elevation && !goals.empty()) elevation = goals.back().place.elevation;
    if (!elevation && order.has_goal) elevation = order.destination->elevation;
    goals.push_back({{goal, elevation.value_or(agents.bodies[i].elevation)}});
    agents.has_new_goals = true;
}

// Gives each goal that is only passed a reach with room for all who share it, or they would queue for one
// point.
template <Vector2 V>
void share_out_goals(Agents<V>& agents) {
    using T = Scalar<V>;
    struct Visit {
        std::tuple<T, T> goal;
        T radius;
        T* reach;
    };
    std::vector<Visit> visits;
    for (std::size_t i = 0; i < agents.agendas.size(); ++i) {
        V goal = agents.orders[i].destination.value_or(Place<V>()).point;
        for (QueuedGoal<V>& next : agents.agendas[i].queued_goals) {
            visits.push_back({{goal.x, goal.y}, agents.bodies[i].vehicle.radius, &next.reach});
            goal = next.place.point;
        }
    }
    std::sort(visits.begin(), visits.end(), [](const Visit& a, const Visit& b) {
        return std::tie(a.goal, a.radius) < std::tie(b.goal, b.radius);
    });
    for (auto first = visits.begin(); first != visits.end();) {
        const auto end =
            std::find_if(first, visits.end(), [&](const Visit& visit) { return visit.goal != first->goal; });
        T squared_radii = 0;
        for (auto visit = first; visit != end; ++visit) squared_radii += square(visit->radius);
        for (; first != end; ++first)
            *first->reach = greater(*first->reach, packed_radius(squared_radii) - first->radius);
    }
}

// Moves the goal along with the target, or ends it if the target is gone.
template <Vector2 V>
void follow_target(Agents<V>& agents, std::size_t i, const Obstacles<V>& obstacles) {
    std::optional<Target<V>>& target = agents.agendas[i].target;
    const std::vector<V>& vacated = agents.vacated_targets;
    if (std::find(vacated.begin(), vacated.end(), target->center) != vacated.end())
        agents.memories[i].settling.restart();  // one who waits looks for room again
    if (const auto seen = look_at(*target, agents, i, obstacles))
        return close_in(agents.bodies[i], *seen, *target, agents.orders[i]);
    target.reset();
    agents.orders[i].clear_goal();
    agents.orders[i].has_lost_target = true;
}

// An agent turns to its next goal where it would otherwise begin to brake. One that cannot get to the present
// goal goes on from as near as it gets.
template <Vector2 V>
bool is_done_with_goal(const Vehicle<V>& vehicle, const Order<V>& order, const Agenda<V>& agenda) {
    if (order.is_paused || order.outcome.delay == Delay::at_link) return false;
    if (order.outcome.has_arrived || agenda.target) return order.outcome.has_arrived;
    const auto speed = magnitude(vehicle.velocity);
    return order.outcome.distance_left <=
           agenda.queued_goals.front().reach + speed * lead_time(vehicle, speed);
}

template <Vector2 V>
void update_goals(Agents<V>& agents, const Obstacles<V>& obstacles) {
    if (std::exchange(agents.has_new_goals, false)) share_out_goals(agents);
    for (std::size_t i = 0; i < agents.agendas.size(); ++i) {
        if (agents.agendas[i].target) follow_target(agents, i, obstacles);
    }
    agents.vacated_targets.clear();
    for (std::size_t i = 0; i < agents.agendas.size(); ++i) {
        const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
        std::vector<QueuedGoal<V>>& goals = agents.agendas[i].queued_goals;
        if (goals.empty() || !is_done_with_goal(vehicle, agents.orders[i], agents.agendas[i])) continue;
        leave_target(agents, i);
        agents.orders[i].move_goal(goals.front().place, vehicle.radius);
        goals.erase(goals.begin());
    }
}

}  // namespace steer::detail::inline STEER_ISA
