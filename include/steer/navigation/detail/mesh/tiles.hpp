#pragma once

// The tiles of a mesh, which are painted onto ground that is blocked all over.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <steer/navigation/detail/level_change.hpp>
#include <steer/navigation/detail/mesh/canvas.hpp>
#include <steer/navigation/detail/mesh/outlines.hpp>
#include <steer/navigation/grid_layout.hpp>
#include <steer/navigation/mesh_polygons.hpp>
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
        label.set(Label::tile, !is_open);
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

// A grid with the same one covers the same ground.
inline std::uint64_t fingerprint_of(const TileGrid& grid, const GridLayout<Point>& layout) {
    Fingerprint hash;
    hash.mix(grid.width(), grid.height(), layout.cell_size, layout.origin);
    return hash.value();
}

// It keeps its own copy of the grid, to know what a changed cell was before.
struct TileLayer {
    TileGrid grid{};
    GridLayout<Point> layout{};
    ResetOnMove<std::uint64_t> source_fingerprint{};  // when the source's edits were last listed

    template <Real T>
    [[nodiscard]] MeshTiles<T> as_tiles(Ground ground) const {
        return {.grid = grid,
                .layout = {static_cast<T>(layout.cell_size), glm::vec<2, T>(layout.origin)},
                .ground = ground};
    }

    // The cells in which a source differs. Nothing if it has another size, or if painting all is quicker.
    std::optional<std::vector<Cell>> list_edits(const TileGrid& source, const Level& level) {
        // Painting one cell costs as much as so many cells or faces do in a build.
        constexpr std::size_t cells_per_edit = 256;
        constexpr std::size_t faces_per_edit = 4;
        if (source.width() != grid.width() || source.height() != grid.height()) return std::nullopt;
        std::vector<Cell> cells;
        const std::uint64_t before = std::exchange(source_fingerprint, source.fingerprint());
        const auto compare = [&](Cell cell) {
            if (source.is_open(cell) != grid.is_open(cell) || source.cost(cell) != grid.cost(cell))
                cells.push_back(cell);
        };
        if (before == source.fingerprint() || Internals::journal(source).for_each_since(before, compare))
            return cells;
        const bool has_costs = !source.is_uniform() || !grid.is_uniform();
        for (int y = 0; y < grid.height(); ++y) {
            for (int word = 0; 64 * word < grid.width(); ++word) {
                if (!has_costs && source.rows().word(word, y) == grid.rows().word(word, y)) continue;
                for (int x = 64 * word; x < lesser(64 * word + 64, grid.width()); ++x) compare({x, y});
            }
        }
        if (cells.size() >
            grid.cell_count() / cells_per_edit + level.surface.mesh.face_count() / faces_per_edit)
            return std::nullopt;
        return cells;
    }

    // Takes over one cell and paints it, and tells what that has changed.
    template <Vector2 V>
    LevelChange<V> take_over(const TileGrid& source, Cell cell, Canvas& canvas) {
        const bool is_open = source.is_open(cell);
        const LevelChange<V> change{
            .box = {V(layout.to_world(Point(cell))), V(layout.to_world(Point(cell) + 1.0))},
            .adds_wall = !is_open && grid.is_open(cell),
            .removes_wall = is_open && !grid.is_open(cell),
            .raises_cost = is_open && source.cost(cell) > grid.cost(cell),
            .lowers_cost = is_open && source.cost(cell) < grid.cost(cell)};
        if (grid.set_blocked(cell, !is_open) && grid.set_cost(cell, source.cost(cell)))
            paint_tiles(canvas, grid, layout, cell, cell + 1);
        return change;
    }
};

}  // namespace steer::detail::inline STEER_ISA::mesh
