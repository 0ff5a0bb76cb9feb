#pragma once

// A weighted graph of places, for GraphSearch and Navigation.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <steer/core/assert.hpp>
#include <steer/core/detail/fingerprint.hpp>
#include <steer/core/detail/internals.hpp>
#include <steer/core/detail/reset_on_move.hpp>
#include <steer/geometry/detail/box_tree.hpp>

namespace steer {

/// Names a node. Nodes are numbered from 0 in the order in which they were added, and are never removed.
using NodeId = std::uint32_t;

/// Names an edge. Edges are numbered from 0 in the order in which they were added, and are never removed.
using EdgeId = std::uint32_t;

/// The id that names no node.
inline constexpr NodeId no_node = ~NodeId{0};

/// Whether a change to an edge was made.
enum class EdgeStatus {
    ok,        ///< The change was made.
    bad_id,    ///< There is no such node or edge.
    bad_cost,  ///< The cost is negative, infinite or NaN.
};

/// What `WaypointGraph::connect` returns.
struct EdgeResult {
    EdgeStatus status = EdgeStatus::ok;  ///< Whether the edge was added.
    EdgeId id = ~EdgeId{0};              ///< The new edge, if the status is `ok`.
};

/// Options for `WaypointGraph::connect`.
struct EdgeOptions {
    /// The cost of going along the edge, as a distance. By default it is the edge's length. A cost below the
    /// length keeps A* exact, but slows it on the whole graph.
    std::optional<double> cost{};

    bool one_way = false;  ///< Whether the edge leads only from its first node to its second.
};

/// Places in 2D or 3D, and the ways between them. A call that fails changes nothing.
template <Vector V>
class WaypointGraph {
public:
    /// The type of a coordinate.
    using T = Scalar<V>;

    /// A way between two nodes.
    struct Edge {
        NodeId from = no_node;  ///< The first node.
        NodeId to = no_node;    ///< The second node.
        double cost = 0;        ///< The cost of going along the edge, as a distance.
        bool one_way = false;   ///< Whether the edge leads only from `from` to `to`.
        bool enabled = true;    ///< Whether searches may use the edge.
    };

    /// Adds a node. Returns `no_node` for a position that is not finite.
    NodeId add_node(Exactly<V> position) {
        if (!is_finite<V>(position)) return no_node;
        if (nodes_.empty()) least_cost_per_length_ = 1;  // a move leaves the old value behind
        const auto node = static_cast<NodeId>(nodes_.size());
        nodes_.push_back(position);
        exits_.emplace_back();
        tree_.insert({position, position}, node);
        record(Edit::add_node, V(position));
        return node;
    }

    /// Makes a point the origin, by taking it off all positions. False, and no change, if it is not finite.
    bool shift_origin(Exactly<V> origin) {
        if (!is_finite<V>(origin)) return false;
        for (V& node : nodes_) node -= V(origin);
        tree_.relink([&](NodeId node, auto) { return std::optional(Box<V>{nodes_[node], nodes_[node]}); });
        record(Edit::shift_origin, V(origin));
        return true;
    }

    /// Adds an edge between two nodes.
    EdgeResult connect(NodeId from, NodeId to, const EdgeOptions& options = {}) {
        if (!contains(from) || !contains(to)) return {EdgeStatus::bad_id};
        const double cost = options.cost.value_or(length(from, to));
        if (!is_cost(cost)) return {EdgeStatus::bad_cost};
        const auto edge = static_cast<EdgeId>(edges_.size());
        edges_.push_back({.from = from, .to = to, .one_way = options.one_way});
        exits_[from].push_back(edge);
        if (!options.one_way) exits_[to].push_back(edge);
        store_cost(edges_.back(), cost);
        record(Edit::connect, from, to, options.one_way, cost);
        return {EdgeStatus::ok, edge};
    }

    /// Changes an edge's cost, which must be finite and not negative.
    EdgeStatus set_cost(EdgeId edge, double cost) {
        if (edge >= edges_.size()) return EdgeStatus::bad_id;
        if (!is_cost(cost)) return EdgeStatus::bad_cost;
        store_cost(edges_[edge], cost);
        record(Edit::set_cost, edge, cost);
        return EdgeStatus::ok;
    }

