#pragma once

// The Hungarian method (Kuhn, 1955) for the assignment problem, by shortest augmenting paths. Points get
// their slots one at a time. A new point takes a slot whose owner takes another, and so on up to a free slot.
// Potentials on the points and slots keep every reduced cost from being negative, so the cheapest such path
// is found as in Dijkstra's algorithm.

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/vector.hpp>

namespace steer::detail::inline STEER_ISA {

// Solves one assignment, in which a slot costs a point its distance. There must be a slot for every point.
template <Vector V>
class SlotAssignment {
public:
    SlotAssignment(std::span<const V> points, std::span<const V> slot_positions)
        : points_(points),
          slot_positions_(slot_positions),
          slot_of_(points.size(), none),
          point_potentials_(points.size()),
          slots_(slot_positions.size()) {
        for (std::size_t point = 0; point < points.size(); ++point) assign(point);
    }

    // The slot of each point.
    [[nodiscard]] const std::vector<std::size_t>& slot_of() const { return slot_of_; }

private:
    static constexpr std::size_t none = ~std::size_t{0};

    struct Slot {
        std::size_t owner = none;
        double potential = 0;

        // These belong to the search in progress.
        std::size_t reached_from = none;  // the point before this slot on the cheapest path so far
        double path_cost = 0;
        bool closed = false;
    };

    // One round of Dijkstra's algorithm: extends the path from a point to every open slot, and closes the
    // cheapest.
    std::size_t close_cheapest(std::size_t point, double cost_so_far) {
        std::size_t cheapest = none;
        for (std::size_t i = 0; i < slots_.size(); ++i) {
            Slot& slot = slots_[i];
            if (slot.closed) continue;
            const auto distance = static_cast<double>(magnitude(slot_positions_[i] - points_[point]));
            const double cost = cost_so_far + distance - point_potentials_[point] - slot.potential;
            if (slot.reached_from == none || cost < slot.path_cost) {
                slot.reached_from = point;
                slot.path_cost = cost;
            }
            if (cheapest == none || slot.path_cost < slots_[cheapest].path_cost) cheapest = i;
        }
        slots_[cheapest].closed = true;
        return cheapest;
    }

    void assign(std::size_t new_point) {
        // Finds the cheapest path to a free slot.
        for (Slot& slot : slots_) slot = {slot.owner, slot.potential};
        std::size_t last = close_cheapest(new_point, 0);
        while (slots_[last].owner != none) last = close_cheapest(slots_[last].owner, slots_[last].path_cost);

        // Shifts the potentials so that the path's reduced costs become zero.
        const double total = slots_[last].path_cost;
        point_potentials_[new_point] += total;
        for (Slot& slot : slots_) {
            if (!slot.closed || slot.owner == none) continue;
            slot.potential -= total - slot.path_cost;
            point_potentials_[slot.owner] += total - slot.path_cost;
        }

        // Each point on the path takes the slot after it, and gives up its old one.
        for (std::size_t i = last; i != none;) {
            slots_[i].owner = slots_[i].reached_from;
            i = std::exchange(slot_of_[slots_[i].owner], i);
        }
    }

    std::span<const V> points_;
    std::span<const V> slot_positions_;
    std::vector<std::size_t> slot_of_;
    std::vector<double> point_potentials_;
    std::vector<Slot> slots_;
};

}  // namespace steer::detail::inline STEER_ISA
