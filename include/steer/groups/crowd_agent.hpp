#pragma once

// One agent of a crowd, as `Crowd` and `CrowdSolver` take it.

#include <concepts>
#include <cstdint>
#include <optional>

#include <steer/agent/detail/turn_lag.hpp>
#include <steer/agent/entity.hpp>
#include <steer/agent/steering.hpp>
#include <steer/core/layers.hpp>
#include <steer/driving/detail/ways/arcs.hpp>
#include <steer/geometry/shapes.hpp>
#include <steer/groups/detail/crowd/dimensions.hpp>
#include <steer/groups/detail/crowd/settling/state.hpp>
#include <steer/navigation/mesh_options.hpp>

namespace steer {

/// The outline of a body that is not round. Its position is the point that it turns about, such as the middle
/// of a car's rear axle.
template <Real T>
struct BodyBox {
    T front = 0;  ///< How far it reaches ahead of its position.
    T back = 0;   ///< How far it reaches behind that.
    T width = 0;  ///< From side to side. With 0, the body is round.

    /// Whether both are equal.
    bool operator==(const BodyBox&) const = default;
};

/// A body in a crowd, and how it treats the others. In 3D it is a ball, and has no elevation, box or turning
/// radius.
template <Vector V>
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
    /// Whether it can move in any direction. If not, it moves only the way it faces, and turns at its
    /// `max_turn_rate`. One with a turning radius or a box never sidesteps.
    bool sidesteps = true;
    /// The radius of the tightest circle that its position can go around. With 0, it can turn on the spot.
    Scalar<V> turn_radius = 0;
    /// The top speed backward of one that does not sidestep. By default it is half of `max_speed` with a
    /// turning radius or a box, and otherwise 0, so that it turns around instead.
    std::optional<Scalar<V>> max_reverse_speed{};
    /// Its outline, in place of the vehicle's circle. A `Crowd` then sets the radius by itself.
    BodyBox<Scalar<V>> box{};
    /// The share of its radius by which others may overlap it, from 0 to 1. With any, it dodges nobody, but
    /// pushes and is pushed by mass, so a pack flows like a liquid. Walls stay hard. A box, a turning
    /// radius, a main engine or a least speed makes it hard.
    Scalar<V> softness = 0;
};

/// An agent's box as it stands now, to draw it or to test it against shapes. It has no size for a round
/// agent.
template <Vector2 V>
STEER_PER_ISA OrientedBox<V> body(const CrowdAgent<V>& agent) {
    const auto [front, back, width] = agent.box;
    const V facing = unit(agent.vehicle.facing, axis<V>(0));
    return {agent.vehicle.position + facing * ((front - back) / 2), V((front + back) / 2, width / 2), facing};
}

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

template <Vector V>
Scalar<V> height_of(const CrowdAgent<V>& agent) {
    return height_or_usual(agent.height, agent.box.width > 0 ? agent.box.width / 2 : agent.vehicle.radius);
}

template <Vector V>
Scalar<V> corner_distance(const CrowdAgent<V>& agent) {
    return magnitude(Flat<V>(greater(agent.box.front, agent.box.back), agent.box.width / 2));
}

// A box that turns on the spot within the agent's circle counts as that circle; see crowd/rigs/compact.hpp.
template <Vector V>
bool has_box(const CrowdAgent<V>& agent) {
    return Vector2<V> && agent.box.width > 0 &&
           (agent.turn_radius > 0 || corner_distance(agent) > agent.vehicle.radius);
}

// See crowd/rigs/rig_of.hpp.
template <Vector V>
bool has_rig(const CrowdAgent<V>& agent) {
    return Vector2<V> && (has_box(agent) || agent.turn_radius > 0);
}

template <Vector V>
bool is_soft(const CrowdAgent<V>& agent) {
    return agent.softness > 0 && agent.box.width == 0 && agent.turn_radius == 0 &&
           !is_ship_or_plane(agent.vehicle);
}

// Whether a step works out its facing together with its velocity.
template <Vector V>
bool keeps_to_facing(const CrowdAgent<V>& agent) {
    return !agent.sidesteps || agent.box.width > 0 || agent.turn_radius > 0 ||
           is_ship_or_plane(agent.vehicle);
}

// The farthest that any part of it is from its position.
template <Vector V>
Scalar<V> outer_radius(const CrowdAgent<V>& agent) {
    return has_box(agent) ? corner_distance(agent) : agent.vehicle.radius;
}

template <Vector V>
struct AgentMemory {
    Settling<V> settling{};
    SolverState<V> solver{};
    // For a rig in a `CrowdSolver`: what is left of its arc, and its speed along that.
    Arc<Scalar<V>> arc{};
    Scalar<V> arc_speed = 0;
};

}  // namespace detail::inline STEER_ISA

/// What `CrowdSolver` remembers of one agent between steps. Start it as `{}` and keep it with the agent.
template <Vector V>
struct CrowdMemory : detail::AgentMemory<V> {};

}  // namespace steer
