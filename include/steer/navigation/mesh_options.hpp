#pragma once

// Areas, links and agents, as a `NavMesh` and its searches take them.

#include <array>
#include <cstddef>
#include <optional>

#include <steer/navigation/detail/mesh/costs.hpp>
#include <steer/navigation/place.hpp>

namespace steer {

namespace detail {
struct AreaTag;
}  // namespace detail

/// Names a shape that `NavMesh::add_area` took. Once it is removed, the handle is stale and is refused.
using AreaHandle = detail::Handle<detail::AreaTag>;

/// What each area costs one kind of agent, on top of the mesh's own costs. By default all are open and
/// cost 1.
struct AreaFilter {
    /// The number of areas, which are numbered from 0. Ground is in area 0 unless it is put in another.
    static constexpr std::size_t max_areas = detail::mesh::area_count;

    /// For each area, a positive factor on its cost, or `unlimited<float>` to keep the agent's center out of
    /// it. A cost under 1 slows the agent's searches.
    std::array<float, max_areas> costs = detail::mesh::unit_costs;

    /// Whether all costs are equal.
    bool operator==(const AreaFilter&) const = default;
};

/// Options for `NavMesh::add_link`.
template <Real T>
struct LinkOptions {
    /// The distance that an agent would rather walk than take the link. By default it is the link's length.
    /// Less than that makes it a shortcut, which slows searches.
    std::optional<T> cost{};
    /// Whether it leads only from its first place to its second, as a drop does.
    bool one_way = false;
    /// The area whose cost applies to it, so that a filter can close it to some agents.
    std::size_t area = 0;
};

/// Options of a `MeshSearch`, which describe the body that a query is for.
template <Real T>
struct MeshSearchOptions {
    /// The distance that its center keeps from walls. It passes gaps that are 2% wider than itself.
    T radius = 0;
    /// What each area costs it.
    AreaFilter filter{};
};

}  // namespace steer
