#pragma once

// Draws a navigation mesh through a game's own sink.

#include <concepts>
#include <type_traits>
#include <utility>

#include <steer/debug/sink.hpp>
#include <steer/navigation/nav_mesh.hpp>

namespace steer {
namespace detail::inline STEER_ISA::mesh {

// Takes an edge of an open face.
inline DebugRole role_of(const Triangulation& mesh, Id edge) {
    if (mesh.is_wall(edge)) return DebugRole::limit;
    const Label& here = mesh.label(face_of(edge));
    const Label& beyond = mesh.label(face_of(mesh.twin(edge)));
    const bool is_same_area = !mesh.is_area_border(edge) && here.tile_cost == beyond.tile_cost;
    return is_same_area ? DebugRole::range : DebugRole::feeler;
}

// Takes an edge of an open face. Of an edge's two halves, only one is drawn.
inline bool is_drawn(const Level& level, Id edge) {
    const Surface& surface = level.surface;
    const Triangulation& mesh = surface.mesh;
    if (mesh.is_wall(edge)) return true;
    if (mesh.twin(edge) == none || mesh.twin(edge) < edge) return false;
    // Open ground has no end, so the edges that lead far out would show nothing of the level.
    const Box<Point> near_content = expanded(level.content, width_of(level.content));
    return role_of(mesh, edge) != DebugRole::range ||
           (contains(near_content, mesh.point(mesh.origin(edge))) &&
            contains(near_content, mesh.point(mesh.target(edge))));
}

// Where the slope along a face's side next changes after a point. A side has at most a few hundred pieces.
inline Point next_crease(const Surface& surface, Id face, Point point, const Segment<Point>& side) {
    const PlacedPatch* patch = surface.patch_of(face);
    const double stride = greater(distance_between(side.from, side.to) / 256, 2 * snap_distance);
    const double least_share = stride / distance_between(point, side.to);
    if (!patch || patch->patch->relief.is_level() || least_share >= 1) return side.to;
    const Facet facet = patch->facet_at(point + (side.to - point) * least_share);
    const double share = greater(part_inside(facet.corners, {point, side.to}).to, least_share);
    return share + least_share < 1 ? point + (side.to - point) * share : side.to;
}

// `to_sink` turns a place into the sink's kind of point.
template <Vector2 V, std::invocable<Place<V>> ToSink,
          DebugSinkOf<std::invoke_result_t<ToSink, Place<V>>> Sink>
void draw_world(Sink& sink, const World<V>& world, const ToSink& to_sink) {
    const Surface& surface = world.level().surface;
    const Triangulation& mesh = surface.mesh;
    const auto point_at = [&](const Spot& spot) { return to_sink(world.place_at(spot)); };
    constexpr bool is_3d = Vector3<std::invoke_result_t<ToSink, Place<V>>>;

    for (Id face = 0; face < mesh.faces.size(); ++face) {
        if (!mesh.is_alive(face) || mesh.label(face).is_solid()) continue;
        for (const Id edge : edges_of(face)) {
            if (!is_drawn(world.level(), edge)) continue;
            const Segment<Point> side = mesh.segment(edge);
            for (Point from = side.from; from != side.to;) {
                const Point to = is_3d ? next_crease(surface, face, from, side) : side.to;
                sink.line(point_at({face, std::exchange(from, to)}), point_at({face, to}),
                          role_of(mesh, edge));
            }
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

/// Draws a mesh in the 3D world, with the points that `NavMesh::to_position` gives. Its lines follow the true
/// heights. The roles are those of `draw_mesh`.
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
