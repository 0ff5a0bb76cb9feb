#pragma once

// A box that is nearly square and turns quickly, such as a person's, gets through a throng far better as the
// circle around it. So it is a rig only while that circle has no room or no route.

#include <cstddef>

#include <steer/groups/detail/crowd/agent_index.hpp>
#include <steer/groups/detail/crowd/rigs/plans.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
bool is_compact(const CrowdAgent<V>& agent) {
    const auto reach = corner_distance(agent);
    return agent.box.width > 0 && agent.turn_radius == 0 && reach <= agent.box.width * Scalar<V>(0.8) &&
           2 * agent.vehicle.max_turn_rate * reach >= agent.vehicle.max_speed;
}

template <Vector2 V>
bool has_room_for_circle(const Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level,
                         const IndexedBodies<V>& nearby, Scalar<V> dt) {
    const CrowdAgent<V>& agent = agents.bodies[i];
    const auto radius = corner_distance(agent);
    bool has_room = walls_for(level, agent, agents.paths[i]).margin(place_of(agent), radius).has_value();
    const auto range = radius + 2 * agents.widest_rig + 2 * reach_of(agent, dt).stop;
    nearby.for_each_near(agent.vehicle.position, range, [&](std::size_t k) {
        const CrowdAgent<V>& other = agents.bodies[k];
        const auto distance =
            magnitude(other.vehicle.position - agent.vehicle.position) - outer_radius(other);
        if (k != i && distance < (other.vehicle.velocity == V(0) ? radius : range - agents.widest_rig) &&
            std::abs(other.elevation - agent.elevation) <= greater(agent.height, other.height))
            has_room = false;
    });
    return has_room;
}

template <Vector2 V>
STEER_RARE void resize_compact_boxes(Agents<V>& agents, const CrowdLevel<V>& level,
                                     const IndexedBodies<V>& nearby, Scalar<V> dt) {
    for (std::size_t i = 0; i < agents.size(); ++i) {
        CrowdAgent<V>& agent = agents.bodies[i];
        if (agent.box.width == 0 || !agents.is_stepped(i) || !steers(agent)) continue;
        const Order<V>& order = agents.orders[i];
        Drive<V>& drive = agents.drives[i];
        const bool is_round = !has_box(agent);
        if (is_round) {
            if (order.outcome.delay != Delay::unreachable && !agents.paths[i].way_out) continue;
            drive.must_squeeze = true;
        } else {
            drive.must_squeeze = drive.must_squeeze && order.has_goal && !order.outcome.has_arrived;
            if (drive.must_squeeze || !is_compact(agent) || agent.vehicle.velocity != V(0) ||
                drive.way.speed > 0 || !has_room_for_circle(agents, i, level, nearby, dt))
                continue;
        }
        agent.vehicle.radius = is_round ? agent.box.width / 2 : corner_distance(agent);
        drive.lose_way();
        drive.makes_way_for = drive.waits_for = {};
        drive.follows_wish = false;
        agents.paths[i].drop_route();
        agents.orders[i].outcome.delay = Delay::none;
        agents.orders[i].is_stationary = order.is_stationary && order.is_holding;
    }
}

}  // namespace steer::detail::inline STEER_ISA
