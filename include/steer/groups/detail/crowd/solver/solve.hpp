#pragma once

// Chooses the velocities of a snapshot's agents. Start at `solve_batch`, which calls each stage in turn.
//
// An agent's velocity is refined in this order:
//   preferred   what its wish asks for, as if it were alone
//   target      the same, after keeping right and yielding
//   wanted      the target, after dodging and easing
//   velocity    the nearest to that which is safe
// Its intent is what it would do if the others let it. They read that in the next step, to yield to it.

#include <array>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/detail/dispatch.hpp>
#include <steer/groups/crowd_safety.hpp>
#include <steer/groups/detail/crowd/solver/avoidance.hpp>
#include <steer/groups/detail/crowd/solver/corner_offset.hpp>
#include <steer/groups/detail/crowd/solver/negotiation.hpp>
#include <steer/groups/detail/crowd/solver/safety.hpp>
#include <steer/groups/detail/crowd/solver/smoothing.hpp>
#include <steer/groups/detail/crowd/solver/time_gap.hpp>
#include <steer/groups/detail/crowd/solver/traffic.hpp>

namespace steer::detail::inline STEER_ISA {
STEER_BEGIN_LANE_CODE

// Avoidance may have to see walls from farther off than safety.
template <Vector V, Lanes L>
SafetySight<L> sight_needed(const SelfLanes<V, L>& self, const Reach<L>& reach) {
    const SafetySight<L> sight = safety_sight(self, reach);
    return {sight.neighbors, greater(sight.walls, wall_sight(self))};
}

// Finds the neighbors and walls that any later stage needs, and returns the sight that it used.
template <Vector V, Lanes L>
L look_around(Batch<V, L>& batch, const SelfLanes<V, L>& self, const SafetySight<L>& needed,
              const Reach<L>& reach) {
    L least_sight = greater(needed.neighbors, yield_gap(self));
    if (batch.snapshot().bounds.has_time_gaps)
        least_sight =
            greater(least_sight, magnitude(self.velocity) * batch.gather(&SolverAgent<V>::time_gap));
    const L sight = batch.find_neighbors(self, least_sight, reach.radius);
    batch.find_walls(needed.walls);
    return sight;
}

// Solves `size` agents from the sorted index `first` on. The two spans go by the agents' own indices.
template <Vector V, Lanes L>
void solve_batch(Batch<V, L>& batch, std::size_t first, std::size_t size, std::span<CrowdMemory<V>> memories,
                 std::span<V> velocities, const Turners<V>& turners) {
    using Vectors = VectorLanes<V, L>;
    const Snapshot<V>& snapshot = batch.snapshot();

    // 1. Find the neighbors and walls (batch.hpp).
    SelfLanes<V, L> self = batch.load(first, size);
    if (snapshot.bounds.has_ships) read_turn_lags(batch, self);
    const Reach<L> reach = batch.reach_near();
    const auto needed = sight_needed(self, reach);
    const auto sight = look_around(batch, self, needed, reach);
    self.set_horizon(sight);

    // 2. Keep the time gap (time_gap.hpp), keep right (traffic.hpp), and yield to others (negotiation.hpp).
    if (snapshot.bounds.has_time_gaps) keep_time_gap(batch, self);
    const Negotiation<V, L> agreed = negotiate(batch, self, veered_velocity(self));
    const Vectors yielding = smoothed(self, self.yielding, agreed.yielding.load());
    const Vectors target = limited(agreed.preferred.load() + yielding, self.max_speed);

    // 3. Dodge the collisions that lie ahead (avoidance.hpp), and ease into that velocity (smoothing.hpp).
    const Vectors aim = avoiding_velocity(batch, self, target);
    Vectors wanted = eased_velocity(self, aim);
    if (snapshot.bounds.has_fixed)
        wanted = choose(L::all(0) < batch.gather(&SolverAgent<V>::is_fixed), target, wanted);
    if (any_of(agreed.is_driven, std::identity())) {  // by a wall, which leaves no time to keep a distance
        const L driven = lanes_of<L>([&](std::size_t lane) { return agreed.is_driven[lane]; });
        wanted = choose(L::all(0) < driven, target, wanted);
    }

    // 4. Rule out overlap, within the force limit (safety.hpp), and keep to the facing (turners.hpp).
    const VectorPerLane<V, L> velocity = safe_velocity(batch, self, wanted, aim, needed.neighbors, turners);

    // 5. Write the velocities, and the state for the next step (smoothing.hpp).
    const L crowding = crowding_of(batch.neighbors());
    const Vectors intent = limited(agreed.requested.load() + agreed.yielding.load(), self.max_speed);
    const VectorPerLane<V, L> intents(smoothed(self, self.intent, intent));
    const VectorPerLane<V, L> yieldings(yielding);
    const auto sights = per_lane(next_sight(self, sight, crowding, reach.speed_without_avoidance));
    const auto wall_sights = per_lane(needed.walls);
    const auto veers =
        per_lane(smoothed(self, self.veer, veer_for(batch, self, crowding, sight), self.reaction_time));
    PerLane<L> corner_offsets{};
    if constexpr (Vector2<V>) {
        if (snapshot.bounds.has_corners) corner_offsets = per_lane(next_corner_offset(batch, self));
    }
    const auto blockages = per_lane(next_blockage(self, velocity.load()));
    for (std::size_t lane = 0; lane < size; ++lane) {
        const SolverAgent<V>& agent = batch.agent(lane);
        prefetch_ahead<384>(first + lane, snapshot.agents);  // beyond the next row of cells
        if (agent.is_soft) continue;
        velocities[batch.index(lane)] = agent.steers ? velocity.get(lane) : agent.velocity;
        SolverState<V>& state = memories[batch.index(lane)].solver;
        state.intent = intents.get(lane);
        state.yielding = yieldings.get(lane);
        state.precedence = agreed.precedences[lane];
        state.sight = sights[lane];
        state.wall_sight = wall_sights[lane];
        state.corner_offset = corner_offsets[lane];
        state.veer = veers[lane];
        state.blockage = blockages[lane];
        state.wedged_for = next_wedged_for(agent, state, agreed.goes_first[lane], batch.dt(lane));
        state.is_driven = agreed.is_driven[lane];
        state.meets_pack = agreed.meets_pack[lane];
        state.is_detour_blocked = agreed.is_detour_blocked[lane];
    }
}

// Solves all agents, a batch at a time. Each thread takes a range of the sorted order.
template <Vector V>
void solve_all(const Snapshot<V>& snapshot, WallSearch<V> walls, std::span<CrowdMemory<V>> memories,
               std::span<V> velocities, const Turners<V>& turners, ParallelFor parallel_for) {
    run(parallel_for, snapshot.agents.size(), [&](std::size_t begin, std::size_t end) {
        dispatch<Scalar<V>>([&]<Lanes L>() {
            Batch<V, L> batch(snapshot, walls);
            for (std::size_t first = begin; first < end; first += L::width) {
                const std::size_t size = lesser(L::width, end - first);
                const auto is_soft = [](const SolverAgent<V>& agent) { return agent.is_soft; };
                if (snapshot.bounds.has_soft &&
                    all_of(std::span(snapshot.agents).subspan(first, size), is_soft))
                    continue;
                for (const std::uint32_t index : snapshot.cells.order().subspan(first, size)) {
                    prefetch(memories[index].solver);
                    prefetch(velocities[index]);
                }
                solve_batch(batch, first, size, memories, velocities, turners);
            }
        });
    });
}

// Visits the hard limits on the agent at a sorted index, and returns how far it looked for them.
template <Vector V, Lanes L = BaseLanes<Scalar<V>>>
Scalar<V> for_each_limit(const Snapshot<V>& snapshot, WallSearch<V> walls, std::uint32_t at,
                         Callback<void(const HalfPlane<V>&)> visit) {
    Batch<V, L> batch(snapshot, walls);
    const SelfLanes<V, L> self = batch.load(at, 1);
    const Reach<L> reach = batch.reach_near();
    const auto needed = sight_needed(self, reach);
    const L sight = look_around(batch, self, needed, reach);
    PerConstraint<Boundary<V, L>> storage;
    for (const Boundary<V, L>& boundary : find_boundaries(batch, self, needed.neighbors, storage)) {
        const auto limit = per_lane(boundary.speed_limit(self, self.max_speed))[0];
        if (is_finite(limit)) visit({boundary.normal_in(0), limit});
    }
    return per_lane(sight)[0];
}

STEER_END_LANE_CODE

// Those of the agent at an index of `snapshot.places`, or none if it is not in the snapshot.
template <Vector V>
CrowdLimits<V> limits_of(const Snapshot<V>& snapshot, WallSearch<V> walls, std::size_t index) {
    if (index >= snapshot.places.size() || snapshot.places[index] >= snapshot.agents.size()) return {};
    std::vector<HalfPlane<V>> planes;
    const auto sight = for_each_limit<V>(snapshot, walls, snapshot.places[index],
                                         [&](const HalfPlane<V>& plane) { planes.push_back(plane); });
    return {sight, std::move(planes)};
}

}  // namespace steer::detail::inline STEER_ISA
