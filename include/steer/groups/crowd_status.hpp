#pragma once

// What a `Crowd` tells a game of its agents' orders, and the options of those.

#include <steer/core/handle.hpp>

namespace steer {

/// Options of a `Crowd`'s orders to approach something.
struct ApproachOptions {
    /// Whether the target is in range only while no wall, ledge or floor is between the two. Turn it off for
    /// artillery, and for shots across a chasm.
    bool needs_sight = true;
};

/// How an agent of a `Crowd` is getting on toward its goal.
enum class CrowdStatus {
    /// At rest on its goal, or as near as others with the same goal allow. Also an agent with no goal.
    arrived,
    /// On its way, or on its way back after yielding to another. Also one that is paused or waits for room.
    moving,
    /// No route leads to the goal, or the agent has long come no nearer. It keeps trying.
    blocked,
};

/// What has happened to an agent. Each is reported in the step in which it begins to hold, and again only
/// after it has ceased to.
enum class CrowdEventKind {
    lost_target,   ///< The agent or obstacle that it was approaching has been removed.
    reached_link,  ///< It stands at a link, and waits for `finish_link`.
    in_range,      ///< It is within range of what it is approaching. Either may still be moving.
    blocked,       ///< Its status has become `blocked`.
    arrived,       ///< It has a goal or a target, and its status has become `arrived`.
};

/// One item of `Crowd::events`.
struct CrowdEvent {
    AgentHandle agent{};    ///< Whom it has happened to.
    CrowdEventKind kind{};  ///< What has happened.

    /// Whether both are equal.
    bool operator==(const CrowdEvent&) const = default;
};

}  // namespace steer
