#pragma once

// Ground as a game has it, for `NavMesh::set_polygons` and `MeshChunk`: polygons or tiles, and their heights.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <steer/core/ground.hpp>
#include <steer/navigation/grid_layout.hpp>
#include <steer/navigation/tile_grid.hpp>

namespace steer {

/// Heights on a square grid, of any fineness. The diagonal from its lowest coordinates to its highest cuts
/// each cell into two flat triangles.
template <Real T>
struct HeightMap {
    std::vector<T> heights{};  ///< Row by row, with x running along each row. Empty for no map.
    std::size_t columns = 0;   ///< The number of heights in a row. There are at least two rows of two.
    T spacing = 1;             ///< The distance between two neighbors.
    glm::vec<2, T> origin{0};  ///< Where the first one lies, as seen from above.
};

/// Puts steep ground in an area, so that a filter can make it dear or closed.
template <Real T>
struct SlopeArea {
    T angle = 0;            ///< Ground that is steeper than this, in radians, is in the area.
    std::uint8_t area = 0;  ///< From 0 to 63.
};

/// Convex polygons in 3D, on which an agent's center may go. They may lie above one another. Faces are joined
/// wherever their edges run along each other.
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
    /// More faces, after those in `faces`, as one flat array.
    std::vector<std::uint32_t> indices{};
    /// How many of `indices` each of those faces takes, or nothing for triangles.
    std::vector<std::uint32_t> face_sizes{};
    /// Whether faces are joined by where they are. If not, they must share both vertices of an edge by index.
    bool welds = true;
    /// How far apart two edges may be from above, and be joined. Too much closes thin walls. By default it is
    /// 1/1000 of a usual edge, or 1/16 of `baked_radius` if that is more.
    std::optional<T> weld_distance{};
    /// The same in height. Too much turns a ledge into a step. By default it is 1/200 of a usual edge, or 1.5
    /// times `baked_radius` if that is more.
    std::optional<T> weld_height{};
    /// The corners of triangles that have the true heights. They need not line up with the faces.
    std::vector<glm::vec<3, T>> detail_vertices{};
    /// Three indices into `detail_vertices` for each of those triangles. A face that they do not cover keeps
    /// its own heights.
    std::vector<std::uint32_t> detail_indices{};
    /// The true heights of ground with one floor, in place of detail. With no faces, all of it is ground.
    HeightMap<T> height_map{};
    /// The areas of steep ground. Later ones cover earlier ones and the faces' own.
    std::vector<SlopeArea<T>> slope_areas{};
};

/// The open cells of a grid, with their costs, as a `MeshChunk` takes them.
template <Real T>
struct MeshTiles {
    TileGrid grid{};                          ///< The cells.
    GridLayout<glm::vec<2, T>> layout{};      ///< Where they lie.
    T elevation = 0;                          ///< That of all of them, unless there is a height map.
    HeightMap<T> height_map{};                ///< It must cover the grid.
    std::vector<SlopeArea<T>> slope_areas{};  ///< As for `MeshPolygons`.
    Ground ground = Ground::xz;               ///< The plane that the ground lies in.
};

/// Why ground was refused.
enum class MeshStatus {
    ok,          ///< It was taken.
    bad_index,   ///< A face names a vertex that does not exist, or `indices` does not end with a face.
    not_finite,  ///< A face has a vertex that is NaN or infinite.
    not_convex,  ///< A face is not convex, as seen from above.
    edge_with_three_faces,  ///< A face is the third that names both vertices of an edge.
    too_many_vertices,      ///< A face has more than `max_face_size` vertices.
    bad_area,    ///< An area is over 63, `areas` ends before that face or after the last, or an angle is bad.
    bad_radius,  ///< `baked_radius` is negative or not finite.
    no_ground,   ///< No face has any area as seen from above. Is the right axis up?
    bad_weld,    ///< `weld_distance` or `weld_height` is negative or not finite.
    bad_detail,  ///< The detail triangle with the number `face` has a bad index, or a vertex that is not
                 ///< finite.
    bad_heights,  ///< The height map is no whole grid of finite numbers, does not cover the ground, comes
                  ///< with detail, or is for ground that has floors.
};

/// The outcome of `NavMesh::set_polygons`, or of making a `MeshChunk`.
struct MeshResult {
    MeshStatus status = MeshStatus::ok;  ///< What was wrong, if anything.
    std::size_t face = 0;                ///< The index of the face at fault, where the status names one.
    /// How many parts the ground has that no walk leads between. More than you expect means an open seam.
    std::size_t islands = 0;
};

}  // namespace steer
