#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <steer/core/assert.hpp>
#include <steer/geometry/detail/box_tree.hpp>

namespace steer {

// Nodes and edges are numbered from 0 in the order they were added, and are never removed.
using NodeId = std::uint32_t;
using EdgeId = std::uint32_t;
inline constexpr NodeId no_node = ~NodeId{0};

enum class EdgeStatus {
    ok,
    bad_id,    // no such node or edge
    bad_cost,  // negative, infinite or NaN
};

struct EdgeResult {
    EdgeStatus status = EdgeStatus::ok;
    EdgeId id = ~EdgeId{0};
};

struct EdgeOptions {
    std::optional<double> cost{};  // its length if left out; less than that slows A*
    bool one_way = false;
};

// Places in 2D or 3D, and the ways between them.
template <Vector V>
class WaypointGraph {
public:
    using T = Scalar<V>;

    struct Edge {
        NodeId from = no_node;
        NodeId to = no_node;
        double cost = 0;
        bool one_way = false;
        bool enabled = true;
    };

    // `no_node` for a position that is not finite.
    NodeId add_node(V position) {
        if (!is_finite(position)) return no_node;
        const auto node = static_cast<NodeId>(nodes_.size());
        nodes_.push_back(position);
        exits_.emplace_back();
        tree_.insert({position, position}, node);
        ++revision_;
        return node;
    }

    EdgeResult connect(NodeId from, NodeId to, const EdgeOptions& options = {}) {
        if (!contains(from) || !contains(to)) return {EdgeStatus::bad_id};
        const double cost = options.cost.value_or(length(from, to));
        if (!is_cost(cost)) return {EdgeStatus::bad_cost};
        const auto edge = static_cast<EdgeId>(edges_.size());
        edges_.push_back({.from = from, .to = to, .one_way = options.one_way});
        exits_[from].push_back(edge);
        if (!options.one_way) exits_[to].push_back(edge);
        return {set_cost(edge, cost), edge};
    }

    EdgeStatus set_cost(EdgeId edge, double cost) {
        if (edge >= edges_.size()) return EdgeStatus::bad_id;
        if (!is_cost(cost)) return EdgeStatus::bad_cost;
        edges_[edge].cost = cost;
        const double span = length(edges_[edge].from, edges_[edge].to);
        if (cost < least_rate_ * span) least_rate_ = cost / span;
        ++revision_;
        return EdgeStatus::ok;
    }

    EdgeStatus set_enabled(EdgeId edge, bool enabled) {
        if (edge >= edges_.size()) return EdgeStatus::bad_id;
        if (edges_[edge].enabled != enabled) ++revision_;
        edges_[edge].enabled = enabled;
        return EdgeStatus::ok;
    }

    [[nodiscard]] bool contains(NodeId node) const { return node < nodes_.size(); }
    [[nodiscard]] std::span<const V> nodes() const { return nodes_; }
    [[nodiscard]] std::span<const Edge> edges() const { return edges_; }
    [[nodiscard]] std::uint64_t revision() const { return revision_; }  // grows with every change

    // No way from the node to the point costs less.
    [[nodiscard]] double least_cost(NodeId node, V point) const {
        return least_rate_ * static_cast<double>(magnitude(point - nodes_[node]));
    }

    // Visits the far node and the cost of each enabled edge that leaves the node.
    template <std::invocable<NodeId, double> Visit>
    void for_each_exit(NodeId node, const Visit& visit) const {
        STEER_ASSERT(contains(node), "node must be in the graph");
        for (const EdgeId id : exits_[node]) {
            const Edge& edge = edges_[id];
            if (edge.enabled) visit(edge.from == node ? edge.to : edge.from, edge.cost);
        }
    }

    // The nearest node that `accept` takes, such as one in sight, or `no_node`. The lowest id wins a tie.
    template <std::predicate<NodeId> Accept>
    [[nodiscard]] NodeId nearest(V point, const Accept& accept) const {
        NodeId best = no_node;
        if (!is_finite(point)) return best;
        T reach = unlimited<T>;
        const auto distance = [&](const Box<V>& box) { return detail::distance_to(box, point); };
        tree_.search(reach, distance, [&](NodeId node) {
            const T away = distance({nodes_[node], nodes_[node]});
            if ((away == reach && node > best) || !accept(node)) return;
            reach = away;
            best = node;
        });
        return best;
    }

    [[nodiscard]] NodeId nearest(V point) const {
        return nearest(point, [](NodeId) { return true; });
    }

private:
    static bool is_cost(double cost) { return is_finite(cost) && cost >= 0; }

    [[nodiscard]] double length(NodeId from, NodeId to) const {
        return static_cast<double>(magnitude(nodes_[to] - nodes_[from]));
    }

    std::vector<V> nodes_;
    std::vector<Edge> edges_;
    std::vector<std::vector<EdgeId>> exits_;
    detail::BoxTree<V, NodeId> tree_;
    double least_rate_ = 1;  // the lowest cost per length that any edge has had
    std::uint64_t revision_ = 0;
};

}  // namespace steer
