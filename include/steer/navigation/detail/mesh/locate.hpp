#pragma once

// Point location: finds the face that holds a point, by walking there.

#include <cstddef>
#include <cstdint>

#include <steer/navigation/detail/mesh/triangulation.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// Where a walk toward a point ended: in the face that holds it, or at an edge that it may not cross.
struct Location {
    Id face = none;
    Id beyond = none;  // that edge, if the point is outside the face's patch
};

// Finds a point by walking from a face, within its patch, across any edge that has the point beyond it. This
// is the stochastic walk of Devillers, Pion and Teillaud, "Walking in a Triangulation", 2002: trying the
// edges in a varying order keeps it from circling. Only a patch with a hole in it could do that, and the walk
// then ends where it is.
inline Location walk_in_patch(const Triangulation& mesh, Id face, LatticePoint point,
                              bool may_leave = false) {
    const Id patch = mesh.label(face).patch;
    std::size_t steps_left = 4 * mesh.faces.size();
    for (std::uint32_t order = 0;; order = order * 1664525 + 1013904223) {
        Id edge = first_edge(face) + (order >> 16) % 3;
        Location found{face};
        for (int i = 0; i < 3 && found.face == face; ++i, edge = next(edge)) {
            if (turn(mesh.at(mesh.origin(edge)), mesh.at(mesh.target(edge)), point) >= 0) continue;
            const Id twin = mesh.twin(edge);
            if (twin != none && (may_leave || mesh.label(face_of(twin)).patch == patch)) {
                face = face_of(twin);
            } else {
                found.beyond = edge;
            }
        }
        if (found.face == face) return found;
        if (--steps_left == 0 || !mesh.afford(4)) return {face};
    }
}

// The same, for a point that is in the patch or within rounding of it. Rounding dents a patch's border, and
// a walk that a dent has stopped starts again from each of the border's other edges.
inline Location locate(const Triangulation& mesh, Id face, LatticePoint point) {
    const auto miss_of = [&](const Location& found) {
        if (found.beyond == none) return 0.0;
        const auto [from, to, radius] = mesh.segment(found.beyond);
        return distance_between(nearest_on(from, to, Point(point)), Point(point));
    };
    Location best = walk_in_patch(mesh, face, point);
    const Id first = best.beyond;
    for (Id edge = first; miss_of(best) > 2 * snap_distance;) {
        edge = next(edge);
        while (mesh.twin(edge) != none &&
               mesh.label(face_of(mesh.twin(edge))).patch == mesh.label(face).patch)
            edge = next(mesh.twin(edge));
        if (edge == first || !mesh.afford(1)) break;
        const Location other = walk_in_patch(mesh, face_of(edge), point);
        if (miss_of(other) < miss_of(best)) best = other;
    }
    if (miss_of(best) <= 2 * snap_distance) return best;
    // Rounding may even have cut a corner off the patch, so that the way to the rest leads through another.
    const Location other = walk_in_patch(mesh, best.face, point, true);
    return miss_of(other) < miss_of(best) ? other : best;
}

}  // namespace steer::detail::inline STEER_ISA::mesh
