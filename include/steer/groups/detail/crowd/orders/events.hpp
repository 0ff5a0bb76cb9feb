#pragma once

// The last pass, which lists what has happened. An event's cause is derived from the outcome, and the event
// is reported when that cause begins to hold.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <steer/groups/detail/crowd/orders/agenda.hpp>
#include <steer/groups/detail/crowd/orders/outcome.hpp>

namespace steer::detail::inline STEER_ISA {

// The causes that `Crowd::status` and `Crowd::progress` show.
template <Vector V>
unsigned causes_in_status(const Agents<V>& agents, std::size_t i) {
    const Order<V>& order = agents.orders[i];
    const CrowdStatus status = status_of(agents, i);
    return event_bit(CrowdEventKind::reached_link, order.outcome.delay == Delay::at_link) |
           event_bit(CrowdEventKind::blocked, status == CrowdStatus::blocked) |
           event_bit(CrowdEventKind::arrived, status == CrowdStatus::arrived && order.has_goal);
}

// Call it when the game has changed an order. A cause that this has ended is reported again, even if it is
// back by the end of the next step.
template <Vector V>
void rearm_events(Agents<V>& agents, std::size_t i) {
    const bool is_at_link = !agents.paths.empty() && agents.paths[i].is_at_link();
    agents.orders[i].reported &= static_cast<std::uint8_t>(
        causes_in_status(agents, i) | event_bit(CrowdEventKind::reached_link, is_at_link) |
        event_bit(CrowdEventKind::in_range, agents.target_of(i) != nullptr));
}

// Targets have moved since their chasers' orders were judged, so one that has got away ends an arrival here.
template <Vector V>
STEER_RARE bool check_range(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level) {
    const CrowdAgent<V>& agent = agents.bodies[i];
    Target<V>& target = *agents.agendas[i].target;
    const Sighting<V> seen = look_at(target.subject, agents, level, agent, agent.vehicle.position, false);
    const bool holds =
        is_in_range(level.ground_for(agent.obstacle_mask), agent, place_of(agent), seen, target);
    if (!holds) agents.orders[i].outcome.has_arrived = false;
    target.has_left_range = !holds && (target.has_left_range || agents.orders[i].is_in_range());
    return holds;
}

template <Vector V>
STEER_KERNEL void list_events(Agents<V>& agents, const CrowdLevel<V>& level,
                              std::vector<CrowdEvent>& events) {
    constexpr std::size_t usual_count = 512;  // in a step; the list grows to suit the most so far
    events.reserve(lesser(agents.bodies.capacity(), usual_count));
    for (std::size_t i = 0; i < agents.size(); ++i) {
        if (!agents.is_stepped(i)) continue;
        Order<V>& order = agents.orders[i];
        const bool is_in_range =
            !agents.follows_horde(i) && agents.target_of(i) && check_range(agents, i, level);
        const unsigned causes =
            causes_in_status(agents, i) | event_bit(CrowdEventKind::in_range, is_in_range);
        unsigned news = (causes & ~unsigned{order.reported}) |
                        event_bit(CrowdEventKind::lost_target, order.has_lost_target);
        if (news == 0 && causes == order.reported) continue;
        order.reported = static_cast<std::uint8_t>(causes);
        order.has_lost_target = false;
        for (; news != 0; news &= news - 1)
            events.push_back(
                {agents.handles.handle_at(i), static_cast<CrowdEventKind>(std::countr_zero(news))});
    }
}

}  // namespace steer::detail::inline STEER_ISA
