#pragma once

// Routes between any two points, around obstacles: A* (Hart, Nilsson and Raphael, 1968) on a navigation mesh
// or a waypoint graph, and then string pulling. detail/planner.hpp does the work.

#include <concepts>
#include <cstdint>
#include <optional>
#include <vector>

#include <steer/navigation/detail/planner.hpp>
#include <steer/navigation/nav_volume.hpp>
#include <steer/navigation/obstacle_graph.hpp>
#include <steer/navigation/planner.hpp>

namespace steer {

/// Working memory for planning. Keep one for each thread and use it again: it allocates only to grow.
struct RouteSearch : detail::PlannerMemory {};

template <Vector2 V>
class MeshNavigation;

/// What vehicles find their way with: a level with a mesh, a volume or a graph, and a search. It only refers
/// to those, which must outlive it, so make one wherever it is needed. It meets `PlannerOf`.
template <Vector V>
class Navigation {
public:
    /// The type of distances.
    using T = Scalar<V>;

    /// Navigates in 2D by a mesh. It cuts the obstacles into the mesh when a route needs that. If threads
    /// share the mesh, call its `update` yourself after each change.
    template <std::same_as<V> Flat>
    Navigation(const Obstacles<V>& obstacles, NavMesh<Flat>& mesh, RouteSearch& search)
        : planner_{.obstacles = &obstacles,
                   .world = &detail::Internals::world(mesh),
                   .lazy_world = &detail::Internals::world(mesh)},
          search_(&search) {}

    /// The same, by the mesh of an `ObstacleGraph`.
    template <std::same_as<V> Flat>
    Navigation(const Obstacles<V>& obstacles, ObstacleGraph<Flat>& graph, RouteSearch& search)
        : Navigation(obstacles, detail::Internals::mesh(graph), search) {}

    /// Navigates in 3D through a volume. It never changes that, so call the volume's `update` yourself.
    template <std::same_as<V> Solid>
    Navigation(const NavVolume<Solid>& volume, RouteSearch& search)
        : planner_{.obstacles = &detail::Internals::space(volume).shapes,
                   .space = &detail::Internals::space(volume)},
          search_(&search) {}

    /// A temporary volume is refused, as it would not outlive the navigation.
    template <std::same_as<V> Solid>
    Navigation(NavVolume<Solid>&&, RouteSearch&) = delete;

    /// Navigates by a graph that you have placed by hand, in 2D or 3D.
    Navigation(const Obstacles<V>& obstacles, const WaypointGraph<V>& graph, RouteSearch& search)
        : planner_{&obstacles, &graph}, search_(&search) {}

    /// A temporary graph is refused, as it would not outlive the navigation.
    Navigation(const Obstacles<V>&, WaypointGraph<V>&&, RouteSearch&) = delete;

    /// Plans a route. The items are `Waypoint`s, or just their points.
    template <detail::RouteItem<V> Item>
    RouteStatus plan(const Place<V>& start, const Place<V>& goal, T radius, std::vector<Item>& route) const {
        const detail::Query<V> query{start, goal, radius};
        if (planner(radius).goes_straight(query)) return detail::go_straight(query.start, query.goal, route);
        return planner(radius).search(query, *search_, route);
    }

    /// Whether a body can go straight from one place to another, and end on the same floor as that.
    [[nodiscard]] bool is_clear(const Place<V>& from, const Place<V>& to, T radius) const {
        return planner(radius).is_clear(from, to, radius);
    }

    /// How far a body gets toward a point, or unlimited if it gets there.
    [[nodiscard]] T free_distance(const Place<V>& from, Exactly<V> to, T radius) const {
        return planner(radius).free_distance(from, to, radius);
    }

    /// The spare room that a route to a place keeps beside the body, or nothing if the body does not fit
    /// there.
    [[nodiscard]] std::optional<T> margin(const Place<V>& place, T radius) const {
        return planner(radius).margin(place, radius);
    }

    /// The fingerprints of the obstacles, and of the rest of the level.
    [[nodiscard]] LevelFingerprints fingerprints() const {
        const detail::LevelStamp stamp = planner().stamp();
        return {stamp.obstacles, stamp.ground ^ stamp.graph};
    }

    /// A box around the obstacles that were added or moved since their set had this fingerprint.
    [[nodiscard]] Box<V> changed_since(std::uint64_t walls) const {
        detail::LevelStamp before = planner().stamp();
        before.obstacles = walls;
        Box<V> box = detail::nowhere<V>();
        planner().for_each_change(before, [&](const detail::LevelChange<V>& change) {
            if (change.adds_wall) box = merged(box, change.box);
        });
        return box;
    }

private:
    friend struct detail::Internals;
    template <Vector2 Flat>
    friend class MeshNavigation;

    Navigation(const detail::Planner<V>& planner, RouteSearch& search, const AreaFilter& filter)
        : planner_(planner), search_(&search), filter_(filter) {}

    // The mesh's costs may have changed since this was made, and a copy has a filter of its own.
    [[nodiscard]] detail::Planner<V> planner(T radius = 0) const {
        detail::Planner<V> now = planner_;
        now.height = detail::height_or_usual(now.height, radius);
        if constexpr (Vector2<V>) {
            if (filter_) now.filter = &*filter_;
            now.is_uniform = !now.world || now.world->walker(0, *now.filter).is_uniform();
        }
        return now;
    }

    detail::Planner<V> planner_;
    RouteSearch* search_;
    std::optional<AreaFilter> filter_;
};

/// Takes the vector type from the volume.
template <Vector3 V>
Navigation(const NavVolume<V>&, RouteSearch&) -> Navigation<V>;

/// Fills `points` with the shortest route for a body of this radius, from start to goal, pulled tight. If the
/// goal is `unreachable`, the points lead to the nearest place that can be reached. A value that is not
/// finite, or a negative radius, is `invalid` and leaves the points alone.
template <Vector V>
RouteStatus plan_route(const Navigation<V>& navigation, Exactly<V> start, Exactly<V> goal, Scalar<V> radius,
                       std::vector<V>& points) {
    return navigation.plan(start, goal, radius, points);
}

}  // namespace steer
