#pragma once

// The pass that lets agents settle around a destination that they share. It bends their wishes in the
// snapshot, before the solver reads those. Only the few at the edge of a pack take any work.

#include <cstdint>
#include <span>

#include <steer/groups/detail/crowd/settling/edge.hpp>
#include <steer/groups/detail/crowd/settling/gathering.hpp>
#include <steer/groups/detail/crowd/settling/support.hpp>

namespace steer::detail::inline STEER_ISA {

// One that nothing holds yet goes straight on until something does.
template <Vector V>
void stop_if_held(const Snapshot<V>& snapshot, std::uint32_t at, SolverAgent<V>& agent,
                  Settling<V>& settling) {
    const auto [firm, loose, has_rival, has_settled_rival] = supports_of(snapshot, at);
    settling.is_wedged = !firm.holds() && loose.count > 0 && is_held_off(agent);
    settling.is_crowded_out = firm.holds() || settling.is_wedged;
    settling.supports = firm.count;
    settling.seeking_for = greater(settling.seeking_for, snapshot.dt_at(at));
    agent.stays = settling.is_crowded_out;
    agent.detour = V(0);
    if (agent.stays) agent.preferred = V(0);
}

// An agent that has lost a support looks for room again, starting on the side where that was.
template <Vector V>
void check_support(const Snapshot<V>& snapshot, std::uint32_t at, Settling<V>& settling) {
    if (snapshot.agents[at].distance_left <=
        snapshot.agents[at].radius * Scalar<V>(tuning::arrival_tolerance))
        return;
    const auto [firm, loose, has_rival, has_settled_rival] = supports_of(snapshot, at);
    settling.supports = greater(settling.supports, firm.count);
    if ((loose.holds() || settling.is_wedged) && loose.count >= greater(settling.supports, 1)) return;
    const bool has_range = settling.has_range;
    settling.restart();
    settling.has_stopped_short = has_range;  // an attacker only closes up, and does not go all around again
    if (loose.count == 0) return;
    settling.side = loose.is_left ? -1 : 1;
    settling.seeking_for = 2 * snapshot.dt_at(at);
}

// A soft pack flows into shape by itself. It then stops from its middle outward.
template <Vector V>
void stop_in_soft_pack(const Snapshot<V>& snapshot, std::uint32_t at, SolverAgent<V>& agent,
                       CrowdMemory<V>& memory) {
    if (memory.settling.is_crowded_out) {
        check_support(snapshot, at, memory.settling);
    } else if (memory.solver.meets_pack && !agent.is_settled() && agent.may_settle()) {
        const Supports supports = supports_of(snapshot, at);
        const bool is_in_middle = agent.distance_left < 2 * agent.radius;
        if (is_in_middle ? supports.has_rival : supports.has_settled_rival && supports.firm.holds())
            stop_if_held(snapshot, at, agent, memory.settling);
    }
    memory.settling.seeking_for = 0;
}

// An agent that meets the pack follows its edge, until it stops there.
template <Vector V>
void seek_room(const Snapshot<V>& snapshot, std::uint32_t at, SolverAgent<V>& agent, CrowdMemory<V>& memory) {
    Settling<V>& settling = memory.settling;
    settling.is_shifting = agent.passes_through;
    if (agent.passes_through) {
        settling.shifted_for += snapshot.dt_at(at);
        return;
    }
    if (settling.is_crowded_out) return check_support(snapshot, at, settling);
    if (agent.distance_left <= same_point(agent.radius)) return;
    if (agent.is_settled() && snapshot.pack_radii[at] > 0 && !settling.has_range) {
        settling.is_crowded_out = true;  // the others may leave it no room to get any nearer
        return;
    }
    // Several can form an arch around their destination, so that none gets onto it for the rest to settle on.
    if (settling.is_jammed && supports_of(snapshot, at).has_rival)
        return stop_if_held(snapshot, at, agent, settling);
    if (!memory.solver.meets_pack && !(settling.seeking_for > 0)) return;
    const PackEdge<V> edge = agent.is_settled() ? PackEdge<V>{} : find_edge(snapshot, at, settling);
    if (edge.is_followed) agent.detour = edge.along;
    if (edge.is_in_the_way && memory.solver.meets_pack) {
        const bool would_stop = stops_at(edge, agent, settling, snapshot.pack_radii[at], snapshot.dt_at(at));
        would_stop ? stop_if_held(snapshot, at, agent, settling)
                   : void(settling.seeking_for += snapshot.dt_at(at));
    } else if (edge.is_followed || settling.seeking_for > 0) {
        const bool has_lost_edge = patience_spent(agent, settling) >= 2;
        if (has_lost_edge) settling.has_stopped_short = true;  // or it could circle forever
        settling.seeking_for = has_lost_edge ? 0 : settling.seeking_for + snapshot.dt_at(at);
    }
}

// A plane keeps a turn away from those who rest at its destination, so beside them it is as near as it gets.
template <Vector V>
bool circles_pack(const Snapshot<V>& snapshot, std::uint32_t at, Scalar<V> turn_radius) {
    const SolverAgent<V>& plane = snapshot.agents[at];
    if (plane.destination == plane.position) return false;  // it follows a wish that has no stop
    const auto reach = plane.radius + 2 * turn_radius;
    bool is_beside = false;
    snapshot.for_each_near(
        plane.position, reach + snapshot.reach_near(at).radius, [&](std::uint32_t other_at) {
            const SolverAgent<V>& other = snapshot.agents[other_at];
            const auto is_close = [&](V a, V b) { return squared(a - b) < square(reach + other.radius); };
            is_beside = is_beside || (other.is_settled() && plane.heeds(other) &&
                                      is_close(other.position, plane.position) &&
                                      is_close(other.destination, plane.destination));
        });
    return is_beside;
}

template <Vector V>
STEER_RARE void settle(Snapshot<V>& snapshot, std::span<const CrowdAgent<V>> bodies,
                       std::span<CrowdMemory<V>> memories) {
    if (!snapshot.bounds.has_packs && !snapshot.bounds.has_ships) return;
    const auto order = snapshot.cells.order();
    snapshot.pack_radii.assign(order.size(), 0);
    for (std::uint32_t at = 0; at < order.size(); ++at) {
        if (snapshot.agents[at].seeks_room && !snapshot.agents[at].is_soft && snapshot.pack_radii[at] == 0 &&
            memories[order[at]].settling.is_gathering())
            Gathering<V>(snapshot, memories, at).guide_members();
    }
    for (std::uint32_t at = 0; at < order.size(); ++at) {
        SolverAgent<V>& agent = snapshot.agents[at];
        if (agent.is_soft) {
            stop_in_soft_pack(snapshot, at, agent, memories[order[at]]);
        } else if (agent.is_plane) {
            memories[order[at]].settling.is_crowded_out =
                circles_pack(snapshot, at, least_turn_radius(bodies[order[at]].vehicle));
        } else if (agent.steers) {
            seek_room(snapshot, at, agent, memories[order[at]]);
        }
    }
}

}  // namespace steer::detail::inline STEER_ISA
