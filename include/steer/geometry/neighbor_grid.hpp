#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include <steer/core/assert.hpp>
#include <steer/geometry/detail/cell_index.hpp>

namespace steer {

template <Vector V>
struct Neighbor {
    std::size_t index = 0;  // in the range that the grid was built from
    V offset{0};            // from the query to it, across the seam if that is shorter
    Scalar<V> distance = 0;
};

// A point, or anything with a `position`.
template <class Item, class V>
concept Located = std::convertible_to<Item, V> || requires(const Item& item) {
    { item.position } -> std::convertible_to<V>;
};

// Finds the points near a place. Rebuild it once a step; queries are then safe from any thread.
template <Vector V>
class NeighborGrid {
public:
    using T = Scalar<V>;

    // Queries of about `typical_radius` are the fastest; any radius is correct.
    explicit NeighborGrid(T typical_radius, std::optional<Box<V>> wrap = {})
        : radius_(typical_radius), wrap_(wrap) {
        STEER_ASSERT(typical_radius > 0 && is_finite(typical_radius), "typical_radius must be positive");
    }

    // From a random-access range of points or vehicles. False, and no change, if one is not finite.
    template <class Items>
    requires Located<std::remove_cvref_t<decltype(*std::begin(std::declval<const Items&>()))>, V>
    bool rebuild(const Items& items) {
        const auto position_at = [&](std::size_t i) -> V {
            const auto& item = std::begin(items)[static_cast<std::ptrdiff_t>(i)];
            if constexpr (std::convertible_to<decltype(item), V>) {
                return item;
            } else {
                return item.position;
            }
        };
        const auto count = static_cast<std::size_t>(std::size(items));
        for (std::size_t i = 0; i < count; ++i) {
            if (!is_finite(position_at(i))) return false;
        }
        cells_.build(count, position_at, static_cast<double>(radius_), wrap_);
        points_.resize(count);
        for (std::size_t i = 0; i < count; ++i) points_[i] = position_at(cells_.order()[i]);
        return true;
    }

    [[nodiscard]] std::size_t size() const { return points_.size(); }

    // Visits each point within the radius once, in no particular order.
    template <std::invocable<const Neighbor<V>&> Visit>
    void for_each_within(V point, T radius, const Visit& visit) const {
        if (!is_finite(point) || !(radius >= 0)) return;
        const T reach = radius * T(1.001) + detail::resolution(point);
        const T rough = detail::square(reach);
        const auto visit_run = [&](std::uint32_t begin, std::uint32_t end) {
            for (std::uint32_t i = begin; i < end; ++i) {
                const V offset = wrap_ ? wrapped_offset(point, points_[i], *wrap_) : points_[i] - point;
                if (detail::squared(offset) > rough) continue;
                const T distance = magnitude(offset);
                if (distance <= radius) visit(Neighbor<V>{cells_.order()[i], offset, distance});
            }
        };
        cells_.for_each_run(cells_.cell_of(point - reach), cells_.cell_of(point + reach), visit_run);
    }

    // Fills `room` with the nearest points, nearest first and ties by index, and returns the part it filled.
    std::span<Neighbor<V>> nearest(V point, std::span<Neighbor<V>> room,
                                   T max_distance = unlimited<T>) const {
        if (room.empty()) return room;
        // Widens the search until it has enough, and after a few tries looks everywhere.
        T radius = detail::lesser(radius_, max_distance);
        for (int tries = 1;; ++tries) {
            std::size_t found = 0;
            for_each_within(point, radius,
                            [&](const Neighbor<V>& neighbor) { insert(neighbor, room, found); });
            if (found == detail::lesser(room.size(), size()) || !(radius < max_distance))
                return room.first(found);
            radius = tries < 12 ? detail::lesser(2 * radius, max_distance) : max_distance;
        }
    }

private:
    static void insert(const Neighbor<V>& neighbor, std::span<Neighbor<V>> sorted, std::size_t& count) {
        const auto precedes = [&](const Neighbor<V>& other) {
            return neighbor.distance != other.distance ? neighbor.distance < other.distance
                                                       : neighbor.index < other.index;
        };
        if (count == sorted.size() && !precedes(sorted.back())) return;
        if (count < sorted.size()) ++count;
        std::size_t at = count - 1;
        for (; at > 0 && precedes(sorted[at - 1]); --at) sorted[at] = sorted[at - 1];
        sorted[at] = neighbor;
    }

    T radius_;
    std::optional<Box<V>> wrap_;
    detail::CellIndex<V> cells_;
    std::vector<V> points_;  // in sorted order
};

}  // namespace steer
