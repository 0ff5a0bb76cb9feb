#pragma once

// Draws a navigation mesh through a game's own sink.

#include <concepts>
#include <type_traits>

#include <steer/debug/sink.hpp>
#include <steer/navigation/nav_mesh.hpp>

namespace steer {
namespace detail::inline STEER_ISA::mesh {

// Takes an edge of an open face.
inline DebugRole role_of(const Triangulation& mesh, Id edge) {
    if (mesh.is_wall(edge)) return DebugRole::limit;
    const Label& here = mesh.label(face_of(edge));
    const Label& beyond = mesh.label(face_of(mesh.twin(edge)));
    const bool is_same_area = here.area == beyond.area && here.tile_cost == beyond.tile_cost;
    return is_same_area ? DebugRole::range : DebugRole::feeler;
}

// Takes an edge of an open face. Of an edge's two halves, only one is drawn.
inline bool is_drawn(const Surface& surface, Id edge) {
    const Triangulation& mesh = surface.mesh;
    if (mesh.is_wall(edge)) return true;
    if (mesh.twin(edge) == none || mesh.twin(edge) < edge) return false;
    // Open ground has no end, so the edges out to the lattice's rim would show nothing of the level.
    const auto is_on_rim = [&](Id vertex) { return largest_component(mesh.point(vertex)) >= lattice_limit; };
    return surface.has_floors() || role_of(mesh, edge) != DebugRole::range ||
           !(is_on_rim(mesh.origin(edge)) || is_on_rim(mesh.target(edge)));
}

// `to_sink` turns a place into the sink's kind of point.
template <Vector2 V, std::invocable<Place<V>> ToSink,
          DebugSinkOf<std::invoke_result_t<ToSink, Place<V>>> Sink>
void draw_world(Sink& sink, const World<V>& world, const ToSink& to_sink) {
    const Surface& surface = world.level().surface;
    const Triangulation& mesh = surface.mesh;
    const auto point_at = [&](const Spot& spot) { return to_sink(world.place_at(spot)); };

    for (Id face = 0; face < mesh.faces.size(); ++face) {
        if (!mesh.is_alive(face) || mesh.label(face).is_solid()) continue;
        for (const Id edge : edges_of(face)) {
            if (!is_drawn(surface, edge)) continue;
            const Segment<Point> side = mesh.segment(edge);
            sink.line(point_at({face, side.from}), point_at({face, side.to}), role_of(mesh, edge));
        }
    }
    for (const Link& link : world.level().links) {
        const auto from = point_at(link.ends[0]);
        const auto to = point_at(link.ends[1]);
        const Scalar<V> ring = magnitude(to - from) / 16;  // a link has no size but its length
        sink.line(from, to, DebugRole::path);
        sink.circle(from, ring, DebugRole::path);
        if (!link.is_one_way) sink.circle(to, ring, DebugRole::path);
    }
}

}  // namespace detail::inline STEER_ISA::mesh

/// Draws a mesh in the 3D world, with the points that `NavMesh::to_position` gives. The roles are those of
/// `draw_mesh`.
template <Vector2 V, DebugSinkOf<typename NavMesh<V>::Position> Sink>
void draw_mesh_3d(Sink& sink, const NavMesh<V>& mesh) {
    detail::mesh::draw_world(sink, detail::Internals::world(mesh),
                             [&](const Place<V>& place) { return mesh.to_position(place); });
}

/// Draws each edge of the open faces once: walls as `limit`, borders between areas or tile costs as `feeler`,
/// and the rest as `range`. A link is a `path`, with a circle at each end where it may be entered. A sink
/// that takes 2D points gets the mesh as seen from above, and one that takes only 3D points gets its floors.
template <Vector2 V, class Sink>
requires DebugSinkOf<Sink, V> || DebugSinkOf<Sink, typename NavMesh<V>::Position>
void draw_mesh(Sink& sink, const NavMesh<V>& mesh) {
    if constexpr (DebugSinkOf<Sink, V>) {
        detail::mesh::draw_world(sink, detail::Internals::world(mesh),
                                 [](const Place<V>& place) { return place.point; });
    } else {
        draw_mesh_3d(sink, mesh);
    }
}

}  // namespace steer
