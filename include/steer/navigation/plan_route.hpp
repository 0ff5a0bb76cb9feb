#pragma once

// Routes between any two points, around obstacles: A* (Hart, Nilsson and Raphael, 1968) on a navigation mesh
// or a waypoint graph, and then string pulling.

#include <concepts>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include <steer/navigation/detail/graph_planner.hpp>
#include <steer/navigation/detail/mesh/query.hpp>
#include <steer/navigation/obstacle_graph.hpp>
#include <steer/navigation/planner.hpp>
#include <steer/navigation/route_status.hpp>

namespace steer {

namespace detail::inline STEER_ISA {

struct PlannerMemory {
    GraphMemory graph{};
    mesh::RouteFinder finder{};
};

}  // namespace detail::inline STEER_ISA

/// Working memory for planning. Keep one for each thread and use it again: it allocates only to grow.
struct RouteSearch : detail::PlannerMemory {};

/// What units find their way with: obstacles, a graph and a search. It only refers to those three, which must
/// outlive it, so make one wherever it is needed.
template <Vector V>
class Navigation {
public:
    /// Navigates by a graph that you have placed by hand, in 2D or 3D.
    Navigation(const Obstacles<V>& obstacles, const WaypointGraph<V>& graph, RouteSearch& search)
        : obstacles_(&obstacles), search_(&search), graph_(&graph) {}

    /// Navigates in 2D by the mesh of an `ObstacleGraph`, which is brought up to date only when a route needs
    /// it.
    template <std::same_as<V> Flat>
    Navigation(const Obstacles<V>& obstacles, ObstacleGraph<Flat>& graph, RouteSearch& search)
        : obstacles_(&obstacles), search_(&search), generated_(&graph) {}

    /// A temporary graph is refused, as it would not outlive the navigation.
    Navigation(const Obstacles<V>&, WaypointGraph<V>&&, RouteSearch&) = delete;

    /// The obstacles that routes go around.
    [[nodiscard]] const Obstacles<V>& obstacles() const { return *obstacles_; }

    /// The working memory that planning uses.
    [[nodiscard]] RouteSearch& search() const { return *search_; }

    /// The graph. A generated one is first generated again if the obstacles have changed.
    [[nodiscard]] const WaypointGraph<V>& graph() const {
        if constexpr (Vector2<V>) {
            if (generated_) return generated_->current(*obstacles_);
        }
        return *graph_;
    }

    /// As `PlannerOf` describes it. The items are `Waypoint`s, or just their points.
    template <detail::RouteItem<V> Item>
    RouteStatus plan(const Place<V>& start, const Place<V>& goal, Scalar<V> radius,
                     std::vector<Item>& route) const {
        if (!is_finite(goal.point - start.point) || !is_finite(radius) || radius < 0)
            return RouteStatus::invalid;
        if (is_clear(start, goal, detail::planned_radius(*obstacles_, goal.point, radius)))
            return detail::go_straight<V>(start.point, goal.point, route);
        if constexpr (Vector2<V>) {
            if (generated_) {
                const detail::mesh::Query<V> query{start.point, goal.point, radius};
                return query.run(detail::Internals::world(generated_->mesh(*obstacles_)),
                                 detail::mesh::unit_costs, search_->finder, route);
            }
        }
        return detail::plan_on_graph(*obstacles_, *graph_, search_->graph, start.point, goal.point, radius,
                                     route);
    }

    /// Whether a body can go straight from one place to another.
    [[nodiscard]] bool is_clear(const Place<V>& from, const Place<V>& to, Scalar<V> radius) const {
        return steer::is_clear(*obstacles_, from.point, to.point, radius);
    }

    /// How far a body gets toward a point, or unlimited if it gets there.
    [[nodiscard]] Scalar<V> free_distance(const Place<V>& from, V to, Scalar<V> radius) const {
        return detail::free_distance(*obstacles_, from.point, to, radius);
    }

    /// The spare room that a route to a place keeps beside the body, or nothing if the body does not fit
    /// there.
    [[nodiscard]] std::optional<Scalar<V>> margin(const Place<V>& place, Scalar<V> radius) const {
        return detail::route_margin(*obstacles_, place.point, radius);
    }

    /// The fingerprints of the obstacles and of a hand-placed graph.
    [[nodiscard]] LevelFingerprints fingerprints() const {
        return {obstacles_->fingerprint(), graph_ ? graph_->fingerprint() : 0};
    }

    /// A box around the obstacles that were added or moved since their set had this fingerprint.
    [[nodiscard]] Box<V> changed_since(std::uint64_t walls) const {
        Box<V> box = detail::nowhere<V>();
        const bool is_known =
            detail::Internals::journal(*obstacles_).for_each_since(walls, [&](ObstacleHandle handle) {
                if (const auto index = obstacles_->index_of(handle))
                    box = merged(box, bounds(obstacles_->shapes()[*index]));
            });
        return is_known ? box : detail::everywhere<V>();
    }

private:
    // ObstacleGraph exists only in 2D. In 3D any 2D type will do, as the pointer stays null.
    using GeneratedVector = std::conditional_t<Vector2<V>, V, glm::vec2>;

    const Obstacles<V>* obstacles_;
    RouteSearch* search_;
    const WaypointGraph<V>* graph_ = nullptr;  // exactly one of these two is set
    ObstacleGraph<GeneratedVector>* generated_ = nullptr;
};

/// Fills `points` with the shortest route for a body of this radius, from start to goal, pulled tight. If the
/// goal is `unreachable`, the points lead to the nearest place that can be reached. A value that is not
/// finite, or a negative radius, is `invalid` and leaves the points alone.
template <Vector V>
RouteStatus plan_route(const Navigation<V>& navigation, Given<V> start, Given<V> goal, Scalar<V> radius,
                       std::vector<V>& points) {
    return navigation.plan(start, goal, radius, points);
}

}  // namespace steer
