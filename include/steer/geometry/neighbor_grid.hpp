#pragma once

// Neighbor searches among points, by radius or for the k nearest, on a uniform grid.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <steer/core/assert.hpp>
#include <steer/core/entity_traits.hpp>
#include <steer/geometry/detail/cell_index.hpp>

namespace steer {

/// A point that a `NeighborGrid` found.
template <Vector V>
struct Neighbor {
    std::size_t index = 0;  ///< The point's index in the range that the grid was built from.
    V offset{0};  ///< From the query to the point, across a wrapped world's edge if that is shorter.
    Scalar<V> distance = 0;  ///< The length of the offset.
};

namespace detail::inline STEER_ISA {

template <class Item, class V>
concept HasPosition = requires(const Item& item) {
    { item.position } -> std::convertible_to<V>;
};

template <class Item, class V>
concept DescribedWithPosition =
    HasPosition<decltype(EntityTraits<Item>::get(std::declval<const Item&>())), V>;

}  // namespace detail::inline STEER_ISA

/// A point, an entity, or anything else with a `position`.
template <class Item, class V>
concept Located = std::convertible_to<Item, V> || detail::HasPosition<Item, V> ||
    detail::DescribedWithPosition<std::remove_cvref_t<Item>, V>;

/// Finds the points near a place. It copies the points, so rebuild it once a step; queries are then safe from
/// any thread. Coordinates are unbounded, and its memory follows the number of points.
template <Vector V>
class NeighborGrid {
public:
    /// The number type: `float` or `double`.
    using T = Scalar<V>;

    /// An empty grid. Queries of about the distance `typical_radius` are the fastest, but any radius is
    /// correct. `wrap` is the box of a world that repeats.
    explicit NeighborGrid(T typical_radius, std::optional<Box<V>> wrap = {})
        : typical_radius_(typical_radius), wrap_(wrap) {
        STEER_ASSERT(typical_radius > 0 && is_finite(typical_radius), "typical_radius must be positive");
    }

    /// Replaces the points with those of a random-access range of points or entities. False, and no change,
    /// if one is not finite.
    template <class Items>
    requires Located<std::remove_cvref_t<decltype(*std::begin(std::declval<const Items&>()))>, V>
    bool rebuild(const Items& items) {
        const auto position_at = [&](std::size_t i) {
            return position_of(std::begin(items)[static_cast<std::ptrdiff_t>(i)]);
        };
        const auto count = static_cast<std::size_t>(std::size(items));
        for (std::size_t i = 0; i < count; ++i) {
            if (!is_finite(position_at(i))) return false;
        }
        cells_.build(count, position_at, static_cast<double>(typical_radius_), wrap_);
        points_.resize(count);
        for (std::size_t i = 0; i < count; ++i) points_[i] = position_at(cells_.order()[i]);
        return true;
    }

    /// The number of points.
    [[nodiscard]] std::size_t size() const { return points_.size(); }

    /// Calls `visit(neighbor)` once for each point within the distance `radius`, in no particular order.
    template <std::invocable<const Neighbor<V>&> Visit>
    void for_each_within(Exactly<V> point, T radius, const Visit& visit) const {
        if (!is_finite<V>(point) || !(radius >= 0)) return;
        // The cells and the squared distances only rule points out, so they get some slack for rounding.
        const T reach = radius * T(1.001) + detail::resolution<V>(point);
        const T squared_reach = detail::square(reach);
        const auto visit_run = [&](std::uint32_t begin, std::uint32_t end) {
            for (std::uint32_t i = begin; i < end; ++i) {
                const V offset = wrap_ ? wrapped_offset<V>(point, points_[i], *wrap_) : points_[i] - point;
                if (detail::squared(offset) > squared_reach) continue;
                const T distance = magnitude(offset);
                if (distance <= radius) visit(Neighbor<V>{cells_.order()[i], offset, distance});
            }
        };
        cells_.for_each_run(cells_.cell_of(point - reach), cells_.cell_of(point + reach), visit_run);
    }

    /// Fills `room` with the nearest points within `max_distance`, and returns the part that it filled. They
    /// come nearest first, and ties in the order of their indices.
    std::span<Neighbor<V>> nearest(Exactly<V> point, std::span<Neighbor<V>> room,
                                   T max_distance = unlimited<T>) const {
        if (room.empty()) return room;
        // Doubles the radius until the search finds enough, and as a last try looks everywhere.
        constexpr int max_tries = 12;
        T radius = detail::lesser(typical_radius_, max_distance);
        for (int tries = 1;; ++tries) {
            std::size_t found = 0;
            for_each_within(point, radius,
                            [&](const Neighbor<V>& neighbor) { insert_sorted(neighbor, room, found); });
            if (found == detail::lesser(room.size(), size()) || !(radius < max_distance))
                return room.first(found);
            radius = tries < max_tries ? detail::lesser(2 * radius, max_distance) : max_distance;
        }
    }

private:
    template <Located<V> Item>
    static V position_of(const Item& item) {
        if constexpr (detail::DescribedWithPosition<Item, V>) {
            return EntityTraits<Item>::get(item).position;
        } else if constexpr (std::convertible_to<const Item&, V>) {
            return item;
        } else {
            return item.position;
        }
    }

    // One step of an insertion sort into the first `count` entries. When the span is full, the farthest entry
    // drops out.
    static void insert_sorted(const Neighbor<V>& neighbor, std::span<Neighbor<V>> sorted,
                              std::size_t& count) {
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

    T typical_radius_;
    std::optional<Box<V>> wrap_;
    detail::CellIndex<V> cells_;
    std::vector<V> points_;  // in the order of cells_
};

}  // namespace steer
