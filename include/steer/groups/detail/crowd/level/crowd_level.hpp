#pragma once

// A crowd's level for the length of a step, as the passes read it.

#include <cstdint>

#include <steer/groups/detail/crowd/level/views.hpp>
#include <steer/navigation/detail/planner.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
struct CrowdLevel {
    const Obstacles<V>& obstacles;  // the game's own set, which targets are named in
    const mesh::World<V>& world;
    const WaypointGraph<V>* graph;  // if there is one, routes go by it and not by the mesh
    const Views<V>& views;
    const Obstacles<V>& sliding;  // see moving_obstacles.hpp
    bool is_uniform = world.walker(0, mesh::no_filter).is_uniform();

    // Whether there is nothing to route around.
    [[nodiscard]] bool is_empty() const {
        return world.is_blank() && !graph && views.stationary.used_layers == 0;
    }

    // The mesh with only the obstacles in a mask.
    [[nodiscard]] const mesh::World<V>& ground_for(std::uint32_t obstacle_mask) const {
        for (const auto& each : views.masked) {
            if (each.obstacle_mask == obstacle_mask) return each.view.world();
        }
        return world;
    }

    // The rise for each unit of distance.
    [[nodiscard]] Scalar<V> slope_under(const CrowdAgent<V>& agent, const PathState<V>& path) const {
        if (path.footing.spot.face == mesh::none) return 0;
        return static_cast<Scalar<V>>(
            ground_for(agent.obstacle_mask).level().surface.slope(path.footing.spot));
    }

    // The level as one agent's route sees it.
    [[nodiscard]] Planner<V> planner_for(const CrowdAgent<V>& agent, const PathState<V>& path) const {
        const mesh::World<V>& ground = ground_for(agent.obstacle_mask);
        const std::uint32_t mask = views.stationary.mask_for(agent, path.detours_left > 0);
        const bool avoids_stationary = (mask & views.stationary.used_layers) != 0 && !path.is_stationary &&
                                       !path.is_on_final_approach(agent.vehicle.position);
        return {.obstacles = &ground.obstacles(),
                .graph = graph,
                .world = &ground,
                .filter = &path.costs(),
                .height = agent.height,
                .is_uniform = is_uniform && path.filter.empty(),
                .spot = path.footing.is_on(ground) ? path.footing.spot : mesh::Spot{},
                .stationary = avoids_stationary ? &views.stationary.bodies : nullptr,
                .stationary_mask = avoids_stationary ? mask : 0,
                .takes_links = !has_rig(agent)};
    }
};

}  // namespace steer::detail::inline STEER_ISA
