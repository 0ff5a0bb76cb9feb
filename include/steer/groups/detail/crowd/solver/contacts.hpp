#pragma once

// The push between two bodies of which one or both are soft. Each is a hard core in a cushion. A cushion that
// is pressed asks the two to part at a speed, ever more firmly with depth. An agent meets all such demands at
// once by least squares, which is stable for any stiffness and needs only one pass.

#include <steer/core/detail/symmetric_lanes.hpp>
#include <steer/core/detail/vector_lanes.hpp>
#include <steer/groups/detail/crowd/solver/solver_agent.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
struct Cushion {
    using T = Scalar<V>;

    V position{0};
    V velocity{0};
    T core = 0;   // the radius that nothing should get into
    T outer = 0;  // that within which it pushes
    T mass = 1;
    T speed = 0;  // the scale of its pushes
};

// A cushion is as deep as the agent is soft, and deeper where a step or two would go right through that.
template <Vector V>
Cushion<V> cushion_of(const CrowdAgent<V>& body, const SolverAgent<V>& agent, Scalar<V> dt) {
    using T = Scalar<V>;
    const T time = T(tuning::cushion_steps) * dt;
    const T pace = std::sqrt(greater(squared(agent.velocity), squared(agent.preferred)));
    const T top_speed = agent.steers ? body.vehicle.max_speed : pace;
    const T give = agent.radius * body.softness;
    const T depth = greater(give, lesser(pace, top_speed) * time);
    return {agent.position,      agent.velocity,
            agent.radius - give, agent.radius - give + depth,
            body.vehicle.mass,   lesser(top_speed, depth / time)};
}

STEER_BEGIN_LANE_CODE

template <Vector V, Lanes L>
struct CushionLanes {
    VectorLanes<V, L> position;
    VectorLanes<V, L> velocity;
    L core;
    L outer;
    L mass;
    L speed;

    static CushionLanes all(const Cushion<V>& one) {
        return {VectorLanes<V, L>::all(one.position),
                VectorLanes<V, L>::all(one.velocity),
                L::all(one.core),
                L::all(one.outer),
                L::all(one.mass),
                L::all(one.speed)};
    }
};

// The sums of one agent's contacts, for each second.
template <Vector V, Lanes L>
struct Pressure {
    VectorLanes<V, L> push{};
    SymmetricLanes<V, L> hold{};  // how firmly the contacts hold its velocity

    // `heading` is the agent's preferred velocity over its top speed, and `apart` the offset from the other.
    void add(const CushionLanes<V, L>& self, const VectorLanes<V, L>& heading,
             const CushionLanes<V, L>& other, const VectorLanes<V, L>& apart, typename L::Mask touches) {
        constexpr float deepest = 1.25F;
        constexpr float least_width = 1e-12F;
        const L distance = magnitude(apart);
        const VectorLanes<V, L> away = apart * (1.0F / distance);
        const L outer = self.outer + other.outer;
        const L per_width = 1.0F / at_least(outer - self.core - other.core, least_width);
        const L depth = where(touches, at_most(positive(outer - distance) * per_width, deepest));
        const L speed = greater(self.speed, other.speed);
        const L squared_depth = depth * depth;
        const L fourth_power = squared_depth * squared_depth;
        const L barrier = fourth_power * fourth_power;

        // The lighter gives way, until their cores meet.
        const L share = greater(other.mass / (self.mass + other.mass), at_most(barrier * barrier, 1.0F));
        // It minds those in its way more than those behind it, so pressure does not add up through a pack.
        const L regard = positive(-dot(heading, away)) * tuning::regard_ahead + 1.0F;
        const L firmness = speed * per_width * squared_depth * tuning::firmness *
                           (barrier * tuning::core_firmness + 1.0F) * share * regard;
        const L shortfall =
            positive(speed * depth * tuning::parting_speed - dot(self.velocity - other.velocity, away));
        const VectorLanes<V, L> held = away * firmness;
        push = push + held * shortfall;
        hold.add(held, away);
    }

    // The change of velocity in a step, with the change that the agent makes by itself. It counts on the
    // others for half of each correction.
    [[nodiscard]] VectorLanes<V, L> change(const VectorLanes<V, L>& own, L dt) const {
        const SymmetricLanes<V, L> system = hold.plus_identity(dt + dt);
        const L least = system.trace() - static_cast<float>(dimensions<V> - 1);  // for rounding
        return system.adjugate_times(own + push * dt) * (1.0F / greater(system.determinant(), least));
    }
};

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
