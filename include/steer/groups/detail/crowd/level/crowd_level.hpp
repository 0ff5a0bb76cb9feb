#pragma once

// A crowd's level for the length of a step, as the passes read it.

#include <cstdint>

#include <steer/groups/detail/crowd/level/views.hpp>
#include <steer/navigation/detail/planner.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
struct CrowdLevel;

template <Vector V>
requires Vector2<V>
struct CrowdLevel<V> {
    const Obstacles<V>& obstacles;  // the game's own set, which targets are named in
    const mesh::World<V>& world;
    const WaypointGraph<V>* graph;  // if there is one, routes go by it and not by the mesh
    const Views<V>& views;
    const Obstacles<V>& sliding;  // see moving_obstacles.hpp
    bool is_uniform = world.walker(0, mesh::no_filter).is_uniform();

    [[nodiscard]] bool is_blank() const { return world.is_blank(); }
    [[nodiscard]] bool has_floors() const { return world.level().surface.has_floors(); }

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

    // A planner that is good only for noticing changes.
    [[nodiscard]] Planner<V> watcher() const {
        return {.obstacles = &obstacles, .graph = graph, .world = &world};
    }

    // The walls alone, as an agent meets them.
    [[nodiscard]] Planner<V> walls_for(const CrowdAgent<V>& agent) const {
        return Planner<V>::on(ground_for(agent.obstacle_mask), mesh::no_filter, agent.height);
    }

    // The level as one agent's route sees it.
    [[nodiscard]] Planner<V> planner_for(const CrowdAgent<V>& agent, const PathState<V>& path) const {
        const mesh::World<V>& ground = ground_for(agent.obstacle_mask);
        Planner<V> planner{.obstacles = &ground.obstacles(),
                           .graph = graph,
                           .world = &ground,
                           .filter = &path.costs(),
                           .height = agent.height,
                           .is_uniform = is_uniform && path.filter.empty(),
                           .spot = path.footing.is_on(ground) ? path.footing.spot : mesh::Spot{},
                           .takes_links = !has_rig(agent)};
        views.stationary.show_to(agent, path, planner);
        return planner;
    }
};

// The same in the air.
template <Vector V>
requires Vector3<V>
struct CrowdLevel<V> {
    const Obstacles<V>& obstacles;
    const volume::Space<V>& world;
    const WaypointGraph<V>* graph;
    const Views<V>& views;
    const Obstacles<V>& sliding;

    [[nodiscard]] bool is_blank() const { return world.is_empty(); }
    [[nodiscard]] bool is_empty() const { return is_blank() && !graph && views.stationary.used_layers == 0; }
    [[nodiscard]] bool has_floors() const { return false; }
    [[nodiscard]] volume::Solids<V> ground_for(std::uint32_t obstacle_mask) const {
        return {world, obstacle_mask};
    }
    [[nodiscard]] Planner<V> watcher() const {
        return {.obstacles = &obstacles, .graph = graph, .space = &world};
    }

    [[nodiscard]] Planner<V> walls_for(const CrowdAgent<V>& agent) const {
        return {.obstacles = &world.shapes, .space = &world, .obstacle_mask = agent.obstacle_mask};
    }

    [[nodiscard]] Planner<V> planner_for(const CrowdAgent<V>& agent, const PathState<V>& path) const {
        Planner<V> planner = walls_for(agent);
        planner.graph = graph;
        views.stationary.show_to(agent, path, planner);
        return planner;
    }
};

}  // namespace steer::detail::inline STEER_ISA
