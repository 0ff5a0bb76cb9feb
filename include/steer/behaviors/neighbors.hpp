#pragma once

// Where the group behaviors find the other entities: in a range, in a flock or crowd, or through a neighbor
// grid.

#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include <steer/agent/entity.hpp>
#include <steer/core/random.hpp>
#include <steer/geometry/neighbor_grid.hpp>

namespace steer {

/// Vehicles together with the grid that was built from them. It borrows both. Make one with `nearby`.
template <Vector V>
struct Nearby {
    const NeighborGrid<V>* grid;           ///< The grid, whose indices refer to `vehicles`.
    std::span<const Vehicle<V>> vehicles;  ///< The vehicles, in the order in which the grid was given them.
};

namespace detail::inline STEER_ISA {

// `Nearby` for any other entities. `Group` is a reference, unless it was a temporary such as a span.
template <Vector V, class Group>
struct NearbyIn {
    const NeighborGrid<V>* grid;
    Group vehicles;
};

template <class Others, class V>
concept OnGrid = requires(const Others& others) {
    { others.grid } -> std::convertible_to<const NeighborGrid<V>*>;
    others.vehicles;
};

// A `Flock` or a `Crowd`.
template <class Group, class V>
concept HasVehicleAt = requires(const Group& group) {
    { group.vehicle(group.size()) } -> std::convertible_to<const Vehicle<V>&>;
};

template <class Range, class V>
concept RangeOfEntities = EntityOf<std::remove_cvref_t<decltype(*std::begin(std::declval<Range&>()))>, V>;

// A view such as std::views::filter, which cannot be read while it is const. Copying it copies no entity.
template <class Range, class V>
concept ReadByCopy =
    !RangeOfEntities<const Range, V> && RangeOfEntities<Range, V> && std::copy_constructible<Range>;

template <class Group, class V>
concept Indexed = HasVehicleAt<Group, V> ||(RangeOfEntities<const Group, V>&& requires(const Group& group) {
    std::begin(group)[0];
    std::size(group);
});

}  // namespace detail::inline STEER_ISA

/// Pairs vehicles with their grid, so that a group behavior reads only the nearby ones. Rebuild the grid
/// whenever the vehicles have moved, and call this again if any were added or removed.
template <Vector V>
Nearby<V> nearby(const NeighborGrid<V>& grid, Given<std::span<const Vehicle<V>>> vehicles) {
    STEER_ASSERT(grid.size() == vehicles.size(), "grid must be rebuilt from vehicles");
    return {&grid, vehicles};
}

/// The same for a random-access range of any entities, or for a `Flock` or a `Crowd`.
template <Vector V, class Group>
detail::NearbyIn<V, Group> nearby(const NeighborGrid<V>& grid, Group&& group) requires(
    detail::Indexed<std::remove_cvref_t<Group>, V> &&
    !std::convertible_to<Group, std::span<const Vehicle<V>>>) {
    STEER_ASSERT(grid.size() == std::size(group), "grid must be rebuilt from group");
    return {&grid, std::forward<Group>(group)};
}

/// What `nearby` returns. Or else any range of entities, a `Flock` or a `Crowd`, which are read whole.
///
/// The one who steers may be among them. It is known by its `EntityTraits::id`, or by its address. Failing
/// both, it is taken to be the first with just its position, velocity and radius.
template <class Others, class V>
concept VehiclesOf = detail::OnGrid<Others, V> || detail::HasVehicleAt<Others, V> ||
    detail::RangeOfEntities<const Others, V> || detail::ReadByCopy<Others, V>;

namespace detail::inline STEER_ISA {

template <Vector V, Indexed<V> Group>
decltype(auto) entity_at(const Group& group, std::size_t index) {
    if constexpr (HasVehicleAt<Group, V>) {
        return group.vehicle(index);
    } else {
        return std::begin(group)[static_cast<std::ptrdiff_t>(index)];
    }
}

// Calls visit(entity, vehicle, neighbor) for all within the radius of a point.
template <Vector V, VehiclesOf<V> Others, class Visit>
void for_each_within(const Others& others, V point, Scalar<V> radius, const Visit& visit) {
    const auto visit_if_near = [&](const auto& entity, std::size_t index) {
        const Vehicle<V>& vehicle = as_vehicle(entity);
        const Neighbor<V> neighbor{index, vehicle.position - point, magnitude(vehicle.position - point)};
        if (neighbor.distance <= radius) visit(entity, vehicle, neighbor);
    };
    if constexpr (OnGrid<Others, V>) {
        others.grid->for_each_within(point, radius, [&](const Neighbor<V>& neighbor) {
            // The grid may have been rebuilt from more vehicles since the two were paired.
            if (neighbor.index >= std::size(others.vehicles)) return;
            const auto& entity = entity_at<V>(others.vehicles, neighbor.index);
            visit(entity, as_vehicle(entity), neighbor);
        });
    } else if constexpr (HasVehicleAt<Others, V>) {
        for (std::size_t i = 0; i < others.size(); ++i) visit_if_near(others.vehicle(i), i);
    } else {
        std::conditional_t<ReadByCopy<Others, V>, Others, const Others&> range = others;
        for (std::size_t index = 0; const auto& entity : range) visit_if_near(entity, index++);
    }
}

// Whether two entities both have ids, which then settle whether they are one.
template <class A, class B, class Id = decltype(identity_of(std::declval<A>()))>
concept SharesIds =
    !std::same_as<Id, const void*> && std::same_as<Id, decltype(identity_of(std::declval<B>()))>;

template <Vector V, EntityOf<V> A, EntityOf<V> B>
bool is_same_entity(const A& a, const Vehicle<V>& of_a, const B& b, const Vehicle<V>& of_b) {
    if constexpr (std::same_as<decltype(identity_of(a)), decltype(identity_of(b))>) {
        if (identity_of(a) == identity_of(b)) return true;
    }
    return &of_a == &of_b;
}

// The others as one entity sees them: without itself.
template <Vector V, EntityOf<V> E, VehiclesOf<V> Others>
class Company {
public:
    Company(const E& entity, const Vehicle<V>& vehicle, const Others& others)
        : entity_(entity), vehicle_(vehicle), others_(others) {}

