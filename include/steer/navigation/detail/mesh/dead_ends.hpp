#pragma once

// Labels the dead ends: the trees of open faces that hang off the rest by one edge (Demyen and Buro, 2006). A
// route enters one only to start or end there, so a search can skip the others. In a level with ragged walls,
// that is most of the faces.
//
// Each face of a dead end points to the neighbor on its way out. A face that is not labeled is only slower.

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <steer/navigation/detail/mesh/triangulation.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// The next face on the way out of a dead end, or none if the face is in none.
inline Id way_out(const Triangulation& mesh, Id face) {
    const std::uint8_t side = mesh.faces[face].way_out;
    const Id twin = side == Face::no_way_out ? none : mesh.twin(first_edge(face) + side);
    return twin == none ? none : face_of(twin);
}

// Whether the edge is no wall, and leads into no dead end.
inline bool is_way_on(const Triangulation& mesh, Id edge) {
    return (mesh.faces[face_of(edge)].ways_on >> (edge & 3) & 1) != 0;
}

// What `Face::ways_on` must be, given the ways out.
inline std::uint8_t find_ways_on(const Triangulation& mesh, Id face) {
    unsigned ways = 0;
    for (const Id edge : edges_of(face)) {
        if (mesh.twin(edge) != none && !mesh.is_wall(edge) && way_out(mesh, face_of(mesh.twin(edge))) != face)
            ways |= 1U << (edge & 3);
    }
    return static_cast<std::uint8_t>(ways);
}

// Unlabels a face and all on its way out, and adds them to a list.
inline void open_dead_end(Triangulation& mesh, Id face, std::vector<Id>& opened) {
    while (face != none) {
        opened.push_back(face);
        const Id next_face = way_out(mesh, face);
        mesh.faces[face].way_out = Face::no_way_out;
        face = next_face;
    }
}

// Brings the labels up to date, given a list of the changed faces and their neighbors.
inline void label_dead_ends(Triangulation& mesh, std::span<const Id> changed) {
    std::vector<Id> faces;
    for (const Id face : changed) {
        if (mesh.is_alive(face)) open_dead_end(mesh, face, faces);
    }
    mesh.afford(faces.size());
    for (const Id face : faces) mesh.faces[face].ways_on = find_ways_on(mesh, face);
    // A face with one way on is a dead end, and that may leave its neighbor with only one.
    for (Id face : faces) {
        while (mesh.faces[face].way_out == Face::no_way_out && !mesh.label(face).is_solid() &&
               std::has_single_bit(mesh.faces[face].ways_on)) {
            mesh.faces[face].way_out = static_cast<std::uint8_t>(std::countr_zero(mesh.faces[face].ways_on));
            const Id entry = mesh.twin(first_edge(face) + mesh.faces[face].way_out);
            face = face_of(entry);
            mesh.faces[face].ways_on &= static_cast<std::uint8_t>(~(1U << (entry & 3)));
        }
    }
}

}  // namespace steer::detail::inline STEER_ISA::mesh
