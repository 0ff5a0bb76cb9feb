#pragma once

// A crowd's level as one agent sees it. It is a planner, so the agent's route is followed like any other.

#include <cstdint>
#include <optional>
#include <vector>

#include <steer/navigation/detail/mesh/sight.hpp>
#include <steer/navigation/navigate.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
struct CrowdLevel {
    const Obstacles<V>& obstacles;
    const mesh::World<V>& world;    // it follows the obstacles
    const WaypointGraph<V>* graph;  // if there is one, routes go by it and not by the mesh
    bool is_uniform = world.walker(0, mesh::unit_costs).is_uniform();

    [[nodiscard]] LevelFingerprints fingerprints() const {
        return {world.walls_fingerprint(), world.ways_fingerprint() ^ (graph ? graph->fingerprint() : 0)};
    }
};

// The level that an agent walks on, and the one that it is routed on; see level_views.hpp.
template <Vector2 V>
struct AgentLevels {
    CrowdLevel<V> ground;
    CrowdLevel<V> routes;
};

template <Vector2 V>
struct CrowdPlanner {
    using T = Scalar<V>;

    const CrowdLevel<V> level;
    const mesh::Costs& filter;
    bool is_uniform;                  // whether all ground that the agent may enter costs the same
    mesh::Spot spot{};                // where the agent is, if that is known
    PlannerMemory* memory = nullptr;  // only `plan` needs it

    // Whether the obstacles themselves are all that is in the way. They are exact, where a mesh stands off
    // round shapes a little.
    [[nodiscard]] bool goes_by_shapes() const {
        return level.world.is_blank() || (level.world.is_open_ground() && is_uniform);
    }

    [[nodiscard]] mesh::Query<V> query(const Place<V>& start, const Place<V>& goal, T radius) const {
        return {start, goal, radius, true};
    }

    // Whether the straight way is the best one. Only a search can tell where costs differ, a link may be
    // shorter, or the goal is right by a wall.
    [[nodiscard]] bool goes_straight(const Place<V>& start, const Place<V>& goal, T radius) const {
        if (!is_uniform || level.world.level().has_shortcuts) return level.world.is_blank();
        return is_clear(start, goal, radius + skin(radius)) && margin(goal, radius);
    }

    RouteStatus plan(const Place<V>& start, const Place<V>& goal, T radius,
                     std::vector<Waypoint<V>>& route) const {
        if (!query(start, goal, radius).is_valid(filter)) return RouteStatus::invalid;
        if (goes_straight(start, goal, radius)) return go_straight(start, goal, route);
        if (level.graph)
            return plan_on_graph(level.obstacles, *level.graph, memory->graph, start.point, goal.point,
                                 radius, route);
        return query(start, goal, radius).run(level.world, filter, memory->finder, route);
    }

    [[nodiscard]] bool is_clear(const Place<V>& from, const Place<V>& to, T radius) const {
        return goes_by_shapes() ? steer::is_clear(level.obstacles, from.point, to.point, radius)
                                : sight().is_clear(from, to, radius);
    }

    [[nodiscard]] T free_distance(const Place<V>& from, V to, T radius) const {
        return goes_by_shapes() ? detail::free_distance(level.obstacles, from.point, to, radius)
                                : sight().free_distance(from, to, radius);
    }

    [[nodiscard]] std::optional<T> margin(const Place<V>& place, T radius) const {
        return goes_by_shapes() ? route_margin(level.obstacles, place.point, radius)
                                : sight().margin(place, radius);
    }

    [[nodiscard]] LevelFingerprints fingerprints() const { return level.fingerprints(); }
    [[nodiscard]] Box<V> changed_since(std::uint64_t walls) const { return level.world.changed_since(walls); }

private:
    [[nodiscard]] mesh::Sight<V> sight() const { return {level.world, filter, spot}; }
};

}  // namespace steer::detail::inline STEER_ISA
