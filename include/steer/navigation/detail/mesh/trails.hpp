#pragma once

// Keeps changes local. A search for gaps looks from a corner across several faces, and leaves a trail on the
// edges that it crosses. After a change, the trails lead back to the corners that must search again.

#include <concepts>
#include <cstdint>
#include <utility>
#include <vector>

#include <steer/navigation/detail/mesh/triangulation.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

inline std::uint8_t trail_bit(Id edge) { return static_cast<std::uint8_t>(1U << (edge & 3)); }

// Notes a look that enters a face by one edge and leaves it by another. For a look from the face's own apex,
// the two are the same.
inline void leave_trail(Triangulation& mesh, Id entry, Id exit) {
    mesh.half_edge(exit).trails |= trail_bit(entry);
}

// Calls visit(corner) for each corner that has looked into a changed face from outside. It wipes the trails
// that it follows, so all those corners must look again.
template <std::invocable<Id> Visit>
void for_each_watcher(Triangulation& mesh, const Visit& visit) {
    std::vector<Id> exits;
    const auto go_back_through = [&](Id entry) {
        const Id exit = mesh.twin(entry);
        if (exit != none && !mesh.faces[face_of(exit)].is_changed) exits.push_back(exit);
    };
    for (const Id face : mesh.changed_faces) {
        for (const Id edge : edges_of(face)) {
            mesh.half_edge(edge).trails = 0;
            go_back_through(edge);
        }
    }
    while (!exits.empty()) {
        const Id exit = exits.back();
        exits.pop_back();
        const std::uint8_t trails = std::exchange(mesh.half_edge(exit).trails, 0);
        if ((trails & trail_bit(exit)) != 0) visit(mesh.apex(exit));
        for (const Id entry : {next(exit), previous(exit)}) {
            if ((trails & trail_bit(entry)) != 0) go_back_through(entry);
        }
    }
}

}  // namespace steer::detail::inline STEER_ISA::mesh
