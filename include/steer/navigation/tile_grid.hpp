#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <glm/vec2.hpp>

#include <steer/core/assert.hpp>
#include <steer/core/scalar.hpp>
#include <steer/navigation/detail/grid/bit_rows.hpp>
#include <steer/navigation/detail/grid/regions.hpp>

namespace steer {

// Cell (x, y) covers the square from (x, y) to (x + 1, y + 1).
using Cell = glm::ivec2;

// The map of a tile game: cells that are open or blocked, each with a cost. Both can change at any time.
class TileGrid {
public:
    static constexpr int max_side = 16'384;
    static constexpr int max_unit_size = detail::BitRows::max_size;

    TileGrid() : TileGrid(0, 0) {}

    // All open.
    TileGrid(int width, int height) : TileGrid(width, height, [](Cell) { return true; }) {}

    // Empty if a side is negative or over `max_side`.
    template <std::predicate<Cell> IsOpen>
    TileGrid(int width, int height, const IsOpen& is_open)
        : size_(is_side(width) && is_side(height) ? Cell(width, height) : Cell(0)),
          rows_(size_.x, size_.y),
          columns_(size_.y, size_.x),
          regions_(static_cast<std::size_t>(size_.x) + 1, static_cast<std::size_t>(size_.y) + 2) {
        for (int y = 0; y < size_.y; ++y) {
            for (int x = 0; x < size_.x; ++x) set_blocked({x, y}, !is_open(Cell(x, y)));
        }
    }

    [[nodiscard]] int width() const { return size_.x; }
    [[nodiscard]] int height() const { return size_.y; }
    [[nodiscard]] bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < size_.x && cell.y < size_.y;
    }

    // Grows with every change, so that what was planned on the grid can tell when to look again.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    // Whether a unit `size` cells wide fits. Its square is centered on the cell, or for an even size on the
    // cell's corner at (x + 1, y + 1). Everything off the grid is blocked.
    [[nodiscard]] bool is_open(Cell cell, int size = 1) const {
        STEER_ASSERT(size >= 1 && size <= max_unit_size, "size must be from 1 to max_unit_size");
        return contains(cell) && detail::is_set(detail::WideRows{&rows_, size}, cell.x, cell.y);
    }

    // The widest unit that fits, up to `max_unit_size`, and 0 in a wall.
    [[nodiscard]] int clearance(Cell cell) const {
        int size = 0;
        while (size < max_unit_size && is_open(cell, size + 1)) ++size;
        return size;
    }

    // False for a cell off the grid.
    bool set_blocked(Cell cell, bool blocked) {
        if (!contains(cell)) return false;
        if (is_open(cell) != blocked) return true;
        rows_.set(cell.x, cell.y, !blocked);
        columns_.set(cell.y, cell.x, !blocked);
        blocked ? regions_.block(region_index(cell)) : regions_.open(region_index(cell));
        ++revision_;
        return true;
    }

    // What it costs to go one cell's length through it: 1 unless set.
    [[nodiscard]] float cost(Cell cell) const {
        return is_uniform() || !contains(cell) ? 1 : costs_[index(cell)];
    }

    // False for a cell off the grid, or a cost that is not positive and finite.
    bool set_cost(Cell cell, float new_cost) {
        if (!contains(cell) || !is_finite(new_cost) || new_cost <= 0) return false;
        if (new_cost == cost(cell)) return true;
        costs_.resize(cell_count(), 1);
        weighted_cells_ += (new_cost != 1 ? 1 : 0) - (costs_[index(cell)] != 1 ? 1 : 0);
        costs_[index(cell)] = new_cost;
        least_cost_ = is_uniform() ? 1 : detail::lesser(least_cost_, new_cost);
        ++revision_;
        return true;
    }

    // Whether every cost is 1, which searches are much faster on.
    [[nodiscard]] bool is_uniform() const { return weighted_cells_ == 0; }

    // Whether a unit of size 1 can get from one to the other. It takes constant time.
    [[nodiscard]] bool connects(Cell a, Cell b) const {
        return is_open(a) && is_open(b) && regions_.label(region_index(a)) == regions_.label(region_index(b));
    }

    // For searches, and for data of your own with an item per cell.
    [[nodiscard]] std::size_t cell_count() const {
        return static_cast<std::size_t>(size_.x) * static_cast<std::size_t>(size_.y);
    }
    [[nodiscard]] std::uint32_t index(Cell cell) const {
        return static_cast<std::uint32_t>(cell.y * size_.x + cell.x);
    }
    [[nodiscard]] Cell cell_at(std::uint32_t index) const {
        return {static_cast<int>(index) % size_.x, static_cast<int>(index) / size_.x};
    }
    [[nodiscard]] float least_cost() const { return least_cost_; }  // or less
    [[nodiscard]] const detail::BitRows& rows() const { return rows_; }
    [[nodiscard]] const detail::BitRows& columns() const { return columns_; }

private:
    static bool is_side(int cells) { return cells >= 0 && cells <= max_side; }

    [[nodiscard]] std::uint32_t region_index(Cell cell) const {
        return static_cast<std::uint32_t>((cell.y + 1) * (size_.x + 1) + cell.x);
    }

    Cell size_;
    detail::BitRows rows_;
    detail::BitRows columns_;  // the same cells with x and y swapped
    detail::Regions regions_;
    std::vector<float> costs_;  // empty until one is set
    int weighted_cells_ = 0;
    float least_cost_ = 1;
    std::uint64_t revision_ = 0;
};

namespace detail {

// The root of 2, cut to 32 binary places so that sums are exact and equal routes tie.
inline constexpr double diagonal = 0x1.6a09e668p0;

// Calls visit(next, cost) for each of the eight steps from a cell that a unit can take without cutting a
// corner. A step costs its length times the mean of the two cells' costs.
template <std::invocable<Cell, double> Visit>
void for_each_step(const TileGrid& grid, Cell cell, int size, const Visit& visit) {
    const std::array sides{Cell(1, 0), Cell(0, 1), Cell(-1, 0), Cell(0, -1)};
    const auto own_cost = static_cast<double>(grid.cost(cell));
    const auto step = [&](Cell next, double length) {
        if (!grid.is_open(next, size)) return false;
        visit(next, length * (own_cost + static_cast<double>(grid.cost(next))) / 2);
        return true;
    };
    std::array<bool, 4> open{};
    for (std::size_t i = 0; i < 4; ++i) open[i] = step(cell + sides[i], 1);
    for (std::size_t i = 0; i < 4; ++i) {
        if (open[i] && open[(i + 1) % 4]) step(cell + sides[i] + sides[(i + 1) % 4], diagonal);
    }
}

}  // namespace detail
}  // namespace steer
