#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <steer/navigation/detail/frontier.hpp>
#include <steer/navigation/route_status.hpp>
#include <steer/navigation/waypoint_graph.hpp>

namespace steer {

enum class GraphMethod { a_star, dijkstra };

struct GraphSearchOptions {
    GraphMethod method = GraphMethod::a_star;
    std::size_t slice = ~std::size_t{0};  // nodes to expand in one call; `resume` does the next slice
};

// Finds cheapest routes on waypoint graphs. Keep one for each thread and use it again: it allocates only to
// grow. A start or goal that is no node is `invalid`.
class GraphSearch {
public:
    template <Vector V>
    RouteStatus find(const WaypointGraph<V>& graph, NodeId start, NodeId goal,
                     const GraphSearchOptions& options = {}) {
        return begin(graph, graph.contains(goal) ? start : no_node, goal, options);
    }

    // Dijkstra's search to every node. Read the results with `cost_to` and `route_to`.
    template <Vector V>
    RouteStatus find_all(const WaypointGraph<V>& graph, NodeId start, GraphSearchOptions options = {}) {
        options.method = GraphMethod::dijkstra;
        return begin(graph, start, no_node, options);
    }

    // The next slice, on the same graph. If that has changed meanwhile, the search starts over.
    template <Vector V>
    RouteStatus resume(const WaypointGraph<V>& graph) {
        if (status_ != RouteStatus::searching) return status_;
        if (graph.revision() == revision_ && graph.nodes().size() == node_count_) return expand(graph);
        return goal_ == no_node ? find_all(graph, start_, options_) : find(graph, start_, goal_, options_);
    }

    // From start to goal. Until one is found it is empty and the cost is unlimited.
    [[nodiscard]] std::span<const NodeId> route() const { return route_; }
    [[nodiscard]] double cost() const { return cost_to(goal_); }

    // The same for any node that the search has settled. `route_to` replaces `route()`.
    [[nodiscard]] double cost_to(NodeId node) const {
        return is_settled(node) ? frontier_.cost(node) : unlimited<double>;
    }

    std::span<const NodeId> route_to(NodeId node) {
        route_.clear();
        for (; is_settled(node); node = frontier_.parent(node)) route_.push_back(node);
        std::reverse(route_.begin(), route_.end());
        return route_;
    }

private:
    [[nodiscard]] bool is_settled(NodeId node) const {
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
        revision_ = graph.revision();
        frontier_.reach(start, no_node, 0, 0);
        return expand(graph);
    }

    template <Vector V>
    RouteStatus expand(const WaypointGraph<V>& graph) {
        const bool guided = options_.method == GraphMethod::a_star;
        for (std::size_t done = 0; done < options_.slice; ++done) {
            const NodeId node = frontier_.pop();
            if (node == goal_) {  // a search to every node ends here too, on running out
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
    std::size_t node_count_ = 0;
    NodeId start_ = no_node;
    NodeId goal_ = no_node;
    GraphSearchOptions options_;
    std::uint64_t revision_ = 0;
    RouteStatus status_ = RouteStatus::invalid;
};

}  // namespace steer
