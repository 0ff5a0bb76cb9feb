#pragma once

// Applies right of way to a batch. The rules in right_of_way.hpp are scalar, and in any one step few agents
// need them, so a test in lanes first picks those that may.

#include <array>
#include <cstdint>
#include <span>

#include <steer/groups/detail/crowd/solver/batch.hpp>
#include <steer/groups/detail/crowd/solver/right_of_way.hpp>

namespace steer::detail::inline STEER_ISA {
STEER_BEGIN_LANE_CODE

// The result for each lane. RightOfWay explains the other fields.
template <Vector V, Lanes L>
struct Negotiation {
    static constexpr std::size_t width = L::width;

    VectorPerLane<V, L> preferred;
    VectorPerLane<V, L> requested{};  // the part of the preferred velocity that others are asked to yield to
    VectorPerLane<V, L> yielding{};
    std::array<Precedence<V>, width> precedences{};
    std::array<bool, width> goes_first{};
    std::array<bool, width> is_driven{};
    std::array<bool, width> meets_pack{};
    std::array<bool, width> is_detour_blocked{};
};

template <Vector V, Lanes L>
L yield_gap(const SelfLanes<V, L>& self) {
    return yield_gap(self.radius, self.blockage, self.max_speed, self.dt);
}

// A bit for each SIMD lane whose agent is in a wall or pushed by one, is about to touch a neighbor, or is
// blocked and near one.
template <Vector V, Lanes L>
unsigned lanes_at_close_quarters(const Batch<V, L>& batch, const SelfLanes<V, L>& self,
                                 const VectorLanes<V, L>& preferred) {
    using T = Scalar<V>;
    const auto is_blocked = L::all(T(tuning::blocked)) < self.blockage;
    const L standing_gap = choose(is_blocked, yield_gap(self), self.radius * tuning::yield_margin);
    const L time = greater(self.reaction_time, self.dt);
    unsigned lanes = 0;
    for (const NeighborLanes<V, L>& other : batch.neighbors()) {
        const L closing = greater(dot(preferred - other.intent, other.toward),
                                  dot(preferred - other.velocity, other.toward));
        lanes |= L::bits(L::both(other.present, other.gap() < standing_gap + positive(closing) * time));
    }
    for (const WallLanes<V, L>& wall : batch.walls()) {
        const L pushing = pushing_gap(self.radius, wall.closing, self.max_speed / self.acceleration);
        lanes |= L::bits(wall.gap < where(L::all(0) < wall.closing, pushing));
    }
    return lanes;
}

// The batch's neighbors within the yield gap, for scalar code.
template <Vector V, Lanes L>
struct CloseNeighbors {
    std::array<std::array<PerLane<L>, static_cast<std::size_t>(dimensions<V>)>, most_neighbors>
        toward;  // by row and axis
    std::array<PerLane<L>, most_neighbors> distance;
    std::array<std::uint32_t, L::width> rows{};  // for each lane, a bit for each such row

    CloseNeighbors(std::span<const NeighborLanes<V, L>> neighbors, L gap) {
        for (std::size_t row = 0; row < neighbors.size(); ++row) {
            const NeighborLanes<V, L>& other = neighbors[row];
            other.toward.x.store(toward[row][0].data());
            other.toward.y.store(toward[row][1].data());
            if constexpr (Vector3<V>) other.toward.z.store(toward[row][2].data());
            other.distance.store(distance[row].data());
            const unsigned lanes = L::bits(L::both(other.present, other.gap() < gap));
            STEER_UNROLL
            for (std::size_t lane = 0; lane < L::width; ++lane) rows[lane] |= (lanes >> lane & 1) << row;
        }
    }
};

template <Vector V, Lanes L>
void negotiate_lane(const Batch<V, L>& batch, std::size_t lane, const CloseNeighbors<V, L>& close,
                    Negotiation<V, L>& result) {
    const Snapshot<V>& snapshot = batch.snapshot();
    RightOfWay<V> rules(batch.agent(lane), result.preferred.get(lane), result.precedences[lane],
                        batch.dt(lane));
    for_each_bit(close.rows[lane], [&](std::size_t row) {
        const std::uint32_t at = batch.neighborhood(lane).neighbor(row);
        V toward(0);
        for (glm::length_t axis = 0; const PerLane<L>& along : close.toward[row])
            toward[axis++] = along[lane];
        rules.meet(snapshot.agents[at], toward, close.distance[row][lane], batch.index(lane),
                   snapshot.cells.order()[at]);
    });
    rules.yield_to_rivals();
    for (const NearWall<V>& wall : batch.neighborhood(lane).walls()) rules.meet(wall);
    result.preferred.set(lane, rules.preferred());
    result.yielding.set(lane, rules.yielding());
    result.precedences[lane] = rules.precedence();

    result.is_driven[lane] = rules.is_driven();
    result.meets_pack[lane] = rules.meets_pack();
    result.is_detour_blocked[lane] = rules.is_detour_blocked();
    result.goes_first[lane] = rules.goes_first();
    result.requested.set(lane, rules.requested(result.requested.get(lane)));
}

template <Vector V, Lanes L>
Negotiation<V, L> negotiate(const Batch<V, L>& batch, const SelfLanes<V, L>& self,
                            const VectorLanes<V, L>& preferred) {
    using T = Scalar<V>;
    Negotiation<V, L> result{VectorPerLane<V, L>(preferred)};
    PerLane<L> ignored{};
    unsigned driven_lanes = 0;
    for (std::size_t lane = 0; lane < L::width; ++lane) {
        const SolverAgent<V>& agent = batch.agent(lane);
        result.precedences[lane] = own_precedence(agent);
        driven_lanes |= static_cast<unsigned>(agent.is_driven) << lane;
        ignored[lane] = agent.returns ? T(tuning::yield_gap) * agent.radius : 0;
    }
    // An agent asks for no room past its stop, nor for the last stretch of a return to its destination.
    const L distance_requested = positive(self.distance_left - L::load(ignored.data()));
    result.requested.store(limited(preferred, distance_requested / greater(self.radius_time, self.dt)));

    const unsigned lanes = lanes_at_close_quarters(batch, self, preferred) | driven_lanes;
    if (lanes == 0) return result;
    const CloseNeighbors<V, L> close(batch.neighbors(), yield_gap(self));
    batch.for_each_steering_lane(lanes,
                                 [&](std::size_t lane) { negotiate_lane(batch, lane, close, result); });
    return result;
}

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
