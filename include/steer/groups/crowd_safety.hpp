#pragma once

// A view of the hard limits that keep a crowd's agents apart. detail/crowd/solver/safety.hpp works them out.

#include <vector>

#include <steer/agent/motion.hpp>
#include <steer/groups/crowd_agent.hpp>
#include <steer/groups/half_planes.hpp>

namespace steer {

/// The limits on one agent's velocity in the last step, for debugging. `draw_limits` shows them.
template <Vector V>
struct CrowdLimits {
    /// The gap, as a distance between surfaces, within which the agent heeded others.
    Scalar<V> sight = 0;
    /// For each neighbor and wall, the velocities that were safe at full speed.
    std::vector<HalfPlane<V>> planes{};
};

}  // namespace steer
