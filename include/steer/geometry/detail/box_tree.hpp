#pragma once

// A dynamic bounding volume hierarchy (BVH): a binary tree of axis-aligned boxes that items can enter and
// leave. Unlike a grid, it needs no cell size.
//
// A query pays for each internal node that it meets, so every change keeps the sum of their perimeters low,
// as the surface area heuristic does. An insertion finds its sibling by branch and bound, and tree rotations
// improve the nodes above it. See Catto, "Dynamic Bounding Volume Hierarchies", GDC 2019.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <steer/core/box.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/core/detail/reset_on_move.hpp>
#include <steer/geometry/detail/box_distance.hpp>

namespace steer::detail::inline STEER_ISA {

// Each leaf holds one item and its box. Each internal node has two children, and a box around both.
template <Vector V, std::semiregular Item>
class BoxTree {
public:
    using T = Scalar<V>;
    using Id = std::uint32_t;
    static constexpr Id none = ~Id{0};

    // Returns the item's leaf, which keeps its id until it is erased.
    Id insert(Box<V> box, Item item) {
        const Id leaf = allocate({.box = box, .item = item});
        if (root_ == none) {
            root_ = leaf;
            return leaf;
        }
        Candidate sibling{root_, unlimited<T>};
        int visits_left = most_visits;
        find_sibling(box, root_, 0, sibling, visits_left);
        const Id parent = allocate({});
        replace(sibling.id, parent);
        set_children(parent, sibling.id, leaf);
        refit(parent);
        return leaf;
    }

    // Removes a leaf. Its sibling takes the place of their parent.
    void erase(Id leaf) {
        const Id parent = nodes_[leaf].parent;
        free_nodes_.push_back(leaf);
        if (parent == none) {
            root_ = none;
            return;
        }
        const Id sibling = sibling_of(leaf);
        replace(parent, sibling);
        free_nodes_.push_back(parent);
        refit(nodes_[sibling].parent);
    }

    void reserve(std::size_t leaves) { nodes_.reserve(2 * leaves); }

    [[nodiscard]] bool is_empty() const { return root_ == none; }

    // Around all items. There must be one.
    [[nodiscard]] const Box<V>& bounds() const { return nodes_[root_].box; }

    // The number of levels below the root, which is how deep a search recurses.
    [[nodiscard]] int height() const { return root_ == none ? 0 : nodes_[root_].height; }

    // Visits each item whose box is no farther than `limit`, nearer subtrees first. `distance` says how far a
    // box is. The limit is a reference, so that `visit` can lower it as it finds things.
    template <std::invocable<const Box<V>&> Distance, std::invocable<const Item&> Visit>
    void search(const T& limit, const Distance& distance, const Visit& visit) const {
        if (root_ != none && distance(nodes_[root_].box) <= limit) descend(root_, limit, distance, visit);
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.nodes_, self.free_nodes_, self.root_);
    }

    // A save holds only the tree's shape and items. This works out the rest, with box_of(item, leaf), which
    // gives nullopt for a wrong item. False unless each node is either in the tree or free, and only once.
    template <std::invocable<const Item&, Id> BoxOf>
    bool relink(const BoxOf& box_of) {
        std::vector<bool> is_seen(nodes_.size());
        std::size_t unseen = nodes_.size();
        const auto see = [&](Id id) {
            if (id >= nodes_.size() || is_seen[id]) return false;
            is_seen[id] = true;
            --unseen;
            return true;
        };
        return all_of(free_nodes_, see) && (root_ == none || relink(root_, 0, see, box_of)) && unseen == 0;
    }

private:
    struct Node {
        Box<V> box{};
        Item item{};
        Id parent = none;
        Id left = none;
        Id right = none;
        int height = 0;  // 0 for a leaf

        static void visit_fields(auto& self, const auto& visit) { visit(self.item, self.left, self.right); }
    };

    struct Candidate {
        Id id;
        T cost;
    };

    // Above this height, rotations balance the tree instead of shrinking its boxes. Otherwise piled or nested
    // boxes would form one long chain.
    static constexpr int max_unbalanced_height = 32;

    // An insertion takes the best of this many nodes. Boxes that all overlap would make it try every one.
    static constexpr int most_visits = 1024;

    template <class See, class BoxOf>
    bool relink(Id id, int depth, const See& see, const BoxOf& box_of) {
        constexpr int most_depth = 4 * max_unbalanced_height;  // a search recurses this deep
        if (depth > most_depth || !see(id)) return false;
        Node& node = nodes_[id];
        if (node.left == none) {
            const std::optional<Box<V>> box = box_of(node.item, id);
            if (box) node.box = *box;
            return box.has_value();
        }
        if (!relink(node.left, depth + 1, see, box_of) || !relink(node.right, depth + 1, see, box_of))
            return false;
        set_children(id, node.left, node.right);
        return true;
    }

