// Where an army starts.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include <steer/navigation/tile_grid.hpp>

namespace level {

/// An open cell in what is most likely the grid's largest region, or none if all are blocked.
inline std::optional<steer::Cell> cell_in_main_region(const steer::TileGrid& grid) {
    std::vector<steer::Cell> open;
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x) {
            if (grid.is_open({x, y})) open.emplace_back(x, y);
        }
    }
    if (open.empty()) return {};
    std::vector<steer::Cell> samples;
    for (std::size_t i = 0; i < open.size(); i += 1 + open.size() / 64) samples.push_back(open[i]);

    // The sample that connects to the most others, and among those the one with the most room.
    const auto rank = [&](steer::Cell cell) {
        const auto connects = [&](steer::Cell other) { return grid.connects(cell, other); };
        return std::pair(std::count_if(samples.begin(), samples.end(), connects), grid.clearance(cell));
    };
    return *std::max_element(samples.begin(), samples.end(),
                             [&](steer::Cell a, steer::Cell b) { return rank(a) < rank(b); });
}

/// The open cells that are the fewest steps from one of them: this many, or as many as connect to it.
inline std::vector<steer::Cell> cells_around(const steer::TileGrid& grid, steer::Cell first,
                                             std::size_t count) {
    std::vector<steer::Cell> cells{first};
    std::vector<bool> taken(grid.cell_count());
    taken[grid.index(first)] = true;
    for (std::size_t i = 0; i < cells.size() && cells.size() < count; ++i) {
        for (const steer::Cell step :
             {steer::Cell(1, 0), steer::Cell(0, 1), steer::Cell(-1, 0), steer::Cell(0, -1)}) {
            const steer::Cell next = cells[i] + step;
            if (cells.size() == count || !grid.is_open(next) || taken[grid.index(next)]) continue;
            taken[grid.index(next)] = true;
            cells.push_back(next);
        }
    }
    return cells;
}

}  // namespace level
