#pragma once

// Paints a tile grid onto ground that is blocked all over.

#include <cstddef>
#include <vector>

#include <steer/navigation/detail/mesh/canvas.hpp>
#include <steer/navigation/detail/mesh/outlines.hpp>
#include <steer/navigation/grid_layout.hpp>
#include <steer/navigation/tile_grid.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// Paints the cells from `low` up to `high` like the first of them.
inline void paint_tiles(Canvas& canvas, const TileGrid& grid, const GridLayout<Point>& layout, Cell low,
                        Cell high) {
    const bool is_open = grid.is_open(low);
    const float cost = is_open ? grid.cost(low) : 1;
    const Outline outline = outline_of(
        canvas.lattice().from_world(Box<Point>{layout.to_world(Point(low)), layout.to_world(Point(high))}));
    canvas.paint(cost == 1 ? outline : subdivided(outline), {.is_pinned = cost != 1}, [&](Label& label) {
        label.is_tile = !is_open;
        label.tile_cost = cost;
    });
}

// Covers the open cells with few rectangles: each grows along its row, and then over the rows that match.
inline void paint_open_tiles(Canvas& canvas, const TileGrid& grid, const GridLayout<Point>& layout) {
    std::vector<int> painted_until(static_cast<std::size_t>(grid.width()));  // a row for each column
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x) {
            const auto matches = [&, cost = grid.cost({x, y})](Cell cell) {
                return grid.is_open(cell) && painted_until[static_cast<std::size_t>(cell.x)] <= y &&
                       grid.cost(cell) == cost;
            };
            if (!matches({x, y})) continue;
            Cell end(x + 1, y + 1);
            while (matches({end.x, y})) ++end.x;
            for (int column = x; matches({column, end.y});) {
                if (++column < end.x) continue;
                column = x;
                ++end.y;
            }
            paint_tiles(canvas, grid, layout, {x, y}, end);
            std::fill(painted_until.begin() + x, painted_until.begin() + end.x, end.y);
        }
    }
}

}  // namespace steer::detail::inline STEER_ISA::mesh
