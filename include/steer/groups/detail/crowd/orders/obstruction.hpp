#pragma once

// The pass that finds who is holding a traveler up and will not make way, so that routes go around them from
// the next step on. Doing that for all who might not would keep the mesh busy with every idle soldier.

#include <cstddef>
#include <cstdint>
#include <vector>

#include <steer/groups/detail/crowd/level/stationary.hpp>
#include <steer/groups/detail/crowd/orders/deadlock.hpp>

namespace steer::detail::inline STEER_ISA {

// Visits the idle agents within a gap of the one at an index, by their own indices.
template <Vector V, std::invocable<std::uint32_t> Visit>
void for_each_idler_near(const Agents<V>& agents, const Snapshot<V>& snapshot, std::size_t i, Scalar<V> gap,
                         const Visit& visit) {
    const std::uint32_t at = snapshot.places[i];
    const SolverAgent<V>& self = snapshot.agents[at];
    snapshot.for_each_near(
        self.position, self.radius + gap + snapshot.bounds.worst.radius, [&](std::uint32_t other_at) {
            const SolverAgent<V>& other = snapshot.agents[other_at];
            const std::uint32_t index = snapshot.cells.order()[other_at];
            if (other_at != at && other.steers && !other.is_fixed &&
                squared(other.position - self.position) < square(self.radius + other.radius + gap) &&
                snapshot.share_a_floor(at, other_at) && agents.is_idle(index))
                visit(index);
        });
}

// Those who outrank the agent are taken together with all like them that it could not pass between. Otherwise
// it would feel its way along a line of them one by one. Returns whether it has found any.
template <Vector V>
STEER_RARE bool mark_obstruction(Agents<V>& agents, const Snapshot<V>& snapshot, std::size_t i,
                                 std::vector<std::uint32_t>& found) {
    const SolverAgent<V>& self = snapshot.agents[snapshot.places[i]];
    const auto outranks = [&](std::uint32_t other) {
        return manners_of(agents.bodies[other]).stop(manners_of(agents.bodies[i]));
    };
    const auto mark = [&](std::uint32_t other) {
        agents.standings.resize(agents.size());
        if (outranks(other) && !std::exchange(agents.standings[other].outranks, true)) found.push_back(other);
    };
    bool has_new_wedged = false;
    found.clear();
    for_each_idler_near(agents, snapshot, i, self.radius, [&](std::uint32_t index) {
        const SolverAgent<V>& other = snapshot.agents[snapshot.places[index]];
        if (!self.heeds(other) || detail::dot(other.position - self.position, self.preferred) <= 0 ||
            self.shares_destination(other))
            return;
        if (outranks(index)) return mark(index);
        // One who only returns to its place asks too little to tell whether the other could make way.
        if (!agents.orders[i].outcome.timer.is_overdue || self.returns) return;
        // It counts as immovable only for a while, since it may yet give way to another side.
        constexpr Scalar<V> patiences = 4;
        agents.standings.resize(agents.size());
        has_new_wedged = has_new_wedged || !agents.standings[index].body;
        agents.standings[index].wedged_for =
            patiences * default_patience(agents.bodies[i].vehicle, snapshot.dt_at(snapshot.places[i]));
    });
    for (std::size_t done = 0; done < found.size();)  // the list grows meanwhile
        for_each_idler_near(agents, snapshot, found[done++], 3 * self.radius, mark);
    if (has_new_wedged && !agents.paths.empty() && agents.paths[i].detours_left > 0)
        --agents.paths[i].detours_left;
    return has_new_wedged || !found.empty();
}

// Returns whether it has found any. `found` is scratch.
template <Vector V>
bool mark_obstructions(Agents<V>& agents, const Snapshot<V>& snapshot, std::vector<std::uint32_t>& found) {
    bool has_found = false;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        if (agents.is_stepped(i) && agents.orders[i].outcome.has_just_stalled &&
            !break_deadlock(agents, snapshot, i))
            has_found = mark_obstruction(agents, snapshot, i, found) || has_found;
    }
    return has_found;
}

}  // namespace steer::detail::inline STEER_ISA
