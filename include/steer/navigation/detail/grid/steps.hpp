#pragma once

// The eight steps between neighboring cells, and their lengths in cells.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdlib>

#include <steer/navigation/tile_grid.hpp>

namespace steer::detail::inline STEER_ISA {

// The square root of 2, cut to 32 binary places so that sums are exact and equal routes tie.
inline constexpr double diagonal_step = 0x1.6a09e668p0;

// The length of the shortest steps between two cells on open ground.
inline double octile_distance(Cell a, Cell b) {
    const int x = std::abs(a.x - b.x);
    const int y = std::abs(a.y - b.y);
    return greater(x, y) + (diagonal_step - 1) * lesser(x, y);
}

// Calls visit(next, cost) for each step from a cell that a unit of this size can take without cutting a
// corner. A step costs its length times the mean of the two cells' costs.
template <std::invocable<Cell, double> Visit>
void for_each_step(const TileGrid& grid, Cell cell, int size, const Visit& visit) {
    const std::array sides{Cell(1, 0), Cell(0, 1), Cell(-1, 0), Cell(0, -1)};
    const auto own_cost = static_cast<double>(grid.cost(cell));
    const auto try_step = [&](Cell next, double length) {
        if (!grid.is_open(next, size)) return false;
        visit(next, length * (own_cost + static_cast<double>(grid.cost(next))) / 2);
        return true;
    };
    std::array<bool, sides.size()> open{};
    for (std::size_t i = 0; i < sides.size(); ++i) open[i] = try_step(cell + sides[i], 1);
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const std::size_t beside = (i + 1) % sides.size();
        if (open[i] && open[beside]) try_step(cell + sides[i] + sides[beside], diagonal_step);
    }
}

}  // namespace steer::detail::inline STEER_ISA
