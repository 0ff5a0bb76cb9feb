#pragma once

// A bounding volume hierarchy for items that never change. It halves them at their median again and again,
// so it needs no pointers, and is far smaller and quicker to build than a `BoxTree`.

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/box.hpp>
#include <steer/core/detail/internals.hpp>

namespace steer::detail::inline STEER_ISA {

template <class Item, class V>
concept Boxed = requires(const Item& item) {
    { item.box() } -> std::same_as<Box<V>>;
};

template <Vector V, Boxed<V> Item>
class PackedTree {
public:
    using T = Scalar<V>;

    PackedTree() = default;

    // It puts the items in an order of its own, which is the same on every platform.
    explicit PackedTree(const std::vector<Item>& items) {
        std::vector<Entry> entries;
        entries.reserve(items.size());
        for (const Item& item : items) entries.push_back({center(item.box()), entries.size()});
        items_.reserve(items.size());
        if (!items.empty()) build(1, entries, items);
    }

    [[nodiscard]] const std::vector<Item>& items() const { return items_; }

    // There must be an item.
    [[nodiscard]] const Box<V>& bounds() const { return boxes_[1]; }

    // As for `BoxTree::search`, except that it may also visit a few items that are beyond the limit.
    template <std::invocable<const Box<V>&> Distance, std::invocable<const Item&> Visit>
    void search(const T& limit, const Distance& distance, const Visit& visit) const {
        if (!items_.empty() && distance(bounds()) <= limit) descend(1, items_, limit, distance, visit);
    }

    // Visits each item whose box passes a test. So must the boxes around it.
    template <std::predicate<const Box<V>&> Test, std::invocable<const Item&> Visit>
    void for_each(const Test& test, const Visit& visit) const {
        search(
            0, [&](const Box<V>& box) { return T(test(box) ? 0 : 1); },
            [&](const Item& item) {
                if (test(item.box())) visit(item);
            });
    }

private:
    friend struct Saving<PackedTree>;

    static constexpr std::size_t leaf_size = 4;

    struct Entry {
        V center;
        std::size_t index;
    };

    // The children of node n are 2n and 2n + 1.
    void build(std::size_t node, std::span<Entry> entries, const std::vector<Item>& items) {
        Box<V> box = nowhere<V>();
        if (entries.size() <= leaf_size) {
            std::sort(entries.begin(), entries.end(),
                      [](const Entry& a, const Entry& b) { return a.index < b.index; });
            for (const Entry& entry : entries)
                box = merged(box, items_.emplace_back(items[entry.index]).box());
        } else {
            const std::size_t half = entries.size() / 2;
            const glm::length_t axis = widest_axis(entries);
            std::nth_element(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(half),
                             entries.end(), [&](const Entry& a, const Entry& b) {
                                 return std::pair(a.center[axis], a.index) <
                                        std::pair(b.center[axis], b.index);
                             });
            build(2 * node, entries.first(half), items);
            build(2 * node + 1, entries.subspan(half), items);
            box = merged(boxes_[2 * node], boxes_[2 * node + 1]);
        }
        if (node >= boxes_.size()) boxes_.resize(node + 1);
        boxes_[node] = box;
    }

    static glm::length_t widest_axis(std::span<const Entry> entries) {
        Box<V> box = nowhere<V>();
        for (const Entry& entry : entries) box = merged(box, {entry.center, entry.center});
        const V size = box.max - box.min;
        glm::length_t widest = 0;
        for (glm::length_t axis = 1; axis < V::length(); ++axis)
            widest = size[axis] > size[widest] ? axis : widest;
        return widest;
    }

    template <class Distance, class Visit>
    void descend(std::size_t node, std::span<const Item> items, const T& limit, const Distance& distance,
                 const Visit& visit) const {
        while (items.size() > leaf_size) {
            const T to_first = distance(boxes_[2 * node]);
            const T to_second = distance(boxes_[2 * node + 1]);
            const std::size_t half = items.size() / 2;
            const auto half_of = [&](bool is_second) {
                return is_second ? items.subspan(half) : items.first(half);
            };
            bool takes_second = to_second < to_first;
            if (!(lesser(to_first, to_second) <= limit)) return;
            if (greater(to_first, to_second) <= limit) {
                descend(2 * node + takes_second, half_of(takes_second), limit, distance, visit);
                if (!(greater(to_first, to_second) <= limit)) return;
                takes_second = !takes_second;
            }
            node = 2 * node + takes_second;
            items = half_of(takes_second);
        }
        for (const Item& item : items) visit(item);
    }

    std::vector<Item> items_;
    std::vector<Box<V>> boxes_;  // by node
};

}  // namespace steer::detail::inline STEER_ISA
