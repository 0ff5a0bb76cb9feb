#pragma once

// Why a vehicle has not arrived yet.

#include <cstdint>
#include <span>

#include <steer/navigation/place.hpp>

namespace steer {

/// What keeps a vehicle from getting on. If several apply, it is the one with the lowest value.
enum class Delay : std::uint8_t {
    none,               ///< It is on its way, has arrived, or has no order.
    at_link,            ///< It stands at a link. Take it across, and then call `finish_link`.
    paused,             ///< Its crowd has been told to pause it, or to have it hold its position.
    unreachable,        ///< No route leads to its goal.
    waiting_for_route,  ///< A crowd has yet to search for its route. Meanwhile it follows what it knows.
    stuck,              ///< It has a route and keeps trying, but has long come no nearer.
    queuing,            ///< Others of its crowd hold it up for now.
};

/// How a vehicle's order stands, in more detail than its status.
template <Vector V>
struct OrderProgress {
    Delay delay = Delay::none;  ///< What keeps it from getting on.
    /// The points still to pass. The span lasts until the vehicle's next step or order.
    std::span<const V> ahead{};
    Scalar<V> length_left = 0;  ///< The distance by way of those points.
    LinkHandle link{};          ///< The link that it stands at, if any.
    Place<V> link_end{};        ///< Where that link leads.
};

}  // namespace steer
