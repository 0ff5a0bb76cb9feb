#pragma once

// The pass that lets agents settle around a destination that they share. It bends their wishes in the
// snapshot, before the solver reads those. Only the few at the edge of a pack take any work.

#include <cstdint>
#include <span>

#include <steer/groups/detail/crowd/settling/edge.hpp>
#include <steer/groups/detail/crowd/settling/gathering.hpp>

namespace steer::detail::inline STEER_ISA {

// An agent that meets the pack follows its edge, until it stops there.
template <Vector2 V>
void seek_room(const Snapshot<V>& snapshot, std::uint32_t at, SolverAgent<V>& agent, CrowdMemory<V>& memory) {
    Settling<V>& settling = memory.settling;
    settling.is_shifting = agent.passes_through;
    if (agent.passes_through) {
        settling.shifted_for += snapshot.dt;
        return;
    }
    if (settling.is_crowded_out || agent.distance_left <= same_point(agent.radius)) return;
    if (agent.is_settled() && snapshot.pack_radii[at] > 0 && !settling.has_range) {
        settling.is_crowded_out = true;  // the others may leave it no room to get any nearer
        return;
    }
    if (!memory.solver.meets_pack && !(settling.seeking_for > 0)) return;
    const PackEdge<V> edge = agent.is_settled() ? PackEdge<V>{} : find_edge(snapshot, at, settling);
    if (edge.is_followed) agent.detour = edge.along;
    if (edge.is_in_the_way && memory.solver.meets_pack) {
        settling.is_crowded_out = stops_at(edge, agent, settling, snapshot.pack_radii[at], snapshot.dt);
        settling.seeking_for += snapshot.dt;
        agent.stays = settling.is_crowded_out;
        if (agent.stays) agent.preferred = agent.detour = V(0);
    } else if (edge.is_followed || settling.seeking_for > 0) {
        const bool has_lost_edge = patience_spent(agent, settling) >= 2;
        settling.seeking_for = has_lost_edge ? 0 : settling.seeking_for + snapshot.dt;
    }
}

template <Vector2 V>
STEER_RARE void settle(Snapshot<V>& snapshot, std::span<CrowdMemory<V>> memories) {
    if (!snapshot.bounds.has_packs) return;
    const auto order = snapshot.cells.order();
    snapshot.pack_radii.assign(order.size(), 0);
    for (std::uint32_t at = 0; at < order.size(); ++at) {
        if (snapshot.agents[at].seeks_room && snapshot.pack_radii[at] == 0)
            Gathering<V>(snapshot, memories, at).guide_members();
    }
    for (std::uint32_t at = 0; at < order.size(); ++at) {
        if (snapshot.agents[at].steers) seek_room(snapshot, at, snapshot.agents[at], memories[order[at]]);
    }
}

}  // namespace steer::detail::inline STEER_ISA
