#pragma once

// Routes between any two points, around obstacles, by way of a waypoint graph.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include <steer/navigation/detail/frontier.hpp>
#include <steer/navigation/obstacle_graph.hpp>
#include <steer/navigation/route_status.hpp>

namespace steer {

namespace detail {

struct PlannerMemory {
    Frontier frontier{};
    std::vector<std::pair<double, NodeId>> approaches{};
};

}  // namespace detail

// Working memory for planning. Keep one for each thread and use it again: it allocates only to grow.
struct RouteSearch : detail::PlannerMemory {};

// What units find their way with. It only refers to its parts, so make one wherever it is needed.
template <Vector V>
class Navigation {
public:
    Navigation(const Obstacles<V>& obstacles, const WaypointGraph<V>& graph, RouteSearch& search)
        : obstacles_(&obstacles), search_(&search), graph_(&graph) {}

    // The graph is brought up to date only when a route needs it.
    template <std::same_as<V> Flat>
    Navigation(const Obstacles<V>& obstacles, ObstacleGraph<Flat>& graph, RouteSearch& search)
        : obstacles_(&obstacles), search_(&search), generated_(&graph) {}

    Navigation(const Obstacles<V>&, WaypointGraph<V>&&, RouteSearch&) = delete;

    [[nodiscard]] const Obstacles<V>& obstacles() const { return *obstacles_; }
    [[nodiscard]] RouteSearch& search() const { return *search_; }

    [[nodiscard]] const WaypointGraph<V>& graph() const {
        if constexpr (Vector2<V>) {
            if (generated_) return generated_->current(*obstacles_);
        }
        return *graph_;
    }

    // Counts only changes made by hand.
    [[nodiscard]] std::uint64_t graph_revision() const { return graph_ ? graph_->revision() : 0; }

private:
    using Flat2 = std::conditional_t<Vector2<V>, V, glm::vec2>;

    const Obstacles<V>* obstacles_;
    RouteSearch* search_;
    const WaypointGraph<V>* graph_ = nullptr;
    ObstacleGraph<Flat2>* generated_ = nullptr;
};

namespace detail {

// The spare room that a route keeps: a skin, or what there is at a goal beside a wall.
template <Vector V>
Scalar<V> route_margin(const Obstacles<V>& obstacles, V goal, Scalar<V> radius) {
    const auto hit = nearest(obstacles, goal, radius + 2 * skin(radius));
    if (!hit) return skin(radius);
    const auto noise = 2 * (resolution(goal) + resolution(V(radius)));
    const auto spare = hit->distance - radius;
    return spare < -noise ? skin(radius) : clamped(spare - noise, -lesser(2 * noise, radius), skin(radius));
}

// Drops each point that the body can do without.
template <Vector V>
void pull_tight(const Obstacles<V>& obstacles, std::vector<V>& points, Scalar<V> radius) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at + 1 < points.size();) {
        std::size_t to = points.size() - 1;
        while (to > at + 1 && !is_clear(obstacles, points[kept], points[to], radius)) --to;
        points[++kept] = points[to];
        at = to;
    }
    points.resize(kept + 1);
}

// Heads for the goal, slides along what is in the way, and visits each turn. Returns where that ends.
template <Vector V, std::invocable<V> Visit>
V slide_toward(const Obstacles<V>& obstacles, V point, V goal, Scalar<V> radius, const Visit& visit) {
    const auto wide = radius + 2 * skin(radius) + resolution(point) + resolution(goal);
    const auto go = [&](V to) {
        const auto hit = cast(obstacles, {point, to, wide});
        point = hit ? point + unit(to - point) * hit->distance : to;
        visit(point);
        return hit;
    };
    auto hit = go(goal);
    for (int slide = 0; hit && slide < 12; ++slide) {
        const V along = lateral(goal - point, hit->normal);
        if (magnitude(along) <= wide - radius) break;
        go(point + along + hit->normal * (wide - radius));  // a little outward, to come off the surface
        hit = go(goal);
    }
    return point;
}

// A* from a point to a point. Beyond the graph's n nodes it numbers n ways onto the graph, and then the goal.
// A way on costs a cast only once it is the most promising thing left.
template <Vector V>
struct Planner {
    const Obstacles<V>& obstacles;
    const WaypointGraph<V>& graph;
    RouteSearch& memory;
    V start;
    V goal;
    Scalar<V> radius;  // with the margin
    NodeId count = static_cast<NodeId>(graph.nodes().size());

    static double length(V from, V to) { return static_cast<double>(magnitude(to - from)); }

