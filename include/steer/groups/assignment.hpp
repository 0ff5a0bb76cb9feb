#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/assert.hpp>
#include <steer/core/vector.hpp>

namespace steer {
namespace detail {

// The Hungarian method (Kuhn, 1955), by shortest augmenting paths. Prices on points and slots keep every
// reduced cost from being negative, so each path is found as in Dijkstra's search.
template <Vector V>
class Seating {
public:
    static constexpr std::size_t nobody = ~std::size_t{0};

    Seating(std::span<const V> points, std::span<const V> slots)
        : points_(points),
          slots_(slots),
          slot_of_(points.size(), nobody),
          point_prices_(points.size()),
          bids_(slots.size()) {
        for (std::size_t point = 0; point < points.size(); ++point) seat(point);
    }

    [[nodiscard]] const std::vector<std::size_t>& slot_of() const { return slot_of_; }

private:
    struct Bid {
        std::size_t holder = nobody;
        double price = 0;
        std::size_t from = nobody;  // these three are of the search in progress
        double cost = 0;
        bool closed = false;
    };

    // Offers a point every open slot, and closes the cheapest of all.
    std::size_t close_cheapest(std::size_t point, double cost_so_far) {
        std::size_t cheapest = nobody;
        for (std::size_t slot = 0; slot < bids_.size(); ++slot) {
            Bid& bid = bids_[slot];
            if (bid.closed) continue;
            const auto way = static_cast<double>(magnitude(slots_[slot] - points_[point]));
            const double cost = cost_so_far + way - point_prices_[point] - bid.price;
            if (bid.from == nobody || cost < bid.cost) bid = {bid.holder, bid.price, point, cost};
            if (cheapest == nobody || bid.cost < bids_[cheapest].cost) cheapest = slot;
        }
        bids_[cheapest].closed = true;
        return cheapest;
    }

    void seat(std::size_t newcomer) {
        for (Bid& bid : bids_) bid = {bid.holder, bid.price};
        std::size_t slot = close_cheapest(newcomer, 0);
        while (bids_[slot].holder != nobody) slot = close_cheapest(bids_[slot].holder, bids_[slot].cost);

        const double total = bids_[slot].cost;
        point_prices_[newcomer] += total;
        for (Bid& bid : bids_) {
            if (!bid.closed || bid.holder == nobody) continue;
            bid.price -= total - bid.cost;
            point_prices_[bid.holder] += total - bid.cost;
        }
        // Each point on the path moves up by one slot.
        while (slot != nobody) {
            bids_[slot].holder = bids_[slot].from;
            slot = std::exchange(slot_of_[bids_[slot].from], slot);
        }
    }

    std::span<const V> points_;
    std::span<const V> slots_;
    std::vector<std::size_t> slot_of_;
    std::vector<double> point_prices_;
    std::vector<Bid> bids_;
};

}  // namespace detail

// Gives each point a slot of its own with the least total distance, so that no two ways cross. The time grows
// with up to the cube of their number.
template <Vector V>
std::vector<std::size_t> assign_slots(const std::vector<V>& points, const std::vector<V>& slots) {
    STEER_ASSERT(slots.size() >= points.size(), "slots must not be fewer than points");
    return detail::Seating<V>(points, slots).slot_of();
}

}  // namespace steer