    template <class Distance, class Visit>
    void descend(Id id, const T& limit, const Distance& distance, const Visit& visit) const {
        // Mostly only one child is in reach, and the loop then goes on to it without a call.
        while (nodes_[id].height != 0) {
            const Node& node = nodes_[id];
            const T to_left = distance(nodes_[node.left].box);
            const T to_right = distance(nodes_[node.right].box);
            const bool right_first = to_right < to_left;
            id = right_first ? node.right : node.left;
            if (!(lesser(to_left, to_right) <= limit)) return;
            const T to_second = greater(to_left, to_right);
            if (!(to_second <= limit)) continue;
            descend(id, limit, distance, visit);
            if (!(to_second <= limit)) return;
            id = right_first ? node.left : node.right;
        }
        visit(nodes_[id].item);
    }

    // The cost of a node: the sum of its box's sizes along the axes. Unlike an area, it is not zero for a
    // thin wall.
    static T half_perimeter(const Box<V>& box) { return detail::dot(box.max - box.min, V(1)); }

    Id allocate(const Node& node) {
        if (free_nodes_.empty()) {
            nodes_.push_back(node);
            return static_cast<Id>(nodes_.size() - 1);
        }
        const Id id = free_nodes_.back();
        free_nodes_.pop_back();
        nodes_[id] = node;
        return id;
    }

    // Finds the node under `id` beside which the box costs least. `inherited_cost` is how much the box
    // enlarges the ancestors of `id`.
    void find_sibling(const Box<V>& box, Id id, T inherited_cost, Candidate& best, int& visits_left) const {
        // The new parent is at least as large as the box, which bounds the cost in this subtree.
        if (inherited_cost + half_perimeter(box) >= best.cost || --visits_left < 0) return;
        const Node& node = nodes_[id];
        const T cost = inherited_cost + half_perimeter(merged(node.box, box));
        if (cost < best.cost && node.height < max_unbalanced_height) best = {id, cost};
        if (node.height == 0) return;
        const auto squared_distance = [&](Id child) {
            return squared(center(nodes_[child].box) - center(box));
        };
        const bool left_first = squared_distance(node.left) <= squared_distance(node.right);
        const T child_cost = cost - half_perimeter(node.box);
        find_sibling(box, left_first ? node.left : node.right, child_cost, best, visits_left);
        find_sibling(box, left_first ? node.right : node.left, child_cost, best, visits_left);
    }

    // Hangs `new_child` in the tree where `old_child` is.
    void replace(Id old_child, Id new_child) {
        const Id parent = nodes_[old_child].parent;
        nodes_[new_child].parent = parent;
        if (parent == none) {
            root_ = new_child;
        } else {
            (nodes_[parent].left == old_child ? nodes_[parent].left : nodes_[parent].right) = new_child;
        }
    }

    // Links a node to its children, and updates its box and height from theirs.
    void set_children(Id id, Id left, Id right) {
        nodes_[left].parent = nodes_[right].parent = id;
        nodes_[id].left = left;
        nodes_[id].right = right;
        nodes_[id].box = merged(nodes_[left].box, nodes_[right].box);
        nodes_[id].height = 1 + greater(nodes_[left].height, nodes_[right].height);
    }

    // An internal node's children, the taller first.
    [[nodiscard]] std::pair<Id, Id> by_height(Id id) const {
        const Node& node = nodes_[id];
        if (nodes_[node.left].height >= nodes_[node.right].height) return {node.left, node.right};
        return {node.right, node.left};
    }

    [[nodiscard]] Id sibling_of(Id id) const {
        const Node& parent = nodes_[nodes_[id].parent];
        return parent.left == id ? parent.right : parent.left;
    }

    // A rotation swaps one of a node's grandchildren with its other child. Returns the grandchild to lift in
    // the best rotation, or `none` if no rotation helps.
    [[nodiscard]] Id best_rotation(Id id) const {
        const auto [taller, shorter] = by_height(id);
        if (nodes_[taller].height > max_unbalanced_height) {
            const bool unbalanced = nodes_[taller].height > nodes_[shorter].height + 1;
            return unbalanced ? by_height(taller).first : none;
        }
        Candidate best{none, 0};
        for (const Id child : {taller, shorter}) {
            const Node& node = nodes_[child];
            if (node.height == 0) continue;
            for (const Id lifted : {node.left, node.right}) {
                const Box<V> box = merged(nodes_[sibling_of(lifted)].box, nodes_[sibling_of(child)].box);
                const T cost = half_perimeter(box) - half_perimeter(node.box);
                if (cost < best.cost) best = {lifted, cost};
            }
        }
        return best.id;
    }

    // Updates the internal nodes from this one up to the root, and rotates each where that helps.
    void refit(Id id) {
        for (; id != none; id = nodes_[id].parent) {
            const Id lifted = best_rotation(id);
            if (lifted == none) {
                set_children(id, nodes_[id].left, nodes_[id].right);
                continue;
            }
            const Id child = nodes_[lifted].parent;
            set_children(child, sibling_of(lifted), sibling_of(child));
            set_children(id, child, lifted);
        }
    }

    std::vector<Node> nodes_;
    std::vector<Id> free_nodes_;
    ResetOnMove<Id, none> root_;
};

}  // namespace steer::detail::inline STEER_ISA
