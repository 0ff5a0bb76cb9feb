#pragma once

// Agents, their neighbors and their walls as SIMD values. Each lane holds one agent.

#include <array>

#include <steer/core/detail/vector_lanes.hpp>
#include <steer/groups/detail/crowd/solver/solver_agent.hpp>

namespace steer::detail::inline STEER_ISA {
STEER_BEGIN_LANE_CODE

template <Vector V, Lanes L>
using AgentPerLane = std::array<const SolverAgent<V>*, L::width>;

// Four numbers of each lane's agent, from a field on.
template <Lanes L, Vector V, class Field, class Part>
std::array<L, 4> columns_from(const AgentPerLane<V, L>& agents, Field Part::*field) {
    std::array<const void*, L::width> rows{};
    STEER_UNROLL
    for (std::size_t lane = 0; lane < rows.size(); ++lane) rows[lane] = &(agents[lane]->*field);
    return L::columns(rows);
}

// A part that has a vector and then two numbers.
template <Vector V, Lanes L>
struct PartLanes {
    VectorLanes<V, L> vector;
    L first;
    L second;

    template <class Part>
    static PartLanes of(const AgentPerLane<V, L>& agents, V Part::*vector, Scalar<V> Part::*first) {
        const auto columns = columns_from<L, V>(agents, vector);
        if constexpr (Vector2<V>) return {{columns[0], columns[1]}, columns[2], columns[3]};
        const auto numbers = columns_from<L, V>(agents, first);
        return {{columns[0], columns[1], columns[2]}, numbers[0], numbers[1]};
    }
};

// A quarter turn to the right. In space that is as seen along the pole, and fades out toward it.
template <Vector V, Lanes L>
VectorLanes<V, L> to_right(const VectorLanes<V, L>& v) {
    if constexpr (Vector2<V>) {
        return {v.y, -v.x};
    } else {
        return cross(v, VectorLanes<V, L>::all(pole<V>()));
    }
}

// How far one vector points to the left of another.
template <Vector V, Lanes L>
L leftward(const VectorLanes<V, L>& ahead, const VectorLanes<V, L>& v) {
    if constexpr (Vector2<V>) return wedge(ahead, v);
    return -dot(to_right(ahead), v);
}

// What others see of an agent. SolverAgent explains the fields.
template <Vector V, Lanes L>
struct BodyLanes {
    VectorLanes<V, L> position;
    VectorLanes<V, L> velocity;
    VectorLanes<V, L> intent;
    L radius;
    L braking_time;

    static BodyLanes of(const AgentPerLane<V, L>& agents) {
        const auto motion = columns_from<L, V>(agents, &MotionPart<V>::position);
        const auto body = PartLanes<V, L>::of(agents, &BodyPart<V>::intent, &BodyPart<V>::radius);
        if constexpr (Vector2<V>)
            return {{motion[0], motion[1]}, {motion[2], motion[3]}, body.vector, body.first, body.second};
        const auto velocity = columns_from<L, V>(agents, &MotionPart<V>::velocity);
        return {{motion[0], motion[1], motion[2]},
                {velocity[0], velocity[1], velocity[2]},
                body.vector,
                body.first,
                body.second};
    }
};

// The agent whose velocity is being chosen.
template <Vector V, Lanes L>
struct SelfLanes : BodyLanes<V, L> {
    L dt;
    VectorLanes<V, L> preferred;
    VectorLanes<V, L> yielding;
    L distance_left, is_braking, max_speed, acceleration, response_time, jitter, veer, blockage;

    VectorLanes<V, L> heading;  // the unit direction of the preferred velocity
    L speed_share;              // the preferred speed, as a share of the top speed
    L radius_time;
    L reaction_time;
    L extra_padding{};   // the gap that a ship or a plane likes to keep, since it dodges late
    L flip_time{};       // for which a ship may coast before it brakes
    L full_horizon;      // the time horizon at full speed and far from the stop
    L per_horizon;       // 1 / the time horizon that applies now
    L most_per_horizon;  // 1 / the shortest time horizon

    SelfLanes(const AgentPerLane<V, L>& agents, L step)
        : BodyLanes<V, L>(BodyLanes<V, L>::of(agents)), dt(step) {
        const auto wish = PartLanes<V, L>::of(agents, &WishPart<V>::preferred, &WishPart<V>::distance_left);
        const auto limits = columns_from<L, V>(agents, &LimitsPart<V>::max_speed);
        const auto state = PartLanes<V, L>::of(agents, &StatePart<V>::yielding, &StatePart<V>::veer);
        distance_left = wish.first;
        is_braking = wish.second;
        max_speed = limits[0];
        acceleration = limits[1];
        response_time = limits[2];
        jitter = limits[3];
        yielding = state.vector;
        veer = state.first;
        blockage = state.second;

        preferred = limited(wish.vector, max_speed);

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

    // From 0 at the stop to 1.
    [[nodiscard]] L farness() const {
        return at_most(distance_left / at_least(this->radius * tuning::far_to_go, tiny), 1.0F);
    }

    // The agent looks ahead until it would meet one who comes from the edge of its sight, or while it has far
    // to go one who stands there. But it looks no farther than its stop, and at rest hardly at all.
    void set_horizon(L sight) {
        const L meeting_time = sight * (farness() + 1.0F) / (max_speed + max_speed);
        const L horizon =
            lesser(greater(full_horizon, meeting_time) * speed_share, distance_left / max_speed);
        per_horizon = lesser(1.0F / at_least(horizon, tiny), most_per_horizon);
    }

    // The share of a difference to close in this step, for it to fade with this time constant.
    [[nodiscard]] L easing(L time) const { return dt / greater(time, dt); }

    // One step at a speed, and the stop after it, cover no more than the speed times this.
    [[nodiscard]] L time_to_stop(L speed) const { return stopping_time(speed, acceleration, dt) + flip_time; }

    [[nodiscard]] L rest_speed() const { return max_speed * tuning::rest_speed; }
};

// One neighbor of each lane's agent, as seen from that agent.
template <Vector V, Lanes L>
struct NeighborLanes {
    using Mask = typename L::Mask;

    Mask present;         // unset in the lanes that have run out of neighbors
    Mask non_reciprocal;  // set where the neighbor will not dodge the agent
    VectorLanes<V, L> velocity;
    VectorLanes<V, L> intent;
    L braking_time;
    VectorLanes<V, L> offset;  // from the agent to the neighbor
    VectorLanes<V, L> toward;  // the same, as a unit direction
    L distance;                // between the centers
    L radii;                   // the sum of the two
    L nearness;                // from 1 at a touch to 0 at the edge of sight

    // Works in place and field by field, because a copy would go through memory twice.
    void set_body(const SelfLanes<V, L>& self, const BodyLanes<V, L>& other) {
        const auto assign = [](VectorLanes<V, L>& to, const VectorLanes<V, L>& from) {
            to.x = from.x;
            to.y = from.y;
            if constexpr (Vector3<V>) to.z = from.z;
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
template <Vector V, Lanes L>
VectorLanes<V, L> shared_heading(const SelfLanes<V, L>& self, const NeighborLanes<V, L>& other) {
    const VectorLanes<V, L> sum = self.intent + other.intent;
    return sum * (1.0F / magnitude(sum));
}

// One wall of each lane's agent. Where none is present, the direction and the gap are zero.
template <Vector V, Lanes L>
struct WallLanes {
    typename L::Mask present;
    VectorLanes<V, L> toward;
    L gap;
    L closing;
};

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
