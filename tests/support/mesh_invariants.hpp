#pragma once

// What must hold of a navigation mesh's triangulation after every change.

#include <string>
#include <vector>

#include <steer/navigation/nav_mesh.hpp>

namespace support {

inline std::string broken_edge_rule(const steer::detail::mesh::Triangulation& mesh,
                                    steer::detail::mesh::Id edge) {
    using namespace steer::detail::mesh;
    if (exact_turn(mesh.point(mesh.origin(edge)), mesh.point(mesh.target(edge)),
                   mesh.point(mesh.apex(edge))) <= 0)
        return "a face is not counterclockwise";
    if (mesh.vertices[mesh.origin(edge)].is_touched) return "a vertex is still marked";
    if (mesh.half_edge(edge).is_locked) return "an edge is still locked";
    if (mesh.vertices[mesh.origin(edge)].edge == none) return "a face has a removed vertex";
    const Id twin = mesh.twin(edge);
    if (twin == none) return "";
    if (!mesh.is_alive(face_of(twin)) || mesh.twin(twin) != edge || mesh.origin(twin) != mesh.target(edge))
        return "twins disagree";
    if (mesh.half_edge(twin).gap != mesh.half_edge(edge).gap) return "twins have different gaps";
    // Where the four corners are within rounding of one circle, the test may be sure from one side only.
    const auto is_flippable = [&](Id half) {
        const auto [from, to, radius] = mesh.segment(half);
        return is_in_circle(from, to, mesh.point(mesh.apex(half)), mesh.point(mesh.apex(mesh.twin(half))));
    };
    if (!mesh.is_constraint(edge) && is_flippable(edge) && is_flippable(twin))
        return "an edge is not Delaunay";
    return "";
}

// `face_count` and `is_on_wall` are what the faces say of the vertex.
inline std::string broken_vertex_rule(const steer::detail::mesh::Triangulation& mesh,
                                      steer::detail::mesh::Id vertex, int face_count, bool is_on_wall) {
    using namespace steer::detail::mesh;
    const Id edge = mesh.vertices[vertex].edge;
    if (edge == none) return "";
    if (mesh.origin(edge) != vertex) return "a vertex's edge starts elsewhere";
    mesh.for_each_around(vertex, [&](Id) { --face_count; });
    if (face_count != 0) return "a vertex's faces are not one fan";
    if (mesh.vertices[vertex].is_on_wall != is_on_wall) return "is_on_wall is wrong";
    const bool is_on_area =
        mesh.find_around(vertex, [&](Id around) { return mesh.is_area_border(around); }) != none;
    if (is_on_area && !mesh.vertices[vertex].is_on_area) return "is_on_area is wrong";
    return "";
}

// The first rule that is broken, or an empty string.
template <steer::Vector2 V>
std::string broken_rule(const steer::NavMesh<V>& nav_mesh) {
    using namespace steer::detail::mesh;
    const Triangulation& mesh = steer::detail::Internals::world(nav_mesh).level().surface.mesh;
    std::vector<int> face_counts(mesh.vertices.size());
    std::vector<bool> is_on_wall(mesh.vertices.size());
    std::size_t alive = 0;
    for (Id face = 0; face < mesh.faces.size(); ++face) {
        if (!mesh.is_alive(face)) continue;
        ++alive;
        if (mesh.faces[face].is_changed || mesh.faces[face].is_visited) return "a face is still marked";
        if (mesh.faces[face].ways_on != find_ways_on(mesh, face)) return "ways_on is wrong";
        for (const Id edge : edges_of(face)) {
            if (std::string rule = broken_edge_rule(mesh, edge); !rule.empty()) return rule;
            ++face_counts[mesh.origin(edge)];
            if (!mesh.label(face).is_solid() && mesh.is_wall(edge))
                is_on_wall[mesh.origin(edge)] = is_on_wall[mesh.target(edge)] = true;
        }
    }
    if (alive != mesh.face_count()) return "the face count is wrong";
    for (Id vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        std::string rule = broken_vertex_rule(mesh, vertex, face_counts[vertex], is_on_wall[vertex]);
        if (!rule.empty()) return rule;
    }
    return mesh.finish_loading() ? "" : "a load would refuse it";
}

}  // namespace support
