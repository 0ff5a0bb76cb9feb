#pragma once

// The last resort for an agent that gets nowhere, whatever the cause. The ground around it is kept clear for
// a while, so the others back off and it goes through as an ambulance would. Those in a deadlock take turns.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <steer/groups/detail/crowd/level/clearing.hpp>
#include <steer/groups/detail/crowd/solver/arches.hpp>

namespace steer::detail::inline STEER_ISA {

inline constexpr int deadlock_radii = 10;  // around an agent, within which others share its deadlock

// Whether an agent is in a queue that still moves, or another nearby is having its turn. One that has stood
// for three times the limit is in no such queue, however the others shuffle.
template <Vector V>
bool has_movement_near(const Agents<V>& agents, const Snapshot<V>& snapshot, std::size_t i) {
    constexpr Scalar<V> radii = deadlock_radii;
    const Vehicle<V>& own = agents.bodies[i].vehicle;
    const std::uint32_t at = snapshot.places[i];
    const bool may_queue = !agents.paths[i].standstill.has_lasted(own, 3);
    bool has_movement = false;
    snapshot.for_each_near(own.position, radii * own.radius, [&](std::uint32_t other_at) {
        const std::uint32_t other = snapshot.cells.order()[other_at];
        const Vehicle<V>& body = agents.bodies[other].vehicle;
        const Standstill<V>& standstill = agents.paths[other].standstill;
        const bool moves_on = may_queue && !agents.is_idle(other) && snapshot.agents[other_at].steers &&
                              standstill.has_lately_moved_on(body);
        has_movement = has_movement || ((moves_on || standstill.turn_left > 0) &&
                                        squared(body.position - own.position) < square(radii * own.radius) &&
                                        snapshot.share_a_floor(at, other_at));
    });
    return has_movement;
}

// Soft agents who all make for one place cannot lock each other.
template <Vector V>
bool is_in_soft_pack(const Snapshot<V>& snapshot, std::uint32_t at) {
    const SolverAgent<V>& self = snapshot.agents[at];
    if (!self.is_soft) return false;
    bool is_in_pack = true;
    bool is_alone = true;
    snapshot.for_each_near(
        self.position, 2 * self.radius + snapshot.reach_near(at).radius, [&](std::uint32_t other_at) {
            const SolverAgent<V>& other = snapshot.agents[other_at];
            if (other_at == at || magnitude(other.position - self.position) > 2 * self.radius + other.radius)
                return;
            is_in_pack = is_in_pack && other.is_soft && self.shares_destination(other);
            is_alone = false;
        });
    return is_in_pack && !is_alone;
}

// Whether an agent stands because it must: for its turn at a link, or behind those who fill its target's
// range or its goal.
template <Vector V>
bool has_to_wait(const Agents<V>& agents, const Snapshot<V>& snapshot, std::size_t i) {
    const CrossingStage stage = agents.stage_of(i);
    if (stage != CrossingStage::none && stage != CrossingStage::admitted && stage != CrossingStage::leaving)
        return true;
    if (is_in_soft_pack(snapshot, snapshot.places[i])) return true;
    if (!agents.target_of(i) || !agents.memories[i].settling.is_crowded_out) return false;
    const V goal = agents.orders[i].destination->point;
    const auto room = 2 * agents.bodies[i].vehicle.radius;
    bool is_taken = false;
    snapshot.for_each_near(goal, room + snapshot.bounds.worst.radius, [&](std::uint32_t at) {
        const SolverAgent<V>& other = snapshot.agents[at];
        is_taken = is_taken || (other.has_range && magnitude(other.position - goal) < room + other.radius);
    });
    return is_taken;
}

// A toll of the time that an agent has lost. It is on the next gap, or else on the ground just ahead.
template <Vector2 V>
Toll<V> toll_ahead(const Vehicle<V>& vehicle, const PathState<V>& path) {
    const auto cost = path.standstill.time * vehicle.max_speed;
    if (const Corner<V>& corner = path.cornering.corner; corner.is_near(vehicle))
        return {corner.portal.corner, corner.portal.corner + corner.portal.across, cost};
    const auto is_ahead = [&](V point) { return magnitude(point - vehicle.position) > vehicle.radius; };
    const auto left = std::span(path.route.points).subspan(path.route.next);
    const V next = *std::find_if(left.begin(), left.end() - 1, is_ahead);
    const V place = vehicle.position + unit(next - vehicle.position) * (vehicle.radius * 3 / 2);
    return {place, place, cost, vehicle.radius};
}

// Call it for an agent that has just stalled. Returns whether the agent is having its turn. It also looks for
// another way, in case the fault is with this one. But one that has used up its detours first tries a turn
// here.
template <Vector V>
bool break_deadlock(Agents<V>& agents, const Snapshot<V>& snapshot, std::size_t i) {
    if (agents.paths.empty()) return false;
    const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
    PathState<V>& path = agents.paths[i];
    const bool is_held_up =
        agents.memories[i].solver.is_blocked() || agents.memories[i].settling.is_crowded_out;
    if (!path.standstill.has_lasted(vehicle) || !is_held_up || has_to_wait(agents, snapshot, i) ||
        has_movement_near(agents, snapshot, i))
        return path.standstill.turn_left > 0;
    if constexpr (Vector2<V>) {
        const bool may_leave = path.detours_left > 0 || path.standstill.has_had_turn;
        if (agents.has_route(i) && may_leave) path.shun(toll_ahead(vehicle, path));
    }
    if (std::exchange(path.final_approach, 0) > 0) Internals::state(path.route).ask_for_search();
    path.standstill.begin_turn(vehicle);
    agents.memories[i].settling.restart();
    agents.has_deadlocks = true;
    return true;
}

// Adds a clearing around each agent that is having its turn.
template <Vector V>
void clear_deadlocks(Agents<V>& agents, Clearings<V>& clearings) {
    if (!std::exchange(agents.has_deadlocks, false)) return;
    for (std::size_t i = 0; i < agents.paths.size(); ++i) {
        const CrowdAgent<V>& agent = agents.bodies[i];
        const Standstill<V>& standstill = agents.paths[i].standstill;
        if (!(standstill.turn_left > 0)) continue;
        agents.has_deadlocks = true;
        const Place<V> place(standstill.clears_center() ? standstill.center : agent.vehicle.position,
                             agent.elevation);
        clearings.add({.owner = static_cast<std::uint32_t>(i),
                       .from = place,
                       .to = place,
                       .radius = standstill.clear_radius(agent.vehicle),
                       .height = agent.height,
                       .layers = agent.layers,
                       .is_in_use = false,
                       .breaks_deadlock = true,
                       .bars_owner = standstill.backs_off(agent.vehicle)});
    }
}

// A clearing cannot move those who are locked in an arch. Call it after solving. It takes the clearings out
// of what `walls` finds, since an arch may open only toward one.
template <Vector V>
STEER_RARE void loosen_arches(const Agents<V>& agents, const Snapshot<V>& snapshot, Clearings<V>& clearings,
                              WallSearch<V> walls, std::span<V> velocities) {
    clearings.drop_deadlocks();
    for (std::size_t i = 0; i < agents.paths.size(); ++i) {
        const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
        if (agents.paths[i].standstill.turn_left > 0)
            Arch<V>(snapshot, walls, agents.bodies, vehicle.position, deadlock_radii * vehicle.radius)
                .loosen(velocities);
    }
}

}  // namespace steer::detail::inline STEER_ISA
