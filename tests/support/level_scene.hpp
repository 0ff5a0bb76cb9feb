#pragma once

// What both engines of the level benchmark get from a map: boxes, trips and buildings. A cell is 1 unit wide.

#include <algorithm>
#include <cstdint>
#include <vector>

#include <steer/core/box.hpp>
#include <steer/core/random.hpp>
#include <steer/navigation/tile_grid.hpp>

namespace support {

using Rectangle = steer::Box<glm::vec2>;

// The side of the tiles that Recast bakes, in cells of the map.
inline constexpr int baked_tile_side = 32;

inline glm::vec2 cell_center(steer::Cell cell) { return glm::vec2(cell) + 0.5F; }

// The open or the blocked cells as rectangles, each grown greedily along its row and then downward.
inline std::vector<Rectangle> merged_cells(const steer::TileGrid& grid, bool open) {
    std::vector<bool> is_taken(grid.cell_count());
    const auto is_left = [&](steer::Cell cell) {
        return grid.contains(cell) && grid.is_open(cell) == open && !is_taken[grid.index(cell)];
    };
    std::vector<Rectangle> rectangles;
    for (std::uint32_t i = 0; i < grid.cell_count(); ++i) {
        const steer::Cell first = grid.cell_at(i);
        if (!is_left(first)) continue;
        steer::Cell end = first;
        while (is_left({end.x, first.y})) ++end.x;
        const auto is_row_left = [&](int y) {
            for (int x = first.x; x < end.x; ++x) {
                if (!is_left({x, y})) return false;
            }
            return true;
        };
        for (; is_row_left(end.y); ++end.y) {
            for (int x = first.x; x < end.x; ++x) is_taken[grid.index({x, end.y})] = true;
        }
        rectangles.push_back({glm::vec2(first), glm::vec2(end)});
    }
    return rectangles;
}

// The blocked cells, and four boxes around the map.
inline std::vector<Rectangle> walls_of(const steer::TileGrid& grid) {
    std::vector<Rectangle> walls = merged_cells(grid, false);
    const glm::vec2 size(grid.width(), grid.height());
    walls.insert(walls.end(), {{{-1, -1}, {size.x + 1, 0}},
                               {{-1, size.y}, size + 1.0F},
                               {{-1, 0}, {0, size.y}},
                               {{size.x, 0}, {size.x + 1, size.y}}});
    return walls;
}

// The cells of the map's main region, in a random order. It is the region that most of a sample lies in.
inline std::vector<steer::Cell> shuffled_main_region(const steer::TileGrid& grid, steer::Random& random) {
    std::vector<steer::Cell> cells;
    for (std::uint32_t i = 0; i < grid.cell_count(); ++i) {
        if (!grid.is_open(grid.cell_at(i))) continue;
        cells.push_back(grid.cell_at(i));
        std::swap(cells.back(), cells[random.next() % cells.size()]);
    }
    if (cells.empty()) return cells;
    const auto sample_end = cells.begin() + std::min<std::ptrdiff_t>(std::ssize(cells), 100);
    const auto company = [&](steer::Cell cell) {
        return std::count_if(cells.begin(), sample_end,
                             [&](steer::Cell other) { return grid.connects(cell, other); });
    };
    const steer::Cell anchor = *std::max_element(
        cells.begin(), sample_end, [&](steer::Cell a, steer::Cell b) { return company(a) < company(b); });
    std::erase_if(cells, [&](steer::Cell cell) { return !grid.connects(anchor, cell); });
    return cells;
}

// Up to `count` buildings of 2 by 2, at the first of these cells that have room. Each has a ring of open
// cells around it, so that it cuts nothing off, and that ring lies in one baked tile, so that no other tile
// changes.
inline std::vector<Rectangle> building_sites(const steer::TileGrid& grid,
                                             const std::vector<steer::Cell>& cells, std::size_t count) {
    constexpr int plot_side = 4;
    std::vector<Rectangle> sites;
    for (const steer::Cell plot : cells) {
        if (sites.size() == count) break;
        const glm::vec2 corner(plot + 1);
        const auto is_close = [&](const Rectangle& site) {
            return glm::distance(site.min, corner) < 2 * plot_side;
        };
        bool has_room = plot / baked_tile_side == (plot + (plot_side - 1)) / baked_tile_side;
        for (int i = 0; i < plot_side * plot_side; ++i)
            has_room = has_room && grid.is_open(plot + steer::Cell(i % plot_side, i / plot_side));
        if (has_room && std::none_of(sites.begin(), sites.end(), is_close))
            sites.push_back({corner, corner + 2.0F});
    }
    return sites;
}

}  // namespace support
