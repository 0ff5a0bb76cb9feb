#pragma once

// Areas, links and agents, as a `NavMesh` and its searches take them.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <steer/navigation/detail/mesh/costs.hpp>
#include <steer/navigation/place.hpp>

namespace steer {

namespace detail {
struct AreaTag;
struct ChunkTag;
}  // namespace detail

/// Names a shape that `NavMesh::add_area` took. Once it is removed, the handle is stale and is refused.
using AreaHandle = detail::Handle<detail::AreaTag>;

/// Names ground that `NavMesh::add_chunk` took. Once it is removed, the handle is stale and is refused.
using ChunkHandle = detail::Handle<detail::ChunkTag>;

/// What each area costs one kind of agent, on top of the mesh's own costs. By default all are open and
/// cost 1.
struct AreaFilter {
    /// The number of areas, which are numbered from 0. Ground is in area 0 unless it is put in another.
    static constexpr std::size_t max_areas = detail::mesh::area_count;

    /// For each area, a positive factor on its cost, or `unlimited<float>` to keep the agent out of it. A
    /// cost under 1 slows the agent's searches.
    std::array<float, max_areas> costs = detail::mesh::unit_costs;
    /// For each area, the distance that the agent would rather walk than climb one unit of height there, or
    /// `unlimited<float>` to route it only level or down. Hikers reckon with about 8.
    std::array<float, max_areas> uphill{};
    /// The same for going down.
    std::array<float, max_areas> downhill{};

    /// Whether all costs are equal.
    bool operator==(const AreaFilter&) const = default;
};

/// How a crowd's agent gets across a link.
enum class LinkMotion : std::uint8_t {
    by_game,  ///< It waits at the start until the game calls `finish_link`.
    line,     ///< The crowd carries it in a straight line, as up a ladder.
    arc,      ///< The crowd carries it in an arc, as in a jump or a drop.
};

/// What a link stands for, so that a game can pick its animation.
enum class LinkKind : std::uint8_t {
    added,  ///< The game has added it. A `Bake` finds the others.
    drop,   ///< Down from a ledge.
    jump,   ///< Across a gap.
    climb,  ///< Up onto a ledge.
};

/// Options for `NavMesh::add_link`. Only a `Crowd` reads those from `width` to `arc_height`.
template <Real T>
struct LinkOptions {
    /// The distance that an agent would rather walk than take the link. By default it is the link's length.
    /// Less than that makes it a shortcut, which slows searches.
    std::optional<T> cost{};
    /// Whether it leads only from its first place to its second, as a drop does.
    bool one_way = false;
    /// The area whose cost applies to it, so that a filter can close it to some agents.
    std::size_t area = 0;
    /// The radius of the largest body that may take it.
    T max_radius = unlimited<T>;
    /// The distance from one side of the way to the other, with its two places in the middle. As many cross
    /// abreast as fit in it, and at least one.
    T width = 0;
    /// Who moves an agent across.
    LinkMotion motion = LinkMotion::by_game;
    /// The speed at which an agent enters, crosses and leaves, up to its own `max_speed`. By default that is
    /// its top speed if the crowd carries it, and otherwise 0, so that it stops. In an arc it is the speed as
    /// seen from above.
    std::optional<T> speed{};
    /// How far the middle of an arc lies above the straight line. By default it is a quarter of the length.
    std::optional<T> arc_height{};
    /// The height of the tallest body that may take it.
    T max_height = unlimited<T>;

    /// Whether all fields are equal.
    bool operator==(const LinkOptions&) const = default;
};

/// Options of a `MeshSearch`, which describe the body that a query is for.
template <Real T>
struct MeshSearchOptions {
    /// The distance that its center keeps from walls. It passes gaps that are 2% wider than itself.
    T radius = 0;
    /// What each area costs it.
    AreaFilter filter{};
    /// The headroom that it needs on baked ground. The default of 0 stands for four times its radius.
    T height = 0;
};

namespace detail::inline STEER_ISA {

template <Real T>
T height_or_usual(T height, T radius) {
    constexpr T radii = 4;  // a person's build
    return height == 0 ? radii * radius : height;
}

}  // namespace detail::inline STEER_ISA

}  // namespace steer
