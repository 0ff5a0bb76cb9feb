#pragma once

// Keeps changes local. A search for gaps looks from a corner across several faces, and leaves a trail on the
// edges that it crosses. After a change, the trails lead back to the corners that must search again.
//
// Trails run into one another, and could lead on across the whole level. So each edge also notes the most
// faces that any look had crossed to get there.

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <utility>
#include <vector>

#include <steer/navigation/detail/mesh/triangulation.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

inline std::uint8_t trail_bit(Id edge) { return static_cast<std::uint8_t>(1U << (edge & 3)); }

// Notes a look that enters its nth face by one edge and leaves it by another. For a look from the face's own
// apex, the two are the same.
inline void leave_trail(Triangulation& mesh, Id entry, Id exit, std::size_t depth) {
    HalfEdge& half = mesh.half_edge(exit);
    half.trails |= trail_bit(entry);
    half.trail_depth =
        greater(half.trail_depth, static_cast<std::uint8_t>(lesser(depth, HalfEdge::any_depth)));
}

// Calls visit(corner) for at least each corner that has looked into a changed face from outside. It wipes the
// trails in those faces, so all these corners must look again.
template <std::invocable<Id> Visit>
void for_each_watcher(Triangulation& mesh, const Visit& visit) {
    std::vector<std::pair<std::uint8_t, Id>> exits;  // a heap, by how many more faces a trail may lead back
    const auto go_back_through = [&](Id entry, std::uint8_t depth) {
        const Id exit = mesh.twin(entry);
        if (exit == none || mesh.half_edge(exit).trails == 0 || depth == 0) return;
        exits.emplace_back(lesser(depth, mesh.half_edge(exit).trail_depth), exit);
        std::push_heap(exits.begin(), exits.end());
    };
    for_each_edge(mesh.changed_faces,
                  [&](Id edge) { mesh.half_edge(edge).trails = mesh.half_edge(edge).trail_depth = 0; });
    for_each_edge(mesh.changed_faces, [&](Id edge) { go_back_through(edge, HalfEdge::any_depth); });
    std::vector<std::pair<std::uint8_t, Id>> followed;  // trails that are taken away until the end
    while (!exits.empty() && mesh.afford(1)) {
        std::pop_heap(exits.begin(), exits.end());
        const auto [depth, exit] = exits.back();
        exits.pop_back();
        const std::uint8_t trails = std::exchange(mesh.half_edge(exit).trails, 0);
        if (trails != 0) followed.emplace_back(trails, exit);
        if ((trails & trail_bit(exit)) != 0) visit(mesh.apex(exit));
        for (const Id entry : {next(exit), previous(exit)}) {
            if ((trails & trail_bit(entry)) != 0)
                go_back_through(
                    entry, static_cast<std::uint8_t>(depth - (depth % HalfEdge::any_depth != 0 ? 1 : 0)));
        }
    }
    for (const auto& [trails, exit] : followed) mesh.half_edge(exit).trails = trails;
}

}  // namespace steer::detail::inline STEER_ISA::mesh
