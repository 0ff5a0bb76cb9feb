#pragma once

// A* (Hart, Nilsson and Raphael, 1968) and Dijkstra's algorithm on a waypoint graph. A search can be spread
// over several frames.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <steer/core/detail/reset_on_move.hpp>
#include <steer/navigation/detail/frontier.hpp>
#include <steer/navigation/route_status.hpp>
#include <steer/navigation/waypoint_graph.hpp>

namespace steer {

/// The order in which a search visits nodes. Both find the cheapest route.
enum class GraphMethod {
    a_star,    ///< Toward the goal first, which visits fewer nodes.
    dijkstra,  ///< Cheapest first, in all directions.
};

/// Options for `GraphSearch`.
struct GraphSearchOptions {
    GraphMethod method = GraphMethod::a_star;  ///< The order in which nodes are visited.

    /// The most nodes to expand in one call, and by default no limit. A small slice bounds the work in a
    /// frame, but the route then takes more calls to `resume`. It must be positive.
    std::size_t slice = ~std::size_t{0};
};

/// Finds cheapest routes on waypoint graphs. Keep one for each thread and use it again: it allocates only to
/// grow. A start or goal that is no node is `invalid`.
class GraphSearch {
public:
    /// Starts a search from one node to another, and does its first slice. Read the result with `route` and
    /// `cost`.
    template <Vector V>
    RouteStatus find(const WaypointGraph<V>& graph, NodeId start, NodeId goal,
                     const GraphSearchOptions& options = {}) {
        return begin(graph, graph.contains(goal) ? start : no_node, goal, options);
    }

    /// Starts Dijkstra's search to every node, which ends as `found`. Read the results with `cost_to` and
    /// `route_to`.
    template <Vector V>
    RouteStatus find_all(const WaypointGraph<V>& graph, NodeId start, GraphSearchOptions options = {}) {
        options.method = GraphMethod::dijkstra;
        return begin(graph, start, no_node, options);
    }

    /// Does the next slice. If the graph has changed meanwhile, or is another one, the search starts over. A
    /// search that has ended returns its status again.
    template <Vector V>
    RouteStatus resume(const WaypointGraph<V>& graph) {
        if (status_ != RouteStatus::searching) return status_;
        if (graph.fingerprint() == graph_fingerprint_) return expand(graph);
        return goal_ == no_node ? find_all(graph, start_, options_) : find(graph, start_, goal_, options_);
    }

    /// The nodes from start to goal. There are none until a route is found.
    [[nodiscard]] std::span<const NodeId> route() const { return route_; }

    /// The cost of the route to the goal, and unlimited until one is found.
    [[nodiscard]] double cost() const { return cost_to(goal_); }

    /// The cost of the cheapest route to any node that the search has expanded, and unlimited for the others.
    [[nodiscard]] double cost_to(NodeId node) const {
        return is_expanded(node) ? frontier_.cost(node) : unlimited<double>;
    }

    /// The cheapest route to any node that the search has expanded, and empty for the others. It replaces
    /// `route()`.
    std::span<const NodeId> route_to(NodeId node) {
        route_.clear();
        for (; is_expanded(node); node = frontier_.parent(node)) route_.push_back(node);
        std::reverse(route_.begin(), route_.end());
        return route_;
    }

private:
    [[nodiscard]] bool is_expanded(NodeId node) const {
        return node < node_count_ && frontier_.is_closed(node);
    }

    template <Vector V>
    RouteStatus begin(const WaypointGraph<V>& graph, NodeId start, NodeId goal, GraphSearchOptions options) {
        STEER_ASSERT(options.slice > 0, "options.slice must be positive");
        route_.clear();
        node_count_ = graph.nodes().size();
        frontier_.restart(node_count_);
        if (!graph.contains(start)) return status_ = RouteStatus::invalid;
        start_ = start;
        goal_ = goal;
        options_ = options;
        graph_fingerprint_ = graph.fingerprint();
        frontier_.reach(start, no_node, 0, 0);
        return expand(graph);
    }

    template <Vector V>
    RouteStatus expand(const WaypointGraph<V>& graph) {
        const bool guided = options_.method == GraphMethod::a_star;
        for (std::size_t done = 0; done < options_.slice; ++done) {
            const NodeId node = frontier_.pop();
            // A search to every node has `no_node` as its goal, so it ends here when it runs out of nodes.
            if (node == goal_) {
                route_to(node);
                return status_ = RouteStatus::found;
            }
            if (node == no_node) return status_ = RouteStatus::unreachable;
            graph.for_each_exit(node, [&](NodeId next, double step) {
                const double cost = frontier_.cost(node) + step;
                if (!frontier_.improves(next, cost)) return;
                frontier_.reach(next, node, cost, guided ? graph.least_cost(next, graph.nodes()[goal_]) : 0);
            });
        }
        return status_ = RouteStatus::searching;
    }

    static_assert(no_node == detail::Frontier::none);

    detail::Frontier frontier_;
    std::vector<NodeId> route_;
    detail::ResetOnMove<std::size_t> node_count_;
    NodeId start_ = no_node;
    NodeId goal_ = no_node;
    GraphSearchOptions options_;
    std::uint64_t graph_fingerprint_ = 0;
    detail::ResetOnMove<RouteStatus, RouteStatus::invalid> status_;
};

}  // namespace steer
