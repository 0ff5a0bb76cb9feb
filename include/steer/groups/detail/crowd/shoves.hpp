#pragma once

// Hits, and the pass in which a thrown agent shoves those that it runs into. The two then share their
// momentum along the line between them, as in a collision that does not bounce.

#include <cstddef>

#include <steer/groups/detail/crowd/agent_index.hpp>

namespace steer::detail::inline STEER_ISA {

// A rig's wheels or tracks hold against a hit that would hardly move it.
template <Vector V>
void throw_agent(Agents<V>& agents, std::size_t i, V change) {
    CrowdAgent<V>& agent = agents.bodies[i];
    Vehicle<V>& vehicle = agent.vehicle;
    if (drives(agent) && braking_distance(magnitude(change), max_acceleration(vehicle)) < vehicle.radius / 64)
        return;
    if (!is_finite(squared(vehicle.velocity + change)) || agents.stage_of(i) == CrossingStage::carried)
        return;
    vehicle.velocity += change;
    vehicle.is_thrown = agents.has_thrown = true;
    Order<V>& order = agents.orders[i];
    if (!order.has_goal) order.clear_goal();
    order.is_stationary = false;
    agents.memories[i].settling.restart();
    if constexpr (Vector2<V>) {
        if (has_rig(agent))
            agents.drives[i].recoil(rig_of(agent), vehicle.radius * Scalar<V>(0.4),
                                    magnitude(vehicle.velocity));
    }
    if (!agents.paces.empty()) agents.paces[i].is_resting = false;
}

template <Vector V>
void shove(Agents<V>& agents, std::size_t i, std::size_t k, Scalar<V> dt) {
    const CrowdAgent<V>& agent = agents.bodies[i];
    const CrowdAgent<V>& other = agents.bodies[k];
    if (i == k || (agent.mask & other.layers) == 0 || other.scripted || other.vehicle.max_force == 0 ||
        agents.orders[k].is_holding || agents.is_stranded(k) ||
        std::abs(agent.elevation - other.elevation) > lesser(agent.height, other.height))
        return;
    const auto [gap, normal] = separation(outline_of(agent), outline_of(other));
    const auto closing = detail::dot(agent.vehicle.velocity - other.vehicle.velocity, normal);
    // Soft ones push each other anyway, and every jostle would spread through their whole pack.
    const auto least = is_soft(agent) && is_soft(other) ? agent.vehicle.max_speed : 0;
    if (closing * dt <= greater(gap, 0) || closing <= least) return;
    const auto own_share = other.vehicle.mass / (agent.vehicle.mass + other.vehicle.mass);
    agents.bodies[i].vehicle.velocity -= normal * (closing * own_share);
    throw_agent(agents, k, normal * (closing * (1 - own_share)));
}

// One is thrown until it is back within its top speed. `nearby` must have them where they stand now.
template <Vector V>
STEER_RARE void shove_all(Agents<V>& agents, const IndexedBodies<V>& nearby, std::vector<std::size_t>& found,
                          Scalar<V> dt) {
    agents.has_thrown = false;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        Vehicle<V>& vehicle = agents.bodies[i].vehicle;
        if (!vehicle.is_thrown) continue;
        const auto speed = magnitude(vehicle.velocity);
        const auto reach = outer_radius(agents.bodies[i]) + 2 * speed * dt;
        found.clear();
        nearby.for_each_near(vehicle.position, reach + agents.widest_rig, [&](std::size_t other) {
            const CrowdAgent<V>& body = agents.bodies[other];
            if (squared(body.vehicle.position - vehicle.position) < square(reach + outer_radius(body)))
                found.push_back(other);
        });
        std::sort(found.begin(), found.end());
        found.erase(std::unique(found.begin(), found.end()), found.end());
        for (const std::size_t other : found) shove(agents, i, other, dt);
        agents.has_thrown = true;
    }
}

}  // namespace steer::detail::inline STEER_ISA