    [[nodiscard]] const Vehicle<V>& vehicle() const { return vehicle_; }

    // Calls visit(other, neighbor) for each other vehicle within the radius.
    template <std::invocable<const Vehicle<V>&, const Neighbor<V>&> Visit>
    void for_each(Scalar<V> radius, const Visit& visit) {
        const auto visit_other = [&](const auto& entity, const Vehicle<V>& other,
                                     const Neighbor<V>& neighbor) {
            const bool is_self = is_same_entity(entity_, vehicle_, entity, other) ||
                                 (neighbor.distance == 0 && neighbor.index == own_index());
            if (!is_self) visit(other, neighbor);
        };
        detail::for_each_within(others_, vehicle_.position, radius, visit_other);
    }

    // The entity's own index among the others, or one that none of them has.
    std::size_t own_index() {
        if (own_index_ == unknown) own_index_ = find_own_index();
        return own_index_;
    }

    // The unit direction away from a neighbor. Two on the very same spot get opposite directions, chosen by
    // their indices.
    V away_from(const Neighbor<V>& neighbor) {
        return neighbor.distance > 0 ? -unit(neighbor.offset)
                                     : parting_direction<V>(own_index(), neighbor.index);
    }

private:
    static constexpr std::size_t absent = ~std::size_t{0};
    static constexpr std::size_t unknown = absent - 1;

    [[nodiscard]] STEER_RARE std::size_t find_own_index() const {
        std::size_t own = absent;
        std::size_t first_twin = absent;
        const auto compare = [&]<class Other>(const Other& entity, const Vehicle<V>& other,
                                              const Neighbor<V>& neighbor) {
            if (is_same_entity(entity_, vehicle_, entity, other)) own = neighbor.index;
            if (!SharesIds<E, Other> && other.velocity == vehicle_.velocity &&
                other.radius == vehicle_.radius)
                first_twin = lesser(first_twin, neighbor.index);
        };
        detail::for_each_within(others_, vehicle_.position, 0, compare);
        return own != absent ? own : first_twin;
    }

    const E& entity_;
    const Vehicle<V>& vehicle_;
    const Others& others_;
    std::size_t own_index_ = unknown;
};

}  // namespace detail::inline STEER_ISA
}  // namespace steer
