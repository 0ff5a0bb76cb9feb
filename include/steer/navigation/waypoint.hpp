#pragma once

// The points of a planned route.

#include <steer/navigation/place.hpp>

namespace steer {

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
};

}  // namespace steer
