#pragma once

// Keeps changes local beside empty ground. Across that, one vertex would be joined to a whole row of others,
// and any change would have to flip all those edges. So such a fan is broken up by vertices in the open, as
// in Delaunay refinement (Ruppert, 1995). They are no walls, and routes pass them on either side.

#include <optional>
#include <vector>

#include <steer/navigation/detail/mesh/editor.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// Where a spacer should go, if the face is a long and thin part of a fan.
inline std::optional<Point> spacer_in(const Triangulation& mesh, Id face) {
    constexpr double least_aspect = 3;
    constexpr int most_faces = 12;  // around one vertex
    const auto squared_length = [&](Id edge) {
        return squared(mesh.point(mesh.target(edge)) - mesh.point(mesh.origin(edge)));
    };
    for (const Id base : edges_of(face)) {
        const double side = squared_length(next(base));
        if (side < square(mesh.widest_gap / 4) || side < square(least_aspect) * squared_length(base))
            continue;
        int count = 0;
        if (mesh.find_around(mesh.apex(base), [&](Id) { return ++count > most_faces; }) == none) break;
        const Point middle = (mesh.point(mesh.origin(base)) + mesh.point(mesh.target(base))) / 2.0;
        return middle + (mesh.point(mesh.apex(base)) - middle) / 4.0;
    }
    return std::nullopt;
}

// Breaks up the fans that the changed faces are part of.
inline void add_spacers(Editor& editor) {
    Triangulation& mesh = editor.mesh;
    std::vector<Id> faces = mesh.changed_faces;
    // The count only guards against fans between constraints, which no spacer breaks up.
    for (std::size_t spacers_left = faces.size() / 4; !faces.empty() && spacers_left > 0;) {
        const Id face = faces.back();
        faces.pop_back();
        const auto point = mesh.is_alive(face) && mesh.afford(1) ? spacer_in(mesh, face) : std::nullopt;
        if (!point) continue;
        --spacers_left;
        mesh.for_each_around(editor.vertex_at(*point, face),
                             [&](Id edge) { faces.push_back(face_of(edge)); });
    }
}

}  // namespace steer::detail::inline STEER_ISA::mesh
