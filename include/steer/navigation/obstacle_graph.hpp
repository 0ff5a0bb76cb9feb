#pragma once

// Visibility graphs (Lozano-Perez and Wesley, 1979) around 2D obstacles. The nodes stand around the convex
// corners, and the edges are the clear tangents between them.

#include <cstdint>

#include <steer/core/detail/reset_on_move.hpp>
#include <steer/navigation/detail/bends.hpp>
#include <steer/navigation/nav_mesh.hpp>
#include <steer/navigation/sight.hpp>
#include <steer/navigation/waypoint_graph.hpp>

namespace steer {

/// The graph on which a body of this radius, or a smaller one, gets around the obstacles. It finds gaps that
/// are 2% wider than the body. The time grows with the square of the number of corners.
template <Vector2 V>
WaypointGraph<V> generate_graph(const Obstacles<V>& obstacles, Scalar<V> radius) {
    using T = Scalar<V>;
    constexpr T angle_tolerance = T(1e-4);  // radians by which an edge may miss being a tangent

    STEER_ASSERT(is_finite(radius) && radius >= 0, "radius must be finite and not negative");
    const detail::BendFinder<V> finder(obstacles, radius);
    const auto& bends = finder.bends();
    WaypointGraph<V> graph;
    for (NodeId a = 0; a < bends.size(); ++a) {
        const detail::Bend<V>& from = bends[a];
        graph.add_node(from.point);
        const T rounding = 2 * detail::resolution(from.point);
        for (NodeId b = 0; b < a; ++b) {
            const V way = bends[b].point - from.point;
            const T tolerance = rounding + detail::largest_component(way) * angle_tolerance;
            if (from.is_tangent(way, tolerance) && bends[b].is_tangent(way, tolerance) &&
                is_clear(obstacles, from.point, bends[b].point, finder.clearance()))
                graph.connect(b, a);
        }
    }
    return graph;
}

/// A generated graph and a mesh, each kept up to date with a set of obstacles. Routes need only a `NavMesh`.
template <Vector2 V>
class ObstacleGraph {
public:
    /// The radius is the one that `current` generates for. The mesh serves any. Nothing is generated yet.
    explicit ObstacleGraph(Scalar<V> radius) : radius_(radius) {}

    /// The mesh around these obstacles. Threads may share it once one call has brought it up to date.
    const NavMesh<V>& mesh(const Obstacles<V>& obstacles) {
        mesh_.update(obstacles);
        return mesh_;
    }

    /// The same as `generate_graph`, but generated again only after the obstacles have changed. Routes do not
    /// need it. It brings the mesh up to date too.
    const WaypointGraph<V>& current(const Obstacles<V>& obstacles) {
        mesh_.update(obstacles);
        if (obstacles_fingerprint_ != obstacles.fingerprint()) {
            graph_ = generate_graph(obstacles, radius_);
            obstacles_fingerprint_ = obstacles.fingerprint();
        }
        return graph_;
    }

    /// The largest radius that the graph is for.
    [[nodiscard]] Scalar<V> radius() const { return radius_; }

private:
    friend struct detail::Internals;

    Scalar<V> radius_;
    NavMesh<V> mesh_;
    WaypointGraph<V> graph_;
    detail::ResetOnMove<std::uint64_t> obstacles_fingerprint_;  // an empty set's is 0, and its graph is empty
};

}  // namespace steer
