#pragma once

// What a `NavVolume` is given beside its obstacles, and what it answers.

#include <cstddef>
#include <vector>

#include <steer/core/handle.hpp>
#include <steer/core/vector.hpp>

namespace steer {

namespace detail {
struct PartTag;
}  // namespace detail

/// Names some triangles or voxels of a `NavVolume`. Once they are removed, the handle is stale and is
/// refused.
using PartHandle = detail::Handle<detail::PartTag>;

/// Solid cubes on a grid.
template <Real T>
struct Voxels {
    /// The solid cells, in any order. The cell (x, y, z) reaches from there to (x + 1, y + 1, z + 1).
    std::vector<glm::ivec3> cells{};
    glm::vec<3, T> origin{0};  ///< The position of the lowest corner of the cell (0, 0, 0).
    T cell_size = 1;           ///< The length of a cell's side.
};

/// Whether a `NavVolume` took a part.
enum class VolumeStatus {
    ok,          ///< It was taken.
    empty,       ///< It has no triangle or no cell.
    bad_index,   ///< A triangle names a vertex that does not exist, or the indices do not end with one.
    not_finite,  ///< A triangle or a cell has a corner that is NaN or infinite.
    bad_size,    ///< `cell_size` is not positive.
    too_large,   ///< The volume would have more than `NavVolume::max_items`.
};

/// What became of a part that was given to a `NavVolume`.
struct VolumeResult {
    VolumeStatus status = VolumeStatus::ok;  ///< What was wrong, if anything.
    std::size_t index = 0;                   ///< That of the triangle or the cell at fault.
    PartHandle part{};                       ///< Empty unless the status is `ok`.
};

}  // namespace steer
