#pragma once

// A navigation mesh as Recast or an engine baked it, for `NavMesh::set_polygons`.

#include <cstddef>
#include <cstdint>
#include <vector>

#include <steer/core/ground.hpp>

namespace steer {

/// Convex polygons in 3D, on which an agent's center may go. They may lie above one another. Two faces are
/// joined where they share both vertices of an edge, by index.
template <Real T>
struct MeshPolygons {
    /// The most vertices that one face may have.
    static constexpr std::size_t max_face_size = 256;

    /// The corners of the faces.
    std::vector<glm::vec<3, T>> vertices{};
    /// For each face, the indices of its vertices in either winding. A face need not be flat. One that has no
    /// area as seen from above is left out, but still joins its neighbors.
    std::vector<std::vector<std::uint32_t>> faces{};
    /// For each face its area, from 0 to 63, or nothing to put all in area 0.
    std::vector<std::uint8_t> areas{};
    /// The plane that the ground lies in. The remaining axis is up.
    Ground ground = Ground::xz;
    /// The radius that the polygons were baked for. Bodies up to it may go right to the edge, and larger ones
    /// keep the difference from it.
    T baked_radius = 0;
};

/// Why polygons were refused.
enum class MeshStatus {
    ok,                     ///< They were taken.
    bad_index,              ///< A face names a vertex that does not exist.
    not_finite,             ///< A face has a vertex that is NaN or infinite.
    not_convex,             ///< A face is not convex, as seen from above.
    edge_with_three_faces,  ///< A face is the third on one of its edges.
    too_many_vertices,      ///< A face has more than `max_face_size` vertices.
    bad_area,    ///< A face has an area over 63, or `areas` ends before that face or after the last.
    bad_radius,  ///< `baked_radius` is negative or not finite.
    no_ground,   ///< No face has any area as seen from above. Is the right axis up?
};

/// The outcome of `NavMesh::set_polygons`.
struct MeshResult {
    MeshStatus status = MeshStatus::ok;  ///< What was wrong, if anything.
    std::size_t face = 0;                ///< The index of the face at fault, where the status names one.
};

}  // namespace steer
