#pragma once

// When an agent joins the queue for a link, and when it has left the link behind.

#include <cstddef>
#include <optional>
#include <utility>

#include <steer/groups/detail/crowd/level/crowd_level.hpp>
#include <steer/navigation/detail/route_steering.hpp>

namespace steer::detail::inline STEER_ISA {

// The distance from a link within which an agent has a place in its queue. One who has the link to itself is
// admitted before it would have to brake.
template <Vector2 V>
Scalar<V> queue_range(const Vehicle<V>& vehicle, Scalar<V> dt) {
    return 8 * vehicle.radius + 2 * braking_horizon(vehicle, dt);
}

// The crossing that a route leads to next, if any.
template <Vector2 V>
std::optional<Crossing<V>> next_crossing(const mesh::World<V>& world, const Route<V>& route, V position) {
    const RouteState<V>& state = Internals::state(route);
    if (!route.is_under_way() || !has_link_ahead(route)) return std::nullopt;
    Crossing<V> next{.link = state.waypoints[state.walk_end].link,
                     .start = state.waypoints[state.walk_end].place,
                     .end = state.waypoints[state.walk_end + 1].place};
    const mesh::GivenLink<V>* link = world.find_link(next.link);
    if (!link) return std::nullopt;
    const auto& [first, second] = link->ends;
    next.is_reversed = separation_of(next.start, second) + separation_of(next.end, first) <
                       separation_of(next.start, first) + separation_of(next.end, second);
    for (std::size_t i = route.next; i < state.walk_end; ++i) {
        next.way_left += magnitude(route.points[i] - position);
        position = route.points[i];
    }
    const V middle = (next.is_reversed ? second : first).point;
    const V side = perpendicular(next.direction()) * (link->options.width / 2);
    next.way_left += lesser(magnitude(next.start.point - position),
                            nearest(Segment<V>{middle - side, middle + side}, position).distance);
    return next;
}

// A game that keeps an agent waiting may want more room on the landing, so that then slowly grows.
template <Vector2 V>
bool is_kept_waiting(const CrowdAgent<V>& agent, const Crossing<V>& crossing) {
    return crossing.stage == CrossingStage::at_link && !agent.scripted &&
           crossing.time * agent.vehicle.max_speed > 4 * agent.vehicle.radius;
}

// The game takes over from the crowd by making an agent scripted. Once it lets go, the crowd goes straight
// on.
template <Vector2 V>
void hand_over(const CrowdAgent<V>& agent, Scalar<V> dt, Crossing<V>& crossing) {
    if (agent.scripted == (crossing.stage == CrossingStage::at_link)) return;
    crossing.stage = agent.scripted ? CrossingStage::at_link : CrossingStage::carried;
    crossing.time = dt;
    crossing.start = place_of(agent);
    crossing.arc_height = 0;
}

// Makes all changes of stage but for admitting an agent, and for entering and leaving the link.
template <Vector2 V>
void update_stage(Agents<V>& agents, std::size_t i, const mesh::World<V>& world, Scalar<V> dt) {
    constexpr Scalar<V> nearing_ranges = 8;
    const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
    Crossing<V>& crossing = agents.crossings[i];
    crossing.time += dt;
    if (crossing.stage == CrossingStage::carried ||
        (crossing.stage == CrossingStage::at_link && agents.paths[i].is_at_link())) {
        if (crossing.motion != LinkMotion::by_game) return hand_over(agents.bodies[i], dt, crossing);
        if (is_kept_waiting(agents.bodies[i], crossing))
            crossing.clear_radius =
                lesser(crossing.clear_radius + vehicle.max_speed * dt / 8, 8 * vehicle.radius);
        return;
    }

    const auto next = next_crossing(world, agents.paths[i].route, vehicle.position);
    if (!next && crossing.stage == CrossingStage::none) return;
    const auto range = queue_range(vehicle, dt);
    const auto way_left = next ? next->way_left : unlimited<Scalar<V>>;
    const bool keeps_place =
        next && next->is_same_way(crossing) &&
        (crossing.stage == CrossingStage::waiting || crossing.stage == CrossingStage::admitted);
    // A new route may have moved the ends, as when a wall has gone up beside one.
    if (keeps_place && crossing.stage == CrossingStage::admitted && way_left <= 2 * range &&
        next->start == crossing.start && next->end == crossing.end) {
        crossing.way_left = way_left;
        return;
    }
    const bool is_leaving = crossing.stage == CrossingStage::leaving && !agents.is_idle(i) &&
                            magnitude(vehicle.position - crossing.end.point) < range &&
                            crossing.time * vehicle.max_speed < 4 * range;
    if (way_left > range && is_leaving) return;
    const auto waited = keeps_place ? crossing.time : 0;
    crossing = next.value_or(Crossing<V>{});
    if (way_left <= nearing_ranges * range)
        crossing.stage = way_left <= range ? CrossingStage::waiting : CrossingStage::nearing;
    crossing.time = waited;
}

}  // namespace steer::detail::inline STEER_ISA
