#pragma once

#include <concepts>
#include <cstdint>
#include <utility>
#include <vector>

#include <steer/core/box.hpp>

namespace steer::detail {

// A balanced tree of bounding boxes that items can enter and leave. Unlike a grid it needs no cell size.
template <Vector V, std::semiregular Item>
class BoxTree {
public:
    using T = Scalar<V>;
    using Id = std::uint32_t;
    static constexpr Id none = ~Id{0};

    Id insert(const Box<V>& box, Item item) {
        const Id leaf = make({.box = box, .item = item});
        if (root_ == none) return root_ = leaf;
        const Id sibling = best_sibling(box);
        const Id fork = make({});
        replace(sibling, fork);
        adopt(fork, sibling, leaf);
        refit(fork);
        return leaf;
    }

    void erase(Id leaf) {
        const Id fork = nodes_[leaf].parent;
        unused_.push_back(leaf);
        if (fork == none) {
            root_ = none;
            return;
        }
        const Id sibling = nodes_[fork].left == leaf ? nodes_[fork].right : nodes_[fork].left;
        replace(fork, sibling);
        unused_.push_back(fork);
        refit(nodes_[sibling].parent);
    }

    // Visits each item whose box is no farther than `limit`, nearer branches first. `distance` says how far
    // a box is, and `visit` may lower the limit as it finds things.
    template <std::invocable<const Box<V>&> Distance, std::invocable<const Item&> Visit>
    void search(const T& limit, const Distance& distance, const Visit& visit) const {
        if (root_ != none && distance(nodes_[root_].box) <= limit) descend(root_, limit, distance, visit);
    }

private:
    struct Node {
        Box<V> box{};
        Item item{};
        Id parent = none;
        Id left = none;
        Id right = none;
        int height = 0;  // 0 for a leaf
    };

    template <class Distance, class Visit>
    void descend(Id id, const T& limit, const Distance& distance, const Visit& visit) const {
        const Node& node = nodes_[id];
        if (node.height == 0) return visit(node.item);
        std::pair first{distance(nodes_[node.left].box), node.left};
        std::pair second{distance(nodes_[node.right].box), node.right};
        if (second.first < first.first) std::swap(first, second);
        if (first.first <= limit) descend(first.second, limit, distance, visit);
        if (second.first <= limit) descend(second.second, limit, distance, visit);
    }

    static T girth(const Box<V>& box) { return glm::dot(box.max - box.min, V(1)); }

    Id make(const Node& node) {
        if (unused_.empty()) {
            nodes_.push_back(node);
            return static_cast<Id>(nodes_.size() - 1);
        }
        const Id id = unused_.back();
        unused_.pop_back();
        nodes_[id] = node;
        return id;
    }

    // Follows the branch that the box would grow least.
    [[nodiscard]] Id best_sibling(const Box<V>& box) const {
        const auto cost = [&](Id id) {
            const Node& node = nodes_[id];
            return girth(merged(node.box, box)) - (node.height == 0 ? 0 : girth(node.box) * T(0.9));
        };
        Id id = root_;
        while (nodes_[id].height > 0) {
            id = cost(nodes_[id].left) <= cost(nodes_[id].right) ? nodes_[id].left : nodes_[id].right;
        }
        return id;
    }

    void replace(Id old_child, Id new_child) {
        const Id parent = nodes_[old_child].parent;
        nodes_[new_child].parent = parent;
        if (parent == none) {
            root_ = new_child;
        } else {
            (nodes_[parent].left == old_child ? nodes_[parent].left : nodes_[parent].right) = new_child;
        }
    }

    void adopt(Id fork, Id left, Id right) {
        nodes_[left].parent = nodes_[right].parent = fork;
        nodes_[fork].left = left;
        nodes_[fork].right = right;
        nodes_[fork].box = merged(nodes_[left].box, nodes_[right].box);
        nodes_[fork].height = 1 + greater(nodes_[left].height, nodes_[right].height);
    }

    // A fork's children, the taller first.
    [[nodiscard]] std::pair<Id, Id> by_height(Id fork) const {
        const Node& node = nodes_[fork];
        if (nodes_[node.left].height >= nodes_[node.right].height) return {node.left, node.right};
        return {node.right, node.left};
    }

    // Updates the boxes from a fork up to the root, lifting a grandchild wherever one side grew too tall.
    void refit(Id fork) {
        for (; fork != none; fork = nodes_[fork].parent) {
            auto [tall, low] = by_height(fork);
            if (nodes_[tall].height > nodes_[low].height + 1) {
                const auto [lifted, kept] = by_height(tall);
                adopt(tall, kept, low);
                low = lifted;
            }
            adopt(fork, tall, low);
        }
    }

    std::vector<Node> nodes_;
    std::vector<Id> unused_;
    Id root_ = none;
};

// Zero inside.
template <Vector V>
Scalar<V> distance_to(const Box<V>& box, V point) {
    return magnitude(point - glm::clamp(point, box.min, box.max));
}

// How far a ray with a unit direction goes before it enters the box, and `unlimited` if it misses.
template <Vector V>
Scalar<V> entry_distance(const Box<V>& box, V from, V direction) {
    using T = Scalar<V>;
    T entry = 0;
    T exit = unlimited<T>;
    for (int i = 0; i < dimensions<V>; ++i) {
        if (direction[i] == 0) {
            if (from[i] < box.min[i] || from[i] > box.max[i]) return unlimited<T>;
            continue;
        }
        const T a = (box.min[i] - from[i]) / direction[i];
        const T b = (box.max[i] - from[i]) / direction[i];
        entry = greater(entry, lesser(a, b));
        exit = lesser(exit, greater(a, b));
    }
    return entry <= exit ? entry : unlimited<T>;
}

}  // namespace steer::detail
