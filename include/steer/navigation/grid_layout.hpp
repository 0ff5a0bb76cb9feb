#pragma once

// Between a tile grid's cells and the world.

#include <steer/core/assert.hpp>
#include <steer/core/vector.hpp>

namespace steer {

/// Where a grid lies in the world.
template <Vector2 V>
struct GridLayout {
    Scalar<V> cell_size = 1;  ///< The side of a cell, as a distance in the world. It must be positive.
    V origin{0};              ///< The world position of the corner (0, 0) of cell (0, 0).

    /// A world position as a point in cells.
    [[nodiscard]] glm::dvec2 to_cells(Exactly<V> point) const {
        STEER_ASSERT(cell_size > 0, "layout.cell_size must be positive");
        return glm::dvec2(point - origin) / static_cast<double>(cell_size);
    }

    /// A point in cells as a world position.
    [[nodiscard]] V to_world(glm::dvec2 point) const { return origin + V(point) * cell_size; }
};

}  // namespace steer
