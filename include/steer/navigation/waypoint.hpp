#pragma once

// The points of a planned route.

#include <optional>

#include <steer/navigation/place.hpp>

namespace steer {
namespace detail::inline STEER_ISA {

// The narrowest way past a corner of a route, from the corner to the wall across.
template <Vector V>
struct Portal {
    V corner{0};
    V across{0};  // the offset to the other end, or zero if no wall bounds it
};

}  // namespace detail::inline STEER_ISA

/// One point of a route.
template <Vector V>
struct Waypoint {
    /// Where it is.
    Place<V> place{};
    /// If this is not empty, the way on to the next waypoint is that link, and is not walked.
    LinkHandle link{};
    /// Whether the route must pass close by, even if a later point is in sight, as at the corner of a costly
    /// area.
    bool pinned = false;
    /// What a crowd needs to know of a corner. Leave it alone.
    std::optional<detail::Portal<V>> portal{};
};

}  // namespace steer
