#pragma once

// One agent of a crowd, as `Crowd` and `CrowdSolver` take it.

#include <concepts>
#include <cstdint>

#include <steer/agent/entity.hpp>
#include <steer/agent/steering.hpp>
#include <steer/core/layers.hpp>
#include <steer/groups/detail/crowd/settling/state.hpp>

namespace steer {

/// A round body in a crowd, and how it treats the others.
template <Vector2 V>
struct CrowdAgent {
    /// Its position, velocity, radius and limits.
    Vehicle<V> vehicle{};
    /// At close quarters, an agent yields to one with a higher priority. Among equals, travelers go before
    /// those at rest, then a much larger body, and then the one that is nearest to its goal.
    std::int16_t priority = 0;
    /// A bit for each layer that the agent is on.
    std::uint32_t layers = 1;
    /// The layers whose agents it keeps clear of. If only one of a pair keeps clear, that one does all the
    /// dodging, and they can touch.
    std::uint32_t mask = all_layers;
    /// A scripted agent does just as it wishes, even through agents and walls. The others dodge it as well as
    /// their force allows. Use it for the player.
    bool scripted = false;
    /// Where its feet are along the up axis. On a mesh with floors, a `Crowd` keeps this on the surface,
    /// unless the agent is scripted.
    Scalar<V> elevation = 0;
    /// The distance from its feet to its top. It ignores agents that are wholly above or below it, so this
    /// must be less than the distance between floors. The default of 0 stands for four times its radius,
    /// which `Crowd::add` fills in.
    Scalar<V> height = 0;
    /// The layers of the obstacles that it keeps off and routes around; see `Obstacles::set_layers`. It walks
    /// through the others. Each different mask in a `Crowd` costs a mesh of its own.
    std::uint32_t obstacle_mask = all_layers;
    /// The time by which it stays behind the one ahead, or 0 to follow as closely as it can. People keep
    /// about 1 s, and so slow down as a crowd gets denser.
    Scalar<V> time_gap = 0;
};

/// A crowd's agent, or a type that derives from one, is an entity. So `crowd.agents()` can be the neighbors
/// of a behavior.
template <class Agent>
requires std::derived_from<Agent, CrowdAgent<decltype(Agent::vehicle.position)>>
struct EntityTraits<Agent> {
    /// The agent's body.
    static const auto& get(const Agent& agent) { return agent.vehicle; }
    /// Replaces the agent's body.
    static void set(Agent& agent, const decltype(Agent::vehicle)& moved) { agent.vehicle = moved; }
};

namespace detail::inline STEER_ISA {

template <Vector2 V>
Scalar<V> height_of(const CrowdAgent<V>& agent) {
    constexpr Scalar<V> radii = 4;  // a person's build
    return agent.height > 0 ? agent.height : radii * agent.vehicle.radius;
}

template <Vector2 V>
struct AgentMemory {
    Settling<V> settling{};
    SolverState<V> solver{};
};

}  // namespace detail::inline STEER_ISA

/// What `CrowdSolver` remembers of one agent between steps. Start it as `{}` and keep it with the agent.
template <Vector2 V>
struct CrowdMemory : detail::AgentMemory<V> {};

}  // namespace steer
