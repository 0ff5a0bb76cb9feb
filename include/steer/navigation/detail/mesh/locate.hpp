#pragma once

// Point location: finds the face that holds a point, by walking there.

#include <concepts>
#include <cstdint>

#include <steer/navigation/detail/mesh/triangulation.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// A point on the mesh. Its face says which floor it is on.
struct Spot {
    Id face = none;
    Point point{0};
};

// Where a walk toward a point ended: in the face that holds it, or at an edge that it may not cross.
struct Location {
    Id face = none;
    Id beyond = none;  // that edge, if the point is outside the face's patch
};

// Finds a point of the lattice by walking from a face, across any edge that has the point beyond it. This is
// the stochastic walk of Devillers, Pion and Teillaud, "Walking in a Triangulation", 2002: trying the edges
// in a varying order keeps it from circling. It cannot go around a hole, so in a patch it must start nearby.
inline Location locate(const Triangulation& mesh, Id face, Point point, bool may_leave_patch = false) {
    const Id patch = mesh.label(face).patch;
    std::size_t steps_left = 4 * mesh.faces.size();
    for (std::uint32_t order = 0;; order = order * 1664525 + 1013904223) {
        Id edge = first_edge(face) + (order >> 16) % 3;
        Location found{face};
        for (int i = 0; i < 3 && found.face == face; ++i, edge = next(edge)) {
            if (exact_turn(mesh.point(mesh.origin(edge)), mesh.point(mesh.target(edge)), point) >= 0)
                continue;
            const Id twin = mesh.twin(edge);
            if (twin != none && (may_leave_patch || mesh.label(face_of(twin)).patch == patch)) {
                face = face_of(twin);
            } else {
                found.beyond = edge;
            }
        }
        if (found.face == face) return found;
        if (--steps_left == 0 || !mesh.afford(4)) return {face};
    }
}

// Where a straight walk ended, and the edge that stopped it, if any did.
struct WalkEnd {
    Spot spot;
    Id edge = none;
};

// The edge by which a straight line leaves a face, or none if it ends there.
inline Id exit_edge(const Triangulation& mesh, Id face, Id entry, Point from, Point to) {
    Id exit = none;
    for (const Id edge : edges_of(face)) {
        if (edge == entry || turn(mesh.point(mesh.origin(edge)), mesh.point(mesh.target(edge)), to) >= 0)
            continue;
        if (exit == none) {
            exit = edge;
            continue;
        }
        // The end is beyond two edges, so the vertex between them decides.
        const Id right = next(exit) == edge ? exit : edge;
        return turn(from, to, mesh.point(mesh.target(right))) > 0 ? right : next(right);
    }
    return exit;
}

// Where a straight line leaves a face by an edge.
inline Point crossing_of(const Triangulation& mesh, Id exit, Point from, Point to) {
    const auto [a, b, radius] = mesh.segment(exit);
    const double before = turn(a, b, from);
    return from + (to - from) * share(before, before - turn(a, b, to));
}

// Walks straight toward a point. At each face it calls may_go_on(face, entry, exit), and stops at the exit if
// that is false. The entry of the first face is none, and so is the exit of the last.
template <std::predicate<Id, Id, Id> MayGoOn>
WalkEnd walk_straight(const Triangulation& mesh, const Spot& from, Point to, const MayGoOn& may_go_on) {
    Id face = from.face;
    Id entry = none;
    for (std::size_t faces_left = mesh.faces.size();; --faces_left) {
        const Id exit = exit_edge(mesh, face, entry, from.point, to);
        const bool goes_on = may_go_on(face, entry, exit);
        if (exit == none) return {{face, to}};
        if (!goes_on || mesh.twin(exit) == none || faces_left == 0)
            return {{face, crossing_of(mesh, exit, from.point, to)}, exit};
        entry = mesh.twin(exit);
        face = face_of(entry);
    }
}

// The same, stopped only by the end of the mesh.
inline WalkEnd walk_anywhere(const Triangulation& mesh, const Spot& from, Point to) {
    return walk_straight(mesh, from, to, [](Id, Id, Id) { return true; });
}

// The same, stopped by the end of the patch.
inline WalkEnd walk_in_patch(const Triangulation& mesh, const Spot& from, Point to) {
    return walk_straight(mesh, from, to, [&](Id, Id, Id exit) {
        return mesh.afford(4) && (exit == none || !mesh.is_patch_border(exit));
    });
}

// The face of a patch in which a straight walk from a vertex to a point starts, or none.
inline Id face_toward(const Triangulation& mesh, Id vertex, Point point, Id patch) {
    const Point from = mesh.point(vertex);
    const Id edge = mesh.find_around(vertex, [&](Id each) {
        return mesh.label(face_of(each)).patch == patch &&
               turn(from, mesh.point(mesh.target(each)), point) >= 0 &&
               turn(mesh.point(mesh.apex(each)), from, point) >= 0;
    });
    return edge == none ? none : face_of(edge);
}

}  // namespace steer::detail::inline STEER_ISA::mesh
