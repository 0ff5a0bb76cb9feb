#pragma once

#include <concepts>
#include <cstdint>
#include <utility>
#include <vector>

#include <steer/core/box.hpp>
#include <steer/core/detail/reset_on_move.hpp>

namespace steer::detail {

// A tree of bounding boxes that items can enter and leave. Unlike a grid it needs no cell size. Each change
// keeps the sum of the forks' girths low, which is what a query pays for.
template <Vector V, std::semiregular Item>
class BoxTree {
public:
    using T = Scalar<V>;
    using Id = std::uint32_t;
    static constexpr Id none = ~Id{0};

    Id insert(const Box<V>& box, Item item) {
        const Id leaf = make({.box = box, .item = item});
        if (root_ == none) return root_ = leaf;
        Choice sibling{root_, unlimited<T>};
        find_sibling(box, root_, 0, sibling);
        const Id fork = make({});
        replace(sibling.id, fork);
        adopt(fork, sibling.id, leaf);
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
        const Id sibling = sibling_of(leaf);
        replace(fork, sibling);
        unused_.push_back(fork);
        refit(nodes_[sibling].parent);
    }

    // How deep a search recurses.
    [[nodiscard]] int height() const { return root_ == none ? 0 : nodes_[root_].height; }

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

    struct Choice {
        Id id;
        T cost;
    };

    // Above this height balance comes before girth, so that piled or nested boxes do not form a chain.
    static constexpr int free_height = 32;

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

    static T girth(const Box<V>& box) { return detail::dot(box.max - box.min, V(1)); }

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

    // Finds the node beside which the box adds the least girth. `growth` is what it adds above `id`.
    void find_sibling(const Box<V>& box, Id id, T growth, Choice& best) const {
        if (growth + girth(box) >= best.cost) return;
        const Node& node = nodes_[id];
        const T cost = growth + girth(merged(node.box, box));
        if (cost < best.cost && node.height < free_height) best = {id, cost};
        if (node.height == 0) return;
        const auto away = [&](Id child) { return squared(center(nodes_[child].box) - center(box)); };
        const bool left_first = away(node.left) <= away(node.right);
        find_sibling(box, left_first ? node.left : node.right, cost - girth(node.box), best);
        find_sibling(box, left_first ? node.right : node.left, cost - girth(node.box), best);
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

    [[nodiscard]] Id sibling_of(Id id) const {
        const Node& parent = nodes_[nodes_[id].parent];
        return parent.left == id ? parent.right : parent.left;
    }

    // The grandchild of a fork that had best trade places with its parent's sibling, or none.
    [[nodiscard]] Id best_to_lift(Id fork) const {
        const auto [tall, low] = by_height(fork);
        if (nodes_[tall].height > free_height)
            return nodes_[tall].height > nodes_[low].height + 1 ? by_height(tall).first : none;
        Choice best{none, 0};
        for (const Id child : {tall, low}) {
            const Node& node = nodes_[child];
            if (node.height == 0) continue;
            for (const Id lifted : {node.left, node.right}) {
                const Box<V> box = merged(nodes_[sibling_of(lifted)].box, nodes_[sibling_of(child)].box);
                const T cost = girth(box) - girth(node.box);
                if (cost < best.cost) best = {lifted, cost};
            }
        }
        return best.id;
    }

    // Updates and improves the forks from this one up to the root.
    void refit(Id fork) {
        for (; fork != none; fork = nodes_[fork].parent) {
            const Id lifted = best_to_lift(fork);
            if (lifted == none) {
                adopt(fork, nodes_[fork].left, nodes_[fork].right);
                continue;
            }
            const Id child = nodes_[lifted].parent;
            adopt(child, sibling_of(lifted), sibling_of(child));
            adopt(fork, child, lifted);
        }
    }

    std::vector<Node> nodes_;
    std::vector<Id> unused_;
    ResetOnMove<Id, none> root_;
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
