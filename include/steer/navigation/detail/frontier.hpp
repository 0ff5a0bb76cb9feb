#pragma once

// The open and closed sets of Dijkstra's algorithm and A*: a binary heap with lazy deletion.

#include <cstddef>
#include <cstdint>
#include <vector>

#include <steer/core/scalar.hpp>

namespace steer::detail::inline STEER_ISA {

// The cheapest known way to each node, and the nodes still to expand. Starting again takes constant time, and
// it allocates only to grow.
class Frontier {
public:
    using Id = std::uint32_t;
    static constexpr Id none = ~Id{0};

    // Raising the mark makes every node unreached. The nodes are cleared only to grow, or when the mark wraps
    // around.
    void restart(std::size_t node_count) {
        heap_.clear();
        open_mark_ += 2;
        if (nodes_.size() >= node_count && open_mark_ != 0) return;
        nodes_.assign(node_count, {});
        open_mark_ = 2;
    }

    // A reached node has a way to it. A closed one has been popped, so its way is final.
    [[nodiscard]] bool is_reached(Id node) const { return nodes_[node].mark >= open_mark_; }
    [[nodiscard]] bool is_closed(Id node) const { return nodes_[node].mark > open_mark_; }
    [[nodiscard]] double cost(Id node) const {
        if (is_reached(node)) return nodes_[node].cost;
        return unlimited<double>;
    }
    [[nodiscard]] Id parent(Id node) const { return nodes_[node].parent; }

    // Whether a way of this cost to the node is worth a `reach`.
    [[nodiscard]] bool improves(Id node, double cost) const {
        return !is_reached(node) || (cost < nodes_[node].cost && !is_closed(node));
    }

    // Records a way to a node and queues it. `remaining` is A*'s estimate, and 0 for Dijkstra.
    void reach(Id node, Id parent, double cost, double remaining) {
        nodes_[node] = {cost, parent, open_mark_};
        heap_.emplace_back();
        sift_up(heap_.size() - 1, {cost + remaining, static_cast<float>(remaining), node});
    }

    // These two correct a finished search, without queuing anything.
    void close(Id node, Id parent, double cost) { nodes_[node] = {cost, parent, open_mark_ + 1}; }
    void forget(Id node) { nodes_[node] = {}; }

    // Closes and returns the most promising node, or `none`.
    Id pop() {
        while (!heap_.empty()) {
            const Id node = heap_.front().node;
            remove_first();
            if (is_closed(node)) continue;  // it was queued again at a lower cost
            ++nodes_[node].mark;
            return node;
        }
        return none;
    }

private:
    struct Node {
        double cost = 0;
        Id parent = none;
        std::uint32_t mark = 0;
    };

    struct Entry {
        double estimate;  // the cost so far plus the remaining cost
        float remaining;  // only breaks ties
        Id node;

        // A total order, so that every platform breaks ties alike: nearer the goal first, then by id.
        [[nodiscard]] bool precedes(const Entry& other) const {
            if (estimate != other.estimate) return estimate < other.estimate;
            return remaining != other.remaining ? remaining < other.remaining : node < other.node;
        }
    };

    void sift_up(std::size_t hole, Entry entry) {
        for (; hole > 0 && entry.precedes(heap_[(hole - 1) / 2]); hole = (hole - 1) / 2)
            heap_[hole] = heap_[(hole - 1) / 2];
        heap_[hole] = entry;
    }

    // Sinks the hole to the bottom and lets the last entry rise from there. That entry seldom rises far, so
    // this takes fewer comparisons than sifting it down.
    void remove_first() {
        const std::size_t last = heap_.size() - 1;
        std::size_t hole = 0;
        for (std::size_t child = 1; child < last; hole = child, child = 2 * child + 1) {
            child += static_cast<std::size_t>(heap_[child + 1].precedes(heap_[child]));
            heap_[hole] = heap_[child];
        }
        sift_up(hole, heap_[last]);
        heap_.pop_back();
    }

    std::vector<Node> nodes_;
    std::vector<Entry> heap_;
    std::uint32_t open_mark_ = 0;  // the mark of an open node in this search; a closed one has one more
};

}  // namespace steer::detail::inline STEER_ISA