    /// Opens or closes an edge, as for a door.
    EdgeStatus set_enabled(EdgeId edge, bool enabled) {
        if (edge >= edges_.size()) return EdgeStatus::bad_id;
        if (edges_[edge].enabled != enabled) record(Edit::set_enabled, edge, enabled);
        edges_[edge].enabled = enabled;
        return EdgeStatus::ok;
    }

    /// Whether the id names a node of this graph.
    [[nodiscard]] bool contains(NodeId node) const { return node < nodes_.size(); }

    /// The nodes' positions, by `NodeId`.
    [[nodiscard]] std::span<const V> nodes() const { return nodes_; }

    /// The edges, by `EdgeId`.
    [[nodiscard]] std::span<const Edge> edges() const { return edges_; }

    /// A hash of all changes so far, and 0 for an empty graph. Graphs with the same one are the same, so keep
    /// it beside a route to know when to plan again, even if the graph is replaced or rolled back.
    [[nodiscard]] std::uint64_t fingerprint() const { return history_.value(); }

    /// A lower bound on the cost of any way from the node to the point. It is A*'s heuristic.
    [[nodiscard]] double least_cost(NodeId node, Exactly<V> point) const {
        return least_cost_per_length_ * static_cast<double>(magnitude(point - nodes_[node]));
    }

    /// Calls visit(far node, cost) for each enabled edge that leaves the node. `visit` must not add to the
    /// graph.
    template <std::invocable<NodeId, double> Visit>
    void for_each_exit(NodeId node, const Visit& visit) const {
        STEER_ASSERT(contains(node), "node must be in the graph");
        for (const EdgeId id : exits_[node]) {
            const Edge& edge = edges_[id];
            if (edge.enabled) visit(edge.from == node ? edge.to : edge.from, edge.cost);
        }
    }

    /// The nearest node that `accept` takes, such as one in sight, or `no_node`. The lowest id wins a tie.
    template <std::predicate<NodeId> Accept>
    [[nodiscard]] NodeId nearest(Exactly<V> point, const Accept& accept) const {
        NodeId best = no_node;
        if (!is_finite<V>(point)) return best;
        T reach = unlimited<T>;
        const auto distance = [&](const Box<V>& box) { return detail::distance_to<V>(box, point); };
        tree_.search(reach, distance, [&](NodeId node) {
            const T away = distance({nodes_[node], nodes_[node]});
            if ((away == reach && node > best) || !accept(node)) return;
            reach = away;
            best = node;
        });
        return best;
    }

    /// The nearest node, or `no_node` if there is none or the point is not finite. The lowest id wins a tie.
    [[nodiscard]] NodeId nearest(Exactly<V> point) const {
        return nearest(point, [](NodeId) { return true; });
    }

private:
    friend struct detail::Saving<WaypointGraph>;  // which lists the members

    enum class Edit { add_node, connect, set_cost, set_enabled, shift_origin };

    static bool is_cost(double cost) { return is_finite(cost) && cost >= 0; }

    [[nodiscard]] double length(NodeId from, NodeId to) const {
        return static_cast<double>(magnitude(nodes_[to] - nodes_[from]));
    }

    void store_cost(Edge& edge, double cost) {
        edge.cost = cost;
        const double edge_length = length(edge.from, edge.to);
        if (cost < least_cost_per_length_ * edge_length) least_cost_per_length_ = cost / edge_length;
    }

    template <class... Values>
    void record(Edit edit, const Values&... values) {
        history_.mix(edit, values...);
    }

    std::vector<V> nodes_;
    std::vector<Edge> edges_;
    std::vector<std::vector<EdgeId>> exits_;  // by node
    detail::BoxTree<V, NodeId> tree_;
    double least_cost_per_length_ = 1;  // the lowest that any edge has had, and at most 1
    detail::Fingerprint history_;
};

}  // namespace steer
