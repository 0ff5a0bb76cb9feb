#pragma once

// The points of a planned route.

#include <optional>

#include <steer/navigation/place.hpp>

namespace steer {

/// A line across the open ground that a route passes through.
template <Vector V>
struct Portal {
    V corner{0};  ///< The end that the route bends around.
    V across{0};  ///< The offset to the other end, or zero if no wall bounds it.
};

/// One point of a route.
template <Vector V>
struct Waypoint {
    /// Where it is.
    Place<V> place{};
    /// If this is not empty, the way on to the next waypoint is that link, and is not walked.
    LinkHandle link{};
    /// Whether the route must pass close by, even if a later point is in sight, as at the corner of a costly
    /// area.
    bool is_pinned = false;
    /// At a corner, the narrowest way past it, from the corner to the wall across. If there is no such wall,
    /// it is only the corner. Only routes that are planned on a mesh for `navigate` or a crowd have it.
    std::optional<Portal<V>> portal{};
};

}  // namespace steer
