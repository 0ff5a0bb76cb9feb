#pragma once

// Agents, their neighbors and their walls as SIMD values. Each lane holds one agent.

#include <array>

#include <steer/core/detail/vector_lanes.hpp>
#include <steer/groups/detail/crowd/solver_agent.hpp>

namespace steer::detail {
inline namespace STEER_ISA {

template <Vector2 V>
using AgentPerLane = std::array<const SolverAgent<V>*, Lanes<Scalar<V>>::width>;

// The four numbers of one part of each lane's agent.
template <class Part, Vector2 V>
requires(sizeof(Part) == 4 * sizeof(Scalar<V>)) auto columns_of(const AgentPerLane<V>& agents) {
    std::array<const void*, Lanes<Scalar<V>>::width> rows{};
    STEER_UNROLL
    for (std::size_t lane = 0; lane < rows.size(); ++lane)
        rows[lane] = static_cast<const Part*>(agents[lane]);
    return Lanes<Scalar<V>>::columns(rows);
}

// What others see of an agent. SolverAgent explains the fields.
template <Vector2 V>
struct BodyLanes {
    using L = Lanes<Scalar<V>>;

    VectorLanes<V> position;
    VectorLanes<V> velocity;
    VectorLanes<V> intent;
    L radius;
    L braking_time;

    static BodyLanes of(const AgentPerLane<V>& agents) {
        const auto motion = columns_of<MotionPart<V>, V>(agents);
        const auto body = columns_of<BodyPart<V>, V>(agents);
        return {{motion[0], motion[1]}, {motion[2], motion[3]}, {body[0], body[1]}, body[2], body[3]};
    }
};

// The agent whose velocity is being chosen.
template <Vector2 V>
struct SelfLanes : BodyLanes<V> {
    using L = Lanes<Scalar<V>>;

    L dt;
    VectorLanes<V> preferred;
    VectorLanes<V> yielding;
    L distance_left, is_braking, max_speed, acceleration, response_time, jitter, veer, blockage;

    VectorLanes<V> heading;  // the unit direction of the preferred velocity
    L speed_share;           // the preferred speed, as a share of the top speed
    L radius_time;
    L reaction_time;
    L full_horizon;      // the time horizon at full speed and far from the stop
    L per_horizon;       // 1 / the time horizon that applies now
    L most_per_horizon;  // 1 / the shortest time horizon

    SelfLanes(const AgentPerLane<V>& agents, Scalar<V> step)
        : BodyLanes<V>(BodyLanes<V>::of(agents)), dt(L::all(step)) {
        const auto wish = columns_of<WishPart<V>, V>(agents);
        const auto limits = columns_of<LimitsPart<V>, V>(agents);
        const auto state = columns_of<StatePart<V>, V>(agents);
        distance_left = wish[2];
        is_braking = wish[3];
        max_speed = limits[0];
        acceleration = limits[1];
        response_time = limits[2];
        jitter = limits[3];
        yielding = {state[0], state[1]};
        veer = state[2];
        blockage = state[3];

        preferred = limited(VectorLanes<V>{wish[0], wish[1]}, max_speed);

        const L speed = magnitude(preferred);
        const L per_speed = 1.0F / max_speed;
        heading = preferred * (1.0F / speed);
        speed_share = speed * per_speed;
        radius_time = at_least(this->radius * per_speed, tiny);
        reaction_time = radius_time * tuning::reaction_time;
        full_horizon =
            radius_time * tuning::horizon + stopping_time(max_speed, acceleration, dt) + response_time;
        most_per_horizon = 1.0F / greater(reaction_time, dt + dt);
    }

    // The agent looks ahead until it would meet one who comes from the edge of its sight. But it looks no
    // farther than its stop, and at rest hardly at all.
    void set_horizon(L sight) {
        const L horizon = lesser(greater(full_horizon, sight / (max_speed + max_speed)) * speed_share,
                                 distance_left / max_speed);
        per_horizon = lesser(1.0F / at_least(horizon, tiny), most_per_horizon);
    }

    // The share of a difference to close in this step, for it to fade with this time constant.
    [[nodiscard]] L easing(L time) const { return dt / greater(time, dt); }

    [[nodiscard]] L rest_speed() const { return max_speed * tuning::rest_speed; }
};

// One neighbor of each lane's agent, as seen from that agent.
template <Vector2 V>
struct NeighborLanes {
    using L = Lanes<Scalar<V>>;
    using Mask = typename L::Mask;

    Mask present;         // unset in the lanes that have run out of neighbors
    Mask non_reciprocal;  // set where the neighbor will not dodge the agent
    VectorLanes<V> velocity;
    VectorLanes<V> intent;
    L braking_time;
    VectorLanes<V> offset;  // from the agent to the neighbor
    VectorLanes<V> toward;  // the same, as a unit direction
    L distance;             // between the centers
    L radii;                // the sum of the two
    L nearness;             // from 1 at a touch to 0 at the edge of sight

    // Works in place and field by field, because a copy would go through memory twice.
    void set_body(const SelfLanes<V>& self, const BodyLanes<V>& other) {
        const auto assign = [](VectorLanes<V>& to, const VectorLanes<V>& from) {
            to.x = from.x;
            to.y = from.y;
        };
        assign(velocity, other.velocity);
        assign(intent, other.intent);
        assign(offset, where(present, other.position - self.position));
        braking_time = other.braking_time;
        radii = self.radius + other.radius;
        distance = magnitude(offset);
        assign(toward, offset * (1.0F / distance));
    }

    [[nodiscard]] L gap() const { return distance - radii; }
};

// The unit direction in which an agent and its neighbor mean to go together. It is the same for both.
template <Vector2 V>
VectorLanes<V> shared_heading(const SelfLanes<V>& self, const NeighborLanes<V>& other) {
    const VectorLanes<V> sum = self.intent + other.intent;
    return sum * (1.0F / magnitude(sum));
}

// One wall of each lane's agent. Where none is present, the direction and the gap are zero.
template <Vector2 V>
struct WallLanes {
    typename Lanes<Scalar<V>>::Mask present;
    VectorLanes<V> toward;
    Lanes<Scalar<V>> gap;
    Lanes<Scalar<V>> closing;
};

}  // namespace STEER_ISA
}  // namespace steer::detail
