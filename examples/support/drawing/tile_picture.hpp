// A picture of a tile grid.
#pragma once

#include <algorithm>

#include <steer/navigation/tile_grid.hpp>

#include "examples/support/drawing/picture.hpp"

namespace sim {

inline View grid_view(const steer::TileGrid& grid) {
    return {.low = {0, 0}, .high = {grid.width(), grid.height()}, .y_down = true};
}

/// The walls as boxes: runs along a row, joined with equal runs below. A large map is sampled.
inline std::vector<Shape> wall_shapes(const steer::TileGrid& grid) {
    struct Wall {
        steer::Cell low, high;
    };
    const int stride = 1 + std::max(grid.width(), grid.height()) / 400;
    std::vector<Wall> walls;
    std::vector<std::size_t> last_at(static_cast<std::size_t>(grid.width()));  // by a wall's left edge
    for (int y = 0; y < grid.height(); y += stride) {
        for (int x = 0; x < grid.width(); x += stride) {
            const int left = x;
            while (x < grid.width() && !grid.is_open({x, y})) x += stride;
            if (x == left) continue;
            std::size_t& last = last_at[static_cast<std::size_t>(left)];
            if (walls.empty() || walls[last].low.x != left || walls[last].high != steer::Cell(x, y)) {
                last = walls.size();
                walls.push_back({{left, y}, {x, y}});
            }
            walls[last].high.y += stride;
        }
    }
    std::vector<Shape> shapes;
    shapes.reserve(walls.size());
    for (const Wall& wall : walls) {
        shapes.emplace_back(box(wall.low, wall.high, {colors::gray, 0.5, true}));
    }
    return shapes;
}

}  // namespace sim
