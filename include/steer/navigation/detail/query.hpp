#pragma once

// What a planner is asked, and what it tells the follower beyond the waypoints.

#include <optional>
#include <utility>
#include <vector>

#include <steer/core/box.hpp>
#include <steer/navigation/place.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
struct Query {
    Place<V> start{};
    Place<V> goal{};
    Scalar<V> radius = 0;
    Scalar<V> room = 0;  // that a route in a volume keeps beside the body, if any such route gets there

    [[nodiscard]] bool is_valid() const {
        return is_finite(goal.point - start.point) && is_finite(goal.elevation - start.elevation) &&
               is_finite(radius + room) && radius >= 0 && room >= 0;
    }
};

// The narrowest way past a corner of a route, from the corner to the wall across.
template <Vector V>
struct Portal {
    V corner{0};
    V across{0};  // the offset to the other end, or zero if no wall bounds it
};

// A cost, as a distance, for taking a link or for crossing the line between two walls.
template <Vector V>
struct Toll {
    V from;
    V to;
    Scalar<V> cost;
    Scalar<V> reach = 0;  // if it has any, the cost is for coming that near to `from` instead
};

template <Vector V>
struct RouteNotes {
    std::vector<std::optional<Portal<V>>> portals{};  // for the first so many waypoints
    // If the goal is unreachable, only a change in this box can open a way.
    Box<V> enclosure = everywhere<V>();
    // No part of the route costs more than its length times the first of these, plus the second.
    Scalar<V> least_rate = 1;
    Scalar<V> extra_cost = 0;

    void clear() {
        portals.clear();
        *this = {std::move(portals)};
    }
};

}  // namespace steer::detail::inline STEER_ISA
