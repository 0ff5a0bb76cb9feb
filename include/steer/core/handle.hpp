#pragma once

// Handles, which name an item in a container for as long as it is there, even while its index changes.

#include <cstdint>

#include <steer/core/detail/handle_table.hpp>

namespace steer {
namespace detail {

// The tag makes each kind of handle its own type, so that an obstacle's cannot be passed for an agent's.
template <class Tag>
struct Handle {
    std::uint32_t slot = 0;        ///< The container's slot for the item. It is not the item's index.
    std::uint32_t generation = 0;  ///< How many items have used the slot. It is 0 in an empty handle.

    /// False for an empty handle, as a failed `add` returns. A stale handle still tests true.
    explicit operator bool() const { return generation != 0; }
    /// Whether two handles from one container name the same item.
    bool operator==(const Handle&) const = default;
};

struct ObstacleTag;
struct BoidTag;
struct AgentTag;

}  // namespace detail

/// Names a shape in an `Obstacles` set. Once the shape is removed, the handle is stale and is refused.
using ObstacleHandle = detail::Handle<detail::ObstacleTag>;
/// Names a boid in a `Flock`. Once the boid is removed, the handle is stale and is refused.
using BoidHandle = detail::Handle<detail::BoidTag>;
/// Names an agent in a `Crowd`. Once the agent is removed, the handle is stale and is refused.
using AgentHandle = detail::Handle<detail::AgentTag>;

}  // namespace steer
