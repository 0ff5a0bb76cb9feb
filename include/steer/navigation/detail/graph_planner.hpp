#pragma once

// Routes on a waypoint graph: A* between two points that are not on the graph, and string pulling.

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <utility>
#include <vector>

#include <steer/navigation/detail/clearance.hpp>
#include <steer/navigation/detail/frontier.hpp>
#include <steer/navigation/detail/route_items.hpp>
#include <steer/navigation/detail/slide_toward.hpp>
#include <steer/navigation/route_status.hpp>
#include <steer/navigation/waypoint_graph.hpp>

namespace steer::detail::inline STEER_ISA {

struct GraphMemory {
    Frontier frontier{};
    std::vector<std::pair<double, NodeId>> approaches{};  // how far short of the goal each node's ray ends
};

// String pulling: from each point that is kept, the route skips to the last point in sight.
template <Vector V, RouteItem<V> Item>
void pull_tight(const Obstacles<V>& obstacles, std::vector<Item>& points, Scalar<V> radius) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at + 1 < points.size();) {
        std::size_t to = points.size() - 1;
        while (to > at + 1 && !is_clear(obstacles, point_of(points[kept]), point_of(points[to]), radius))
            --to;
        points[++kept] = points[to];
        at = to;
    }
    points.resize(kept + 1);
}

// A* from a point to a point. With n nodes in the graph, the search's ids are:
//   0 to n - 1    the graph's nodes
//   n to 2n - 1   the entries, which are the straight ways from the start to each node
//   2n            the goal
// An entry is tested against the obstacles only once it is the most promising thing left.
template <Vector V>
struct GraphPlanner {
    static constexpr std::size_t max_approaches = 32;

    const Obstacles<V>& obstacles;
    const WaypointGraph<V>& graph;
    GraphMemory& memory;
    V start;
    V goal;
    Scalar<V> radius;  // with the route's margin
    NodeId node_count = static_cast<NodeId>(graph.nodes().size());

    static double length(V from, V to) { return static_cast<double>(magnitude(to - from)); }

    // The last node of the cheapest route, or `no_node`. Trusted edges are not tested against the obstacles.
    [[nodiscard]] NodeId search(bool trust_edges) const {
        Frontier& frontier = memory.frontier;
        const auto nodes = graph.nodes();
        const NodeId goal_id = 2 * node_count;
        frontier.restart(std::size_t{goal_id} + 1);
        for (NodeId node = 0; node < node_count; ++node)
            frontier.reach(node_count + node, no_node, length(start, nodes[node]),
                           graph.least_cost(node, goal));

        for (NodeId at = frontier.pop(); at != no_node; at = frontier.pop()) {
            if (at == goal_id) return frontier.parent(goal_id);
            const bool is_entry = at >= node_count;
            const auto relax = [&](NodeId next, double step, bool trusted) {
                const double cost = frontier.cost(at) + step;
                if (!frontier.improves(next, cost)) return;
                const V to = next == goal_id ? goal : nodes[next];
                if (!trusted && !is_clear(obstacles, is_entry ? start : nodes[at], to, radius)) return;
                frontier.reach(next, at, cost, next == goal_id ? 0 : graph.least_cost(next, goal));
            };
            if (is_entry) {
                relax(at - node_count, 0, false);
                continue;
            }
            relax(goal_id, length(nodes[at], goal), false);
            graph.for_each_exit(at, [&](NodeId next, double step) { relax(next, step, trust_edges); });
        }
        return no_node;
    }

    // Appends the nodes that lead to this one. False if an edge among them is blocked.
    template <RouteItem<V> Item>
    bool append_way_to(NodeId node, std::vector<Item>& points) const {
        const auto first = static_cast<std::ptrdiff_t>(points.size());
        for (; node < node_count; node = memory.frontier.parent(node)) append(points, {graph.nodes()[node]});
        std::reverse(points.begin() + first, points.end());
        const auto is_blocked = [&](const Item& from, const Item& to) {
            return !is_clear(obstacles, point_of(from), point_of(to), radius);
        };
        return std::adjacent_find(points.begin() + first, points.end(), is_blocked) == points.end();
    }

    // After a failed search: the reached node from which the body slides nearest to the goal, or `no_node` if
    // it does best from the start. Only the nodes whose straight way ends nearest to the goal are tried.
    [[nodiscard]] NodeId best_approach() const {
        auto& approaches = memory.approaches;
        approaches.clear();
        for (NodeId node = 0; node < node_count; ++node) {
            if (!memory.frontier.is_closed(node)) continue;
            const V from = graph.nodes()[node];
            const auto hit = cast(obstacles, {from, goal, radius});
            approaches.emplace_back(hit ? length(from, goal) - static_cast<double>(hit->distance) : 0, node);
        }
        std::sort(approaches.begin(), approaches.end());
        approaches.resize(lesser(approaches.size(), max_approaches));

        const auto shortfall_from = [&](V from) {
            return length(slide_toward(obstacles, from, goal, radius, [](V) {}), goal);
        };
        NodeId best = no_node;
        double least_shortfall = shortfall_from(start);
        for (const auto& approach : approaches) {
            const double shortfall = shortfall_from(graph.nodes()[approach.second]);
            if (shortfall < least_shortfall - static_cast<double>(skin(radius))) {
                best = approach.second;
                least_shortfall = shortfall;
            }
        }
        return best;
    }

    // Appends the way from the start to the goal, or to the nearest point that can be reached.
    template <RouteItem<V> Item>
    RouteStatus run(std::vector<Item>& points) const {
        const std::size_t size = points.size();
        // Edges are seldom blocked, so the search tests each one only after a route has turned out blocked.
        for (const bool trust_edges : {true, false}) {
            points.resize(size);
            const NodeId last = search(trust_edges);
            if (!append_way_to(last == no_node ? best_approach() : last, points)) continue;
            if (last == no_node) break;
            append(points, {goal});
            return RouteStatus::found;
        }
        slide_toward(obstacles, point_of(points.back()), goal, radius,
                     [&](V point) { append(points, {point}); });
        return RouteStatus::unreachable;
    }
};

// Fills in the route for a body that cannot go straight to its goal.
template <Vector V, RouteItem<V> Item>
RouteStatus plan_on_graph(const Obstacles<V>& obstacles, const WaypointGraph<V>& graph, GraphMemory& memory,
                          V start, V goal, Scalar<V> radius, std::vector<Item>& points) {
    const auto padded = planned_radius(obstacles, goal, radius);
    const V free_start = clear_start(obstacles, start, radius);
    points.clear();
    append(points, {start});
    append(points, {free_start});
    RouteStatus status = RouteStatus::found;
    if (is_clear(obstacles, free_start, goal, padded)) {
        append(points, {goal});
    } else {
        status = GraphPlanner<V>{obstacles, graph, memory, free_start, goal, padded}.run(points);
    }
    pull_tight(obstacles, points, padded);
    return status;
}

}  // namespace steer::detail::inline STEER_ISA
