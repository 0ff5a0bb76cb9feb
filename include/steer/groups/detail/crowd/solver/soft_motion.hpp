#pragma once

// The new velocities of soft agents, a block of the sorted order at a time. Start at `move_soft_block`.

#include <array>
#include <concepts>
#include <cstdint>
#include <span>

#include <steer/core/detail/dispatch.hpp>
#include <steer/groups/detail/crowd/solver/neighbors.hpp>
#include <steer/groups/detail/crowd/solver/smoothing.hpp>
#include <steer/groups/half_planes.hpp>

namespace steer::detail::inline STEER_ISA {

// What the odd agents do to one; see soft.hpp.
template <Vector V>
struct OddPush {
    Pressure<V, ScalarLanes<Scalar<V>>> pressure{};
    Scalar<V> speed = 0;  // that of the fastest
};

template <Vector V>
struct SoftJob {
    const Snapshot<V>& snapshot;
    std::span<const Scalar<V>> reaches;  // by sorted index: the outer radius, or far below 0 for an odd one
    std::span<const OddPush<V>> odd_pushes;
    Scalar<V> widest;  // of those reaches
    WallSearch<V> walls;
    std::span<CrowdMemory<V>> memories;  // these two go by the agents' own indices
    std::span<V> velocities;
};

// The velocity nearest to a wanted one that enters no wall in this step. It leaves one slowly, so that others
// can make room.
template <Vector V>
V slide_along(std::span<const NearWall<V>> walls, const SolverAgent<V>& self, V wanted, Scalar<V> dt) {
    const auto margin = 4 * resolution(self.position);
    std::array<HalfPlane<V>, most_walls> storage;
    const std::span planes(storage.data(), walls.size());
    for (std::size_t i = 0; i < walls.size(); ++i) {
        const auto leaving = (walls[i].gap - margin) / dt;
        planes[i] = {walls[i].toward,
                     greater(leaving, -self.max_speed / 4) - walls[i].closing * Scalar<V>(closing_margin)};
    }
    const auto speed = magnitude(wanted) + 2 * self.max_speed;
    if (const auto velocity = nearest_allowed<V>(wanted, V(0), speed, planes)) return *velocity;
    for (HalfPlane<V>& plane : planes) plane.limit = greater(plane.limit, 0);
    return nearest_allowed<V>(wanted, V(0), speed, planes).value_or(V(0));
}

template <Vector V>
V keep_off_walls(const SoftJob<V>& job, std::size_t at, V wanted, Neighborhood<V>& found) {
    using T = Scalar<V>;
    const SolverAgent<V>& agent = job.snapshot.agents[at];
    const T dt = job.snapshot.dt_at(at);
    const T sight = (magnitude(wanted) + agent.max_speed / 2) * dt + 4 * resolution(agent.position);
    found.clear();
    job.walls(job.snapshot.cells.order()[at], agent, sight, found);
    return limited(found.walls().empty() ? wanted : slide_along<V>(found.walls(), agent, wanted, dt),
                   lesser(sight, found.complete_within() / 2 + agent.radius / 512) / dt);
}

template <Vector V>
void write_soft(const SoftJob<V>& job, std::size_t at, V velocity, Scalar<V> blockage, Scalar<V> wall_gap) {
    using T = Scalar<V>;
    const SolverAgent<V>& agent = job.snapshot.agents[at];
    const std::uint32_t index = job.snapshot.cells.order()[at];
    job.velocities[index] = velocity;
    SolverState<V>& state = job.memories[index].solver;
    state = {.intent = agent.preferred,
             .yielding = agent.stays ? velocity : V(0),
             .sight = greater(2 * job.widest / T(row_slack) * T(1.01) - 2 * agent.radius, 0),
             .wall_sight = 2 * agent.max_speed * job.snapshot.dt_at(at),
             .blockage = blockage};
    state.meets_pack = state.is_blocked() && !agent.has_range && agent.has_stop();
    // So that the crowd looks for a way out.
    if (wall_gap < -agent.radius / 2) state.precedence = {Precedence<V>::top_rank - 1};
}

STEER_BEGIN_LANE_CODE

// Each feels its contacts from a point a little off its center. So two on one spot part, and two who meet
// head on slide past.
template <Vector V, Lanes L>
VectorLanes<V, L> nudged(const CushionLanes<V, L>& self, L jitter) {
    const VectorLanes<V, L> way{jitter, (jitter * jitter * 4.0F - 3.0F) * jitter + 0.1F,
                                jitter * jitter * 2.0F - 1.0F};
    return way * (positive(self.outer) * 0.01F);
}

// What `read` gives for each sorted index of a block. Spare lanes repeat the last.
template <Lanes L, class Block, std::invocable<std::size_t> Read>
L block_lanes(const Block& block, const Read& read) {
    return lanes_of<L>([&](std::size_t lane) { return read(block.begin + lesser(lane, block.size - 1)); });
}

// Shows each usual agent nearby to all lanes, in the sorted order.
template <Vector V, Lanes L>
void meet_usual(const SoftJob<V>& job, const typename CellIndex<V>::Block& block, const SelfLanes<V, L>& self,
                Pressure<V, L>& pressure) {
    using T = Scalar<V>;
    const Snapshot<V>& snapshot = job.snapshot;
    const auto part = [&](T Cushion<V>::*field) {
        return block_lanes<L>(block, [&](std::size_t at) { return snapshot.cushions[at].*field; });
    };
    const CushionLanes<V, L> own{
        self.position,           self.velocity,
        part(&Cushion<V>::core), block_lanes<L>(block, [&](std::size_t at) { return job.reaches[at]; }),
        part(&Cushion<V>::mass), part(&Cushion<V>::speed)};
    const VectorLanes<V, L> heading = self.preferred * (1.0F / at_least(self.max_speed, tiny));
    const L places =
        block_lanes<L>(block, [&](std::size_t at) { return static_cast<int>(at - block.begin); });
    const bool has_floors = snapshot.bounds.has_floors;
    const L feet =
        block_lanes<L>(block, [&](std::size_t at) { return has_floors ? snapshot.extents[at].first : 0; });
    const L top =
        block_lanes<L>(block, [&](std::size_t at) { return has_floors ? snapshot.extents[at].second : 0; });
    const VectorLanes<V, L> nudge = nudged(own, self.jitter);
    const auto meet_run = [&](std::uint32_t first, std::uint32_t end) {
        for (std::size_t at = first; at < end; ++at) {
            const auto other = CushionLanes<V, L>::all(snapshot.cushions[at]);
            const VectorLanes<V, L> apart = own.position - other.position;
            L reach = positive(own.outer + job.reaches[at]);
            if (at - block.begin < block.size) {
                const L away = places - static_cast<T>(static_cast<int>(at - block.begin));
                reach = where(L::all(0) < away * away, reach);
            }
            if (has_floors) {
                const auto [low, high] = snapshot.extents[at];
                reach = where(L::both(L::all(low) < top, feet < L::all(high)), reach);
            }
            const auto touches = dot(apart, apart) < reach * reach;
            if (L::bits(touches) != 0) pressure.add(own, heading, other, apart + nudge, touches);
        }
    };
    snapshot.cells.for_each_run_near(block, 2 * static_cast<double>(job.widest), meet_run);
}

// One that wants to stand also digs in its heels, so a pack comes to rest.
template <Vector V, Lanes L>
VectorLanes<V, L> pressed_velocity(const SelfLanes<V, L>& self, const Pressure<V, L>& pressure) {
    const L lag =
        where(self.is_braking < L::all(Scalar<V>(0.5)), greater(self.response_time, self.radius_time));
    const VectorLanes<V, L> drive =
        limited((self.preferred - self.velocity) * self.easing(lag), self.acceleration * self.dt);
    const VectorLanes<V, L> next = self.velocity + pressure.change(drive, self.dt);
    const L grip =
        lesser(self.acceleration, self.max_speed / at_least(self.radius_time, tiny) * tuning::grip);
    const L slip = grip * self.dt / (pressure.hold.trace() * self.dt + 1.0F);
    const L firm_stop = positive(self.acceleration * self.dt - magnitude(drive));
    const auto stands = dot(self.preferred, self.preferred) < L::all(Scalar<V>(tiny_square));
    return choose(stands, next - limited(next, lesser(slip, firm_stop)), next);
}

template <Lanes L, Vector V>
void move_soft_block(const SoftJob<V>& job, const typename CellIndex<V>::Block& block,
                     Neighborhood<V>& found) {
    const Snapshot<V>& snapshot = job.snapshot;
    AgentPerLane<V, L> agents{};
    unsigned soft_lanes = 0;
    for (std::size_t lane = 0; lane < L::width; ++lane) {
        agents[lane] = &snapshot.agents[block.begin + lesser(lane, block.size - 1)];
        soft_lanes |= static_cast<unsigned>(agents[lane]->is_soft && lane < block.size) << lane;
    }
    if (soft_lanes == 0) return;
    for (const std::uint32_t index : snapshot.cells.order().subspan(block.begin, block.size))
        prefetch(job.memories[index].solver);
    const SelfLanes<V, L> self(agents,
                               block_lanes<L>(block, [&](std::size_t at) { return snapshot.dt_at(at); }));
    const auto shoved = [&](const auto& read) {
        return block_lanes<L>(block, [&](std::size_t at) { return read(job.odd_pushes[at].pressure).value; });
    };
    const auto held = [&](auto entry) { return shoved([&](const auto& each) { return each.hold.*entry; }); };
    using Hold = SymmetricLanes<V, ScalarLanes<Scalar<V>>>;
    Pressure<V, L> pressure{{shoved([](const auto& each) { return each.push.x; }),
                             shoved([](const auto& each) { return each.push.y; }),
                             shoved([](const auto& each) { return each.push.z; })},
                            {held(&Hold::xx), held(&Hold::xy), held(&Hold::yy), held(&Hold::xz),
                             held(&Hold::yz), held(&Hold::zz)}};
    meet_usual(job, block, self, pressure);

    const L top_speed =
        greater(greater(self.max_speed * tuning::pushed_speed, magnitude(self.velocity)),
                block_lanes<L>(block, [&](std::size_t at) { return job.odd_pushes[at].speed; }));
    VectorPerLane<V, L> velocities(limited(pressed_velocity(self, pressure), top_speed));
    PerLane<L> wall_gaps{};
    for_each_bit(job.walls ? soft_lanes : 0, [&](std::size_t lane) {
        velocities.set(lane, keep_off_walls(job, block.begin + lane, velocities.get(lane), found));
        wall_gaps[lane] = found.deepest_gap();
    });
    const auto blockages = per_lane(next_blockage(self, velocities.load()));
    for_each_bit(soft_lanes, [&](std::size_t lane) {
        write_soft(job, block.begin + lane, velocities.get(lane), blockages[lane], wall_gaps[lane]);
    });
}

template <Vector V>
void move_soft(const SoftJob<V>& job, ParallelFor parallel_for) {
    run(parallel_for, job.reaches.size(), [&](std::size_t begin, std::size_t end) {
        dispatch<Scalar<V>>([&]<Lanes L>() {
            Neighborhood<V> found;
            job.snapshot.cells.for_each_block(
                begin, end, L::width, [&](const auto& block) { move_soft_block<L>(job, block, found); });
        });
    });
}

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
