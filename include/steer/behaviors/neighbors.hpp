#pragma once

// Where the group behaviors find the other vehicles: in a plain range, or through a neighbor grid.

#include <concepts>
#include <cstddef>
#include <iterator>
#include <optional>
#include <span>

#include <steer/agent/vehicle.hpp>
#include <steer/core/random.hpp>
#include <steer/geometry/neighbor_grid.hpp>

namespace steer {

/// Vehicles together with the grid that was built from them. It borrows both. Make one with `nearby`.
template <Vector V>
struct Nearby {
    const NeighborGrid<V>* grid;           ///< The grid, whose indices refer to `vehicles`.
    std::span<const Vehicle<V>> vehicles;  ///< The vehicles, in the order in which the grid was given them.
};

/// Pairs vehicles with their grid, so that a group behavior reads only the nearby ones. Rebuild the grid
/// whenever the vehicles have moved, and call this again if any were added or removed.
template <Vector V>
Nearby<V> nearby(const NeighborGrid<V>& grid, Given<std::span<const Vehicle<V>>> vehicles) {
    STEER_ASSERT(grid.size() == vehicles.size(), "grid must be rebuilt from vehicles");
    return {&grid, vehicles};
}

/// `nearby(grid, vehicles)`, or any range of vehicles, which is read whole. The steering vehicle may be among
/// them. It is known by its address, so pass the element itself to a behavior, not a copy.
template <class Others, class V>
concept VehiclesOf = std::same_as<Others, Nearby<V>> || requires(const Others& others) {
    { *std::begin(others) } -> std::convertible_to<const Vehicle<V>&>;
};

namespace detail {

// Calls visit(other, neighbor) for each other vehicle within the radius.
template <Vector V, VehiclesOf<V> Others, std::invocable<const Vehicle<V>&, const Neighbor<V>&> Visit>
void for_each_other(const Vehicle<V>& vehicle, const Others& others, Scalar<V> radius, const Visit& visit) {
    if constexpr (std::same_as<Others, Nearby<V>>) {
        others.grid->for_each_within(vehicle.position, radius, [&](const Neighbor<V>& neighbor) {
            // The grid may have been rebuilt from more vehicles since the two were paired.
            if (neighbor.index >= others.vehicles.size()) return;
            const Vehicle<V>& other = others.vehicles[neighbor.index];
            if (&other != &vehicle) visit(other, neighbor);
        });
    } else {
        for (std::size_t index = 0; const Vehicle<V>& other : others) {
            const V offset = other.position - vehicle.position;
            const Neighbor<V> neighbor{index++, offset, magnitude(offset)};
            if (&other != &vehicle && neighbor.distance <= radius) visit(other, neighbor);
        }
    }
}

// The vehicle's own index among the others, or one that none of them has.
template <Vector V, VehiclesOf<V> Others>
std::size_t own_index(const Vehicle<V>& vehicle, const Others& others) {
    std::size_t own = ~std::size_t{0};
    if constexpr (std::same_as<Others, Nearby<V>>) {
        others.grid->for_each_within(vehicle.position, 0, [&](const Neighbor<V>& neighbor) {
            if (neighbor.index < others.vehicles.size() && &others.vehicles[neighbor.index] == &vehicle)
                own = neighbor.index;
        });
    } else {
        for (std::size_t index = 0; const Vehicle<V>& other : others) {
            if (&other == &vehicle) own = index;
            ++index;
        }
    }
    return own;
}

// Returns a callable that gives the unit direction away from a neighbor. Two vehicles on the very same spot
// get opposite directions, chosen by their indices.
template <Vector V, VehiclesOf<V> Others>
auto away_from(const Vehicle<V>& vehicle, const Others& others) {
    return [&vehicle, &others, own = std::optional<std::size_t>()](const Neighbor<V>& neighbor) mutable {
        if (neighbor.distance > 0) return -unit(neighbor.offset);
        if (!own) own = own_index(vehicle, others);
        return parting_direction<V>(*own, neighbor.index);
    };
}

}  // namespace detail
}  // namespace steer
