#pragma once

// What a crowd's level holds beside its mesh: the agents that will not make way, as a set of obstacles for
// routes, and a view of the mesh for each `obstacle_mask` that hides anything. Both follow changes one by
// one.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <steer/groups/detail/crowd/agents.hpp>
#include <steer/groups/detail/crowd/solver/solver_agent.hpp>
#include <steer/navigation/detail/mesh/view.hpp>

namespace steer::detail::inline STEER_ISA {

// It is far quicker to cut into a mesh than a circle.
template <Vector2 V>
Polygon<V> octagon_around(const Vehicle<V>& body) {
    constexpr auto half_side = Scalar<V>(0.41421356237);  // the tangent of 22.5 degrees
    Polygon<V> octagon;
    for (V outward(body.radius, 0); octagon.points.size() < 8; outward = perpendicular(outward)) {
        for (const auto side : {-half_side, half_side})
            octagon.points.push_back(body.position + outward + perpendicular(outward) * side);
    }
    return octagon;
}

template <Vector2 V>
struct Views {
    struct MaskedView {
        std::uint32_t obstacle_mask = all_layers;
        bool is_used = true;
        mesh::View<V> view{};
    };

    Obstacles<V> stationary{};            // each on its agent's layers
    std::uint32_t stationary_layers = 0;  // those of all of them
    std::vector<MaskedView> masked{};
    // Whether any agent may be stationary or have a mask. Set it when one is added or changed.
    bool is_needed = false;

    void update(const mesh::World<V>& world, Agents<V>& agents) {
        if (!is_needed) return;
        is_needed = false;
        stationary_layers = 0;
        for (MaskedView& each : masked) each.is_used = false;
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const CrowdAgent<V>& agent = agents.bodies[i];
            const bool has_mask = agent.obstacle_mask != all_layers;
            is_needed = is_needed || has_mask || agents.orders[i].is_holding || !steers(agent);
            if (has_mask && steers(agent)) use(agent.obstacle_mask);
            if (agents.orders[i].is_stationary && agent.layers != 0) {
                show(agents, i);
            } else {
                hide(agents, i);
            }
        }
        std::erase_if(masked, [](const MaskedView& each) { return !each.is_used; });
        for (MaskedView& each : masked) {
            const mesh::ViewSource<V> source{world, each.obstacle_mask, stationary, 0};
            Budget budget = no_budget;
            each.view.begin(source, budget);
            each.view.resume(source, budget);
        }
    }

    // Takes an agent out of the stationary ones, if it is among them.
    void hide(Agents<V>& agents, std::size_t i) {
        if (!agents.stationary_bodies.empty() && agents.stationary_bodies[i])
            stationary.remove(std::exchange(agents.stationary_bodies[i], {}));
    }

private:
    void use(std::uint32_t obstacle_mask) {
        for (MaskedView& each : masked) {
            if (each.obstacle_mask == obstacle_mask) return void(each.is_used = true);
        }
        masked.push_back({obstacle_mask});
    }

    void show(Agents<V>& agents, std::size_t i) {
        const CrowdAgent<V>& agent = agents.bodies[i];
        stationary_layers |= agent.layers;
        agents.stationary_bodies.resize(agents.size());
        ObstacleHandle& body = agents.stationary_bodies[i];
        if (body) return;
        body = stationary.add(octagon_around(agent.vehicle));
        stationary.set_layers(body, agent.layers);
        stationary.set_elevations(body,
                                  {agent.elevation - agent.height / 2, agent.elevation + agent.height / 2});
    }
};

}  // namespace steer::detail::inline STEER_ISA
