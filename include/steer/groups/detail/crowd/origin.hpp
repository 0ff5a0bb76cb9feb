#pragma once

// Makes another point the origin of all that a crowd keeps of its agents.

#include <variant>

#include <steer/groups/detail/crowd/agents.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
void shift_origin(Target<V>& target, V origin) {
    if (auto* place = std::get_if<Place<V>>(&target.subject)) place->point -= origin;
    target.center -= origin;
    target.aim.point -= origin;
}

template <Vector V>
void shift_origin(Agenda<V>& agenda, V origin) {
    if (agenda.target) shift_origin(*agenda.target, origin);
    for (QueuedGoal<V>& goal : agenda.queued_goals) {
        goal.place.point -= origin;
        if (goal.target) shift_origin(*goal.target, origin);
    }
}

template <Vector V>
void shift_origin(PathState<V>& path, V origin) {
    steer::shift_origin(path.route, origin);
    path.footing.near_obstacles = {};
    path.cornering.corner.portal.corner -= Flat<V>(origin);
    if (path.cornering.bend) *path.cornering.bend -= Flat<V>(origin);
    path.standstill.center -= origin;
    for (Toll<V>& toll : path.shunned) toll = {toll.from - origin, toll.to - origin, toll.cost, toll.reach};
    if (path.way_out) *path.way_out -= origin;
}

template <Vector V>
void shift_origin(Agents<V>& agents, V origin) {
    for (CrowdAgent<V>& agent : agents.bodies) agent.vehicle.position -= origin;
    for (Order<V>& order : agents.orders) {
        if (order.destination) order.destination->point -= origin;
    }
    for (CrowdMemory<V>& memory : agents.memories) memory.settling.destination -= origin;
    for (Agenda<V>& agenda : agents.agendas) shift_origin(agenda, origin);
    for (PathState<V>& path : agents.paths) shift_origin(path, origin);
    for (Standing<V>& standing : agents.standings) standing.position -= origin;
    if constexpr (Vector2<V>) {
        for (Crossing<V>& crossing : agents.crossings) {
            crossing.start.point -= origin;
            crossing.end.point -= origin;
        }
        for (Drive<V>& drive : agents.drives) {
            drive.way.shift_origin(origin);
            if (drive.plan.goal) drive.plan.goal->point -= origin;
        }
    }
    for (V& center : agents.vacated_targets) center -= origin;
}

}  // namespace steer::detail::inline STEER_ISA
