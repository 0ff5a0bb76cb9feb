#pragma once

// A piece of ground that is ready to go into a navigation mesh. detail/mesh/ground/piece.hpp has the steps.

#include <utility>

#include <steer/core/detail/aggregates.hpp>
#include <steer/core/detail/internals.hpp>
#include <steer/navigation/detail/mesh/ground/chunk.hpp>

namespace steer {

/// Ground for `NavMesh::add_chunk`. Making one is most of the work and touches no mesh, so any thread may do
/// it. It never changes, and its copies share their memory.
template <Vector2 V>
class MeshChunk {
    static_assert(detail::may_omit_fields<MeshPolygons<Scalar<V>>, MeshTiles<Scalar<V>>>);

public:
    /// The type of distances.
    using T = Scalar<V>;

    /// One with no ground, which a mesh refuses.
    MeshChunk() = default;

    /// Prepares polygons.
    explicit MeshChunk(MeshPolygons<T> polygons) : chunk_(std::move(polygons)) {}

    /// Prepares tiles.
    explicit MeshChunk(MeshTiles<T> tiles) : chunk_(std::move(tiles)) {}

    /// Whether the ground was taken. A mesh refuses a chunk whose status is not `ok`.
    [[nodiscard]] MeshResult result() const { return chunk_.result(); }

private:
    friend struct detail::Internals;

    detail::mesh::Chunk<T> chunk_;
};

}  // namespace steer
