#pragma once

// Applies right of way to a batch. The rules in right_of_way.hpp are scalar, and in any one step few agents
// need them, so a test in lanes first picks those that may.

#include <array>

#include <steer/groups/detail/crowd/batch.hpp>
#include <steer/groups/detail/crowd/right_of_way.hpp>

namespace steer::detail {
inline namespace STEER_ISA {

// The outcome for each lane. RightOfWay explains the other fields.
template <Vector2 V>
struct Negotiation {
    static constexpr std::size_t width = Lanes<Scalar<V>>::width;

    VectorPerLane<V> preferred;
    VectorPerLane<V> requested{};  // the part of the preferred velocity that others are asked to yield to
    VectorPerLane<V> yielding{};
    std::array<Precedence<V>, width> precedences{};
    std::array<Rim<V>, width> rims{};
    std::array<bool, width> goes_first{};
};

// The gap within which agents yield to each other. It widens for a blocked agent, because soft avoidance may
// hold that agent just outside it. It also covers a step.
template <Vector2 V>
Lanes<Scalar<V>> yield_gap(const SelfLanes<V>& self) {
    return self.radius * (self.blockage + 1.0F) * tuning::yield_gap + self.max_speed * self.dt;
}

// A bit for each SIMD lane whose agent is in a wall, is about to touch a neighbor, or is blocked and near
// one.
template <Vector2 V, class L = Lanes<Scalar<V>>>
unsigned lanes_at_close_quarters(const Batch<V>& batch, const SelfLanes<V>& self,
                                 const VectorLanes<V>& preferred) {
    using T = Scalar<V>;
    const auto is_blocked = L::all(T(tuning::blocked)) < self.blockage;
    const L standing_gap = choose(is_blocked, yield_gap(self), self.radius * tuning::yield_margin);
    const L time = greater(self.reaction_time, self.dt);
    unsigned lanes = 0;
    for (const NeighborLanes<V>& other : batch.neighbors()) {
        const L closing = greater(dot(preferred - other.intent, other.toward),
                                  dot(preferred - other.velocity, other.toward));
        lanes |= L::bits(L::both(other.present, other.gap() < standing_gap + positive(closing) * time));
    }
    for (const WallLanes<V>& wall : batch.walls()) lanes |= L::bits(wall.gap < L::all(0));
    return lanes;
}

template <Vector2 V>
STEER_RARE void negotiate_lane(const Batch<V>& batch, std::size_t lane, Scalar<V> gap,
                               Negotiation<V>& outcome) {
    const Snapshot<V>& snapshot = batch.snapshot();
    RightOfWay<V> rules(batch.agent(lane), outcome.preferred.get(lane), snapshot.dt);
    for (const std::uint32_t at : batch.neighborhood(lane).neighbors())
        rules.meet(snapshot.agents[at], gap, batch.index(lane), snapshot.cells.order()[at]);
    for (const NearWall<V>& wall : batch.neighborhood(lane).walls()) rules.meet(wall);
    outcome.preferred.set(lane, rules.preferred());
    outcome.yielding.set(lane, rules.yielding());
    outcome.precedences[lane] = rules.precedence();

    outcome.rims[lane] = rules.rim();
    outcome.goes_first[lane] = rules.goes_first();
    outcome.requested.set(lane, rules.requested(outcome.requested.get(lane)));
}

template <Vector2 V, class L = Lanes<Scalar<V>>>
Negotiation<V> negotiate(const Batch<V>& batch, const SelfLanes<V>& self, const VectorLanes<V>& preferred) {
    using T = Scalar<V>;
    Negotiation<V> outcome{VectorPerLane<V>(preferred)};
    PerLane<T> ignored{};
    for (std::size_t lane = 0; lane < L::width; ++lane) {
        const SolverAgent<V>& agent = batch.agent(lane);
        outcome.precedences[lane] = own_precedence(agent);
        ignored[lane] = agent.arrival.has_been_there ? T(tuning::yield_gap) * agent.radius : 0;
    }
    // An agent asks for no room past its stop, nor for the last stretch of a return to its destination.
    const L distance_requested = positive(self.distance_left - L::load(ignored.data()));
    outcome.requested.store(limited(preferred, distance_requested / greater(self.radius_time, self.dt)));

    const PerLane<T> gaps = per_lane(yield_gap(self));
    batch.for_each_steering_lane(lanes_at_close_quarters(batch, self, preferred),
                                 [&](std::size_t lane) { negotiate_lane(batch, lane, gaps[lane], outcome); });
    return outcome;
}

}  // namespace STEER_ISA
}  // namespace steer::detail
