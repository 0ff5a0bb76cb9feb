#pragma once

// Routes on a waypoint graph: A* between two points that are not on the graph, and string pulling.

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include <steer/navigation/detail/budget.hpp>
#include <steer/navigation/detail/frontier.hpp>
#include <steer/navigation/detail/query.hpp>
#include <steer/navigation/detail/route_items.hpp>
#include <steer/navigation/detail/slide_toward.hpp>
#include <steer/navigation/waypoint_graph.hpp>

namespace steer::detail::inline STEER_ISA {

// A search on a graph, between its slices.
struct GraphMemory {
    enum class Stage { seeding, expanding, approaching, checking };

    Frontier frontier{};
    std::vector<std::pair<double, NodeId>> approaches{};  // how far short of the goal each node's ray ends
    Stage stage = Stage::seeding;
    NodeId cursor = 0;  // the next node, in the stages that go through all
    // Edges are seldom blocked, so the search tests each one only after a route has turned out blocked.
    bool trusts_edges = true;
    bool has_found = false;
    NodeId last = no_node;  // the route's last node

    void begin(bool trusts = true) {
        approaches.clear();
        stage = Stage::seeding;
        cursor = 0;
        trusts_edges = trusts;
        has_found = false;
        last = no_node;
    }
};

// A* from a point to a point. With n nodes in the graph, the search's ids are:
//   0 to n - 1    the graph's nodes
//   n to 2n - 1   the entries, which are the straight ways from the start to each node
//   2n            the goal
// An entry is tested against the obstacles only once it is the most promising thing left.
template <Vector V>
struct GraphPlanner {
    using Stage = GraphMemory::Stage;
    static constexpr Budget cast_work = 4;

    const Obstacles<V>& obstacles;
    const WaypointGraph<V>& graph;
    GraphMemory& memory;
    const Query<V>& query;
    V start = clear_start(obstacles, query.start.point, query.radius);
    V goal = query.goal.point;
    Scalar<V> radius = planned_radius(obstacles, goal, query.radius);
    NodeId node_count = static_cast<NodeId>(graph.nodes().size());

    [[nodiscard]] RouteStatus resume(Budget& budget) const {
        for (; budget > 0; --budget) {
            if (memory.stage == Stage::seeding) {
                seed(budget);
            } else if (memory.stage == Stage::expanding) {
                expand(budget);
            } else if (memory.stage == Stage::approaching) {
                approach(budget);
            } else if (memory.trusts_edges && is_blocked(budget)) {
                memory.begin(false);
            } else {
                return memory.has_found ? RouteStatus::found : RouteStatus::unreachable;
            }
        }
        return RouteStatus::searching;
    }

private:
    static double length(V from, V to) { return static_cast<double>(magnitude(to - from)); }

    bool sees(V from, V to, Budget& budget) const {
        budget -= cast_work;
        return is_clear(obstacles, from, to, radius);
    }

    void finish(bool has_found, NodeId last) const {
        memory.has_found = has_found;
        memory.last = last;
        memory.stage = Stage::checking;
    }

    // Queues the next entry.
    void seed(Budget& budget) const {
        const NodeId node = memory.cursor++;
        if (node == 0 && sees(start, goal, budget)) return finish(true, no_node);
        if (node == 0) memory.frontier.restart(2 * std::size_t{node_count} + 1);
        if (node < node_count) {
            memory.frontier.reach(node_count + node, no_node, length(start, graph.nodes()[node]),
                                  graph.least_cost(node, goal));
        } else {
            memory.stage = Stage::expanding;
            memory.cursor = 0;
        }
    }

    void expand(Budget& budget) const {
        Frontier& frontier = memory.frontier;
        const auto nodes = graph.nodes();
        const NodeId goal_id = 2 * node_count;
        const NodeId at = frontier.pop();
        if (at == goal_id) return finish(true, frontier.parent(goal_id));
        if (at == no_node) {
            memory.stage = Stage::approaching;
            return;
        }
        const bool is_entry = at >= node_count;
        const auto relax = [&](NodeId next, double step, bool trusted) {
            const double cost = frontier.cost(at) + step;
            --budget;
            if (!frontier.improves(next, cost)) return;
            const V to = next == goal_id ? goal : nodes[next];
            if (!trusted && !sees(is_entry ? start : nodes[at], to, budget)) return;
            frontier.reach(next, at, cost, next == goal_id ? 0 : graph.least_cost(next, goal));
        };
        if (is_entry) return relax(at - node_count, 0, false);
        relax(goal_id, length(nodes[at], goal), false);
        graph.for_each_exit(at, [&](NodeId next, double step) { relax(next, step, memory.trusts_edges); });
    }

    // After a failed search, finds how near to the goal the straight way from the next node leads.
    void approach(Budget& budget) const {
        const NodeId node = memory.cursor++;
        if (node == node_count) return finish(false, best_approach(budget));
        if (!memory.frontier.is_closed(node)) return;
        budget -= cast_work;
        const V from = graph.nodes()[node];
        const auto hit = cast(obstacles, {from, goal, radius});
        memory.approaches.emplace_back(hit ? length(from, goal) - static_cast<double>(hit->distance) : 0,
                                       node);
    }

    // The node from which the body slides nearest to the goal, or `no_node` if it does best from the start.
    // Only the nodes whose straight way ends nearest to the goal are tried.
    NodeId best_approach(Budget& budget) const {
        constexpr std::size_t most_tries = 32;
        auto& approaches = memory.approaches;
        std::sort(approaches.begin(), approaches.end());
        approaches.resize(lesser(approaches.size(), most_tries));

        const auto shortfall_from = [&](V from) {
            return length(slide_toward(obstacles, from, goal, radius, [&](V) { budget -= cast_work; }), goal);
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

    // Whether an edge of the route is blocked.
    bool is_blocked(Budget& budget) const {
        for (NodeId node = memory.last; node < node_count;) {
            const NodeId before = memory.frontier.parent(node);
            if (before < node_count && !sees(graph.nodes()[before], graph.nodes()[node], budget)) return true;
            node = before;
        }
        return false;
    }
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

// Writes the route that a search has found: to the goal, or to the nearest point that can be reached.
template <Vector V, RouteItem<V> Item>
RouteStatus read_graph_route(const Obstacles<V>& obstacles, const WaypointGraph<V>& graph,
                             const Query<V>& query, const GraphMemory& memory, std::vector<Item>& points) {
    const V goal = query.goal.point;
    const auto radius = planned_radius(obstacles, goal, query.radius);
    go_straight<V>(query.start.point, clear_start(obstacles, query.start.point, query.radius), points);
    for (NodeId node = memory.last; node < graph.nodes().size(); node = memory.frontier.parent(node))
        append(points, {graph.nodes()[node]});
    std::reverse(points.begin() + 2, points.end());
    if (memory.has_found) {
        append(points, {goal});
    } else {
        slide_toward(obstacles, point_of(points.back()), goal, radius,
                     [&](V point) { append(points, {point}); });
    }
    pull_tight(obstacles, points, radius);
    return memory.has_found ? RouteStatus::found : RouteStatus::unreachable;
}

}  // namespace steer::detail::inline STEER_ISA
