#pragma once

// What a crowd's level holds beside its mesh: the agents that will not make way, and a view of the mesh for
// each `obstacle_mask` that hides anything. Both follow changes one by one. A volume needs no views.

#include <cstddef>
#include <cstdint>
#include <vector>

#include <steer/groups/detail/crowd/level/stationary.hpp>
#include <steer/navigation/detail/mesh/view.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
struct Views {
    using World = std::conditional_t<Vector2<V>, mesh::World<Flat<V>>, volume::Space<Solid<V>>>;

    struct MaskedView {
        std::uint32_t obstacle_mask = all_layers;
        bool is_used = true;
        OnlyIn2D<V, mesh::View<Flat<V>>> view{};
    };

    Stationary<V> stationary{};
    std::vector<MaskedView> masked{};
    // Whether any agent may be stationary or have a mask. Set it when one is added or changed.
    bool is_needed = false;

    void update(const World& world, Agents<V>& agents, Scalar<V> dt) {
        if (!is_needed) return;
        is_needed = false;
        stationary.used_layers = 0;
        for (MaskedView& each : masked) each.is_used = false;
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const CrowdAgent<V>& agent = agents.bodies[i];
            const bool has_mask = Vector2<V> && agent.obstacle_mask != all_layers;
            if (has_mask && steers(agent)) use(agent.obstacle_mask);
            is_needed = stationary.update(agents, i, dt) || has_mask || is_needed;
        }
        std::erase_if(masked, [](const MaskedView& each) { return !each.is_used; });
        if constexpr (Vector2<V>) {
            for (MaskedView& each : masked) {
                const mesh::ViewSource<V> source{world, each.obstacle_mask, stationary.bodies, 0};
                Budget budget = no_budget;
                each.view.begin(source, budget);
                each.view.resume(source, budget);
            }
        }
    }

    void shift_origin(V origin) {
        stationary.bodies.shift_origin(origin);
        if constexpr (Vector2<V>) {
            for (MaskedView& each : masked) each.view.shift_origin(origin);
        }
    }

    // Takes an agent out of the stationary ones, if it is among them.
    void hide(Agents<V>& agents, std::size_t i) {
        if (!agents.standings.empty()) stationary.remove(agents.standings[i]);
    }

private:
    void use(std::uint32_t obstacle_mask) {
        for (MaskedView& each : masked) {
            if (each.obstacle_mask == obstacle_mask) return void(each.is_used = true);
        }
        masked.push_back({obstacle_mask});
    }
};

}  // namespace steer::detail::inline STEER_ISA