    // The last node of the cheapest route, or `no_node`.
    [[nodiscard]] NodeId search(bool trust_edges) const {
        Frontier& frontier = memory.frontier;
        const auto nodes = graph.nodes();
        const NodeId end = 2 * count;
        frontier.restart(std::size_t{end} + 1);
        for (NodeId node = 0; node < count; ++node)
            frontier.reach(count + node, no_node, length(start, nodes[node]), graph.least_cost(node, goal));

        for (NodeId at = frontier.pop(); at != no_node; at = frontier.pop()) {
            if (at == end) return frontier.parent(end);
            const auto offer = [&](NodeId next, double step, bool trusted) {
                const double cost = frontier.cost(at) + step;
                if (!frontier.improves(next, cost)) return;
                const V to = next == end ? goal : nodes[next];
                if (!trusted && !is_clear(obstacles, at < count ? nodes[at] : start, to, radius)) return;
                frontier.reach(next, at, cost, next == end ? 0 : graph.least_cost(next, goal));
            };
            if (at >= count) {
                offer(at - count, 0, false);
                continue;
            }
            offer(end, length(nodes[at], goal), false);
            graph.for_each_exit(at, [&](NodeId next, double step) { offer(next, step, trust_edges); });
        }
        return no_node;
    }

    // Adds the nodes that lead to this one. False if an edge among them is blocked.
    bool trace(NodeId node, std::vector<V>& points) const {
        const auto first = static_cast<std::ptrdiff_t>(points.size());
        for (; node < count; node = memory.frontier.parent(node)) points.push_back(graph.nodes()[node]);
        std::reverse(points.begin() + first, points.end());
        const auto is_blocked = [&](V from, V to) { return !is_clear(obstacles, from, to, radius); };
        return std::adjacent_find(points.begin() + first, points.end(), is_blocked) == points.end();
    }

    // After a failed search: the reached node from which the body slides nearest to the goal, or `no_node` if
    // it does best from the start. Only the few whose straight way ends nearest are tried.
    [[nodiscard]] NodeId best_approach() const {
        auto& approaches = memory.approaches;
        approaches.clear();
        for (NodeId node = 0; node < count; ++node) {
            if (!memory.frontier.is_closed(node)) continue;
            const V from = graph.nodes()[node];
            const auto hit = cast(obstacles, {from, goal, radius});
            approaches.emplace_back(hit ? length(from, goal) - static_cast<double>(hit->distance) : 0, node);
        }
        std::sort(approaches.begin(), approaches.end());
        approaches.resize(lesser(approaches.size(), 32));
        const auto miss = [&](V from) {
            return length(slide_toward(obstacles, from, goal, radius, [](V) {}), goal);
        };
        std::pair best{miss(start), no_node};
        for (const auto& approach : approaches) {
            const double left = miss(graph.nodes()[approach.second]);
            if (left < best.first - static_cast<double>(skin(radius))) best = {left, approach.second};
        }
        return best.second;
    }

    // Adds the way from the start to the goal, or to the nearest point that can be reached.
    RouteStatus run(std::vector<V>& points) const {
        const std::size_t size = points.size();
        // Edges are seldom blocked, so they are checked one by one only after a route turns out to be.
        for (const bool trust_edges : {true, false}) {
            points.resize(size);
            const NodeId last = search(trust_edges);
            if (!trace(last == no_node ? best_approach() : last, points)) continue;
            if (last == no_node) break;
            points.push_back(goal);
            return RouteStatus::found;
        }
        slide_toward(obstacles, points.back(), goal, radius, [&](V point) { points.push_back(point); });
        return RouteStatus::unreachable;
    }
};

}  // namespace detail

// Fills `points` with the shortest route for a body of this radius, from start to goal, pulled tight. If the
// goal is `unreachable`, they lead to the nearest point that is not. If `invalid`, they are left alone.
template <Vector V>
RouteStatus plan_route(const Navigation<V>& navigation, Given<V> start, Given<V> goal, Scalar<V> radius,
                       std::vector<V>& points) {
    if (!is_finite(goal - start) || !is_finite(radius) || radius < 0) return RouteStatus::invalid;
    const Obstacles<V>& obstacles = navigation.obstacles();
    const auto wide = radius + detail::route_margin(obstacles, goal, radius);
    points.assign({start, goal});
    if (is_clear(obstacles, start, goal, wide)) return RouteStatus::found;

    points[1] = detail::freed(obstacles, start, radius);
    RouteStatus status = RouteStatus::found;
    if (is_clear(obstacles, points[1], goal, wide)) {
        points.push_back(goal);
    } else {
        status =
            detail::Planner<V>{obstacles, navigation.graph(), navigation.search(), points[1], goal, wide}.run(
                points);
    }
    detail::pull_tight(obstacles, points, wide);
    return status;
}

}  // namespace steer
