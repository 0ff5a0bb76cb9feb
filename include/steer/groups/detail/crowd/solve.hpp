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
#include <span>

#include <steer/core/detail/dispatch.hpp>
#include <steer/groups/crowd_safety.hpp>
#include <steer/groups/detail/crowd/avoidance.hpp>
#include <steer/groups/detail/crowd/berths.hpp>
#include <steer/groups/detail/crowd/negotiation.hpp>
#include <steer/groups/detail/crowd/safety.hpp>
#include <steer/groups/detail/crowd/smoothing.hpp>
#include <steer/groups/detail/crowd/time_gap.hpp>
#include <steer/groups/detail/crowd/traffic.hpp>

namespace steer::detail::inline STEER_ISA {
STEER_BEGIN_LANE_CODE

// Finds the neighbors and walls that any later stage needs, and returns the sight that it used.
template <Vector2 V, Lanes L>
L look_around(Batch<V, L>& batch, const SelfLanes<V, L>& self, const SafetySight<L>& for_safety,
              const Reach<L>& reach) {
    L least_sight = greater(for_safety.neighbors, yield_gap(self));
    if (batch.snapshot().bounds.has_time_gaps)
        least_sight =
            greater(least_sight, magnitude(self.velocity) * batch.gather(&SolverAgent<V>::time_gap));
    const L sight = batch.find_neighbors(self, least_sight, reach.radius);
    batch.find_walls(greater(for_safety.walls, wall_sight(self)));
    return sight;
}

// Solves `size` agents from the sorted index `first` on. The two spans go by the agents' own indices.
template <Vector2 V, Lanes L>
void solve_batch(Batch<V, L>& batch, std::size_t first, std::size_t size, std::span<CrowdMemory<V>> memories,
                 std::span<V> velocities) {
    using Vectors = VectorLanes<V, L>;
    const Snapshot<V>& snapshot = batch.snapshot();

    // 1. Find the neighbors and walls (batch.hpp).
    SelfLanes<V, L> self = batch.load(first, size);
    const Reach<L> reach = batch.reach_near();
    const auto for_safety = safety_sight(self, reach);
    const auto sight = look_around(batch, self, for_safety, reach);
    self.set_horizon(sight);

    // 2. Keep the time gap (time_gap.hpp), keep right (traffic.hpp), and yield to others (negotiation.hpp).
    if (snapshot.bounds.has_time_gaps) keep_time_gap(batch, self);
    const Negotiation<V, L> outcome = negotiate(batch, self, veered_velocity(self));
    const Vectors yielding = smoothed(self, self.yielding, outcome.yielding.load());
    const Vectors target = limited(outcome.preferred.load() + yielding, self.max_speed);

    // 3. Dodge the collisions that lie ahead (avoidance.hpp), and ease into that velocity (smoothing.hpp).
    Vectors wanted = eased_velocity(self, avoiding_velocity(batch, self, target));
    if (snapshot.bounds.has_holders)
        wanted = choose(L::all(0) < batch.gather(&SolverAgent<V>::is_holding), target, wanted);

    // 4. Rule out overlap, within the force limit (safety.hpp).
    const VectorPerLane<V, L> velocity = safe_velocity(batch, self, wanted, for_safety.neighbors);

    // 5. Write the velocities, and the state for the next step (smoothing.hpp).
    const L crowding = crowding_of(batch.neighbors());
    const Vectors intent = limited(outcome.requested.load() + outcome.yielding.load(), self.max_speed);
    const VectorPerLane<V, L> intents(smoothed(self, self.intent, intent));
    const VectorPerLane<V, L> yieldings(yielding);
    const auto sights = per_lane(next_sight(self, sight, crowding, reach.heedless_speed));
    const auto veers =
        per_lane(smoothed(self, self.veer, veer_for(batch, self, crowding, sight), self.reaction_time));
    const auto berths = per_lane(snapshot.bounds.has_corners ? next_berth(batch, self) : L::all(0));
    const auto blockages = per_lane(next_blockage(self, velocity.load()));
    for (std::size_t lane = 0; lane < size; ++lane) {
        const SolverAgent<V>& agent = batch.agent(lane);
        prefetch_ahead<384>(first + lane, snapshot.agents);  // beyond the next row of cells
        velocities[batch.index(lane)] = agent.steers ? velocity.get(lane) : agent.velocity;
        AgentState<V>& state = memories[batch.index(lane)];
        state.intent = intents.get(lane);
        state.yielding = yieldings.get(lane);
        state.precedence = outcome.precedences[lane];
        state.sight = sights[lane];
        state.berth = berths[lane];
        state.veer = veers[lane];
        state.blockage = blockages[lane];
        state.wedged_for = next_wedged_for(state, outcome.goes_first[lane], snapshot.dt);
        state.destination = agent.destination;
        state.arrival = next_arrival(agent, outcome.rims[lane], snapshot.dt);
    }
}

// Solves all agents, a batch at a time. Each thread takes a range of the sorted order.
template <Vector2 V>
void solve_all(const Snapshot<V>& snapshot, WallSearch<V> walls, std::span<CrowdMemory<V>> memories,
               std::span<V> velocities, ParallelFor parallel_for) {
    run(parallel_for, snapshot.agents.size(), [&](std::size_t begin, std::size_t end) {
        dispatch<Scalar<V>>([&]<Lanes L>() {
            Batch<V, L> batch(snapshot, walls);
            for (std::size_t first = begin; first < end; first += L::width) {
                const std::size_t size = lesser(L::width, end - first);
                for (const std::uint32_t index : snapshot.cells.order().subspan(first, size)) {
                    prefetch(memories[index]);
                    prefetch(velocities[index]);
                }
                solve_batch(batch, first, size, memories, velocities);
            }
        });
    });
}

// The hard limits on the agent at an index of `snapshot.places`, or none if it is not in the snapshot.
template <Vector2 V, Lanes L = BaseLanes<Scalar<V>>>
CrowdLimits<V> limits_of(const Snapshot<V>& snapshot, WallSearch<V> walls, std::size_t index) {
    if (index >= snapshot.places.size() || snapshot.places[index] >= snapshot.agents.size()) return {};
    Batch<V, L> batch(snapshot, walls);
    const SelfLanes<V, L> self = batch.load(snapshot.places[index], 1);
    const Reach<L> reach = batch.reach_near();
    const auto for_safety = safety_sight(self, reach);
    CrowdLimits<V> limits{per_lane(look_around(batch, self, for_safety, reach))[0]};
    std::array<Boundary<V, L>, most_constraints> storage;
    for (const Boundary<V, L>& boundary : find_boundaries(batch, self, for_safety.neighbors, storage)) {
        const auto limit = per_lane(boundary.speed_limit(self, self.max_speed))[0];
        if (is_finite(limit)) limits.planes.push_back({boundary.normal(0), limit});
    }
    return limits;
}

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
