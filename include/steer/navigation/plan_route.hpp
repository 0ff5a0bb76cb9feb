#pragma once

// Routes between any two points, around obstacles: A* (Hart, Nilsson and Raphael, 1968) on a waypoint graph,
// and then string pulling.

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <vector>

#include <steer/navigation/detail/planner.hpp>
#include <steer/navigation/obstacle_graph.hpp>
#include <steer/navigation/route_status.hpp>

namespace steer {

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

    /// Navigates by a generated 2D graph, which is brought up to date only when a route needs it.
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

    /// The `revision()` of a hand-placed graph, and 0 for a generated one.
    [[nodiscard]] std::uint64_t graph_revision() const { return graph_ ? graph_->revision() : 0; }

    /// The `fingerprint()` of a hand-placed graph, and 0 for a generated one.
    [[nodiscard]] std::uint64_t graph_fingerprint() const { return graph_ ? graph_->fingerprint() : 0; }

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
    if (!is_finite(goal - start) || !is_finite(radius) || radius < 0) return RouteStatus::invalid;
    const Obstacles<V>& obstacles = navigation.obstacles();
    const auto padded = radius + detail::route_margin(obstacles, goal, radius);
    points.assign({start, goal});
    if (is_clear(obstacles, start, goal, padded)) return RouteStatus::found;

    const V clear_start = detail::clear_start(obstacles, start, radius);
    points[1] = clear_start;
    RouteStatus status = RouteStatus::found;
    if (is_clear(obstacles, clear_start, goal, padded)) {
        points.push_back(goal);
    } else {
        const detail::Planner<V> planner{
            obstacles, navigation.graph(), navigation.search(), clear_start, goal, padded};
        status = planner.run(points);
    }
    detail::pull_tight(obstacles, points, padded);
    return status;
}

}  // namespace steer
