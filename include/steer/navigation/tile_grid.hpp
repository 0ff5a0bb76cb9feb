#pragma once

// The map of a tile game, for GridSearch and FlowField.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <glm/vec2.hpp>

#include <steer/core/assert.hpp>
#include <steer/core/detail/fingerprint.hpp>
#include <steer/core/detail/internals.hpp>
#include <steer/core/detail/journal.hpp>
#include <steer/core/detail/reset_on_move.hpp>
#include <steer/core/scalar.hpp>
#include <steer/navigation/detail/grid/bit_rows.hpp>
#include <steer/navigation/detail/grid/regions.hpp>

namespace steer {

/// A cell of a grid. Cell (x, y) covers the square from (x, y) to (x + 1, y + 1).
using Cell = glm::ivec2;

/// The map of a tile game: cells that are open or blocked, each with a cost. Both can change at any time.
/// Everything off the grid is blocked.
class TileGrid {
public:
    /// The largest width or height, in cells.
    static constexpr int max_side = 16'384;

    /// The widest unit, in cells.
    static constexpr int max_unit_size = detail::BitRows::max_size;

    /// A grid with no cells.
    STEER_PER_ISA TileGrid() : TileGrid(0, 0) {}

    /// A grid whose cells are all open. It is empty if a side is negative or over `max_side`.
    STEER_PER_ISA TileGrid(int width, int height) : TileGrid(width, height, [](Cell) { return true; }) {}

    /// A grid that is open where is_open(cell) is true. It is empty if a side is negative or over `max_side`.
    template <std::predicate<Cell> IsOpen>
    STEER_PER_ISA TileGrid(int width, int height, const IsOpen& is_open)
        : width_(is_side(width) && is_side(height) ? width : 0),
          height_(is_side(width) && is_side(height) ? height : 0),
          rows_(width_, height_),
          columns_(height_, width_),
          regions_(static_cast<std::size_t>(width_) + 1, static_cast<std::size_t>(height_) + 2) {
        if (width_ > 0 || height_ > 0) history_.mix(Edit::create, width, height);
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) set_blocked({x, y}, !is_open(Cell(x, y)));
        }
        journal_ = {};
    }

    /// The number of cells along x.
    [[nodiscard]] int width() const { return width_; }

    /// The number of cells along y.
    [[nodiscard]] int height() const { return height_; }

    /// Whether the cell is on the grid.
    [[nodiscard]] bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_;
    }

    /// A hash of the size and all changes so far. Grids with the same one are the same, so keep it beside a
    /// route or a field to know when to plan again, even if the grid is replaced or rolled back.
    [[nodiscard]] std::uint64_t fingerprint() const { return history_.value(); }

    /// Whether a unit `size` cells wide fits, for a size from 1 to `max_unit_size`. The unit's square is
    /// centered on the cell, or for an even size on the cell's corner at (x + 1, y + 1).
    [[nodiscard]] STEER_PER_ISA bool is_open(Cell cell, int size = 1) const {
        STEER_ASSERT(size >= 1 && size <= max_unit_size, "size must be from 1 to max_unit_size");
        return contains(cell) && detail::is_set(detail::WideRows{&rows_, size}, cell.x, cell.y);
    }

    /// The widest unit that fits, in cells and up to `max_unit_size`. It is 0 in a wall.
    [[nodiscard]] int clearance(Cell cell) const {
        int size = 0;
        while (size < max_unit_size && is_open(cell, size + 1)) ++size;
        return size;
    }

    /// Blocks or opens a cell. False for a cell off the grid.
    STEER_PER_ISA bool set_blocked(Cell cell, bool blocked) {
        if (!contains(cell)) return false;
        if (is_open(cell) != blocked) return true;
        rows_.set(cell.x, cell.y, !blocked);
        columns_.set(cell.y, cell.x, !blocked);
        blocked ? regions_.block(region_index(cell)) : regions_.open(region_index(cell));
        record(blocked ? Edit::block : Edit::open, cell);
        return true;
    }

    /// The cost of going one cell's length through the cell. It is 1 unless set.
    [[nodiscard]] float cost(Cell cell) const {
        return is_uniform() || !contains(cell) ? 1 : costs_[index(cell)];
    }

    /// Sets a cell's cost. False for a cell off the grid, or a cost that is not positive and finite.
    bool set_cost(Cell cell, float new_cost) {
        if (!contains(cell) || !is_finite(new_cost) || new_cost <= 0) return false;
        const float old_cost = cost(cell);
        if (new_cost == old_cost) return true;
        costs_.resize(cell_count(), 1);
        costs_[index(cell)] = new_cost;
        least_cost_ = detail::lesser(least_cost(), new_cost);
        weighted_cells_ = weighted_cells_ + (new_cost != 1 ? 1 : 0) - (old_cost != 1 ? 1 : 0);
        record(Edit::set_cost, cell, new_cost);
        return true;
    }

    /// Whether every cost is 1. Searches are then much faster.
    [[nodiscard]] bool is_uniform() const { return weighted_cells_ == 0; }

    /// Whether a unit of size 1 can get from one cell to the other. It takes constant time.
    [[nodiscard]] bool connects(Cell a, Cell b) const {
        return is_open(a) && is_open(b) && regions_.label(region_index(a)) == regions_.label(region_index(b));
    }

    /// The width times the height, for data of your own with an item for each cell.
    [[nodiscard]] std::size_t cell_count() const {
        return static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_);
    }

    /// The number of a cell on the grid, counted row by row from 0.
    [[nodiscard]] std::uint32_t index(Cell cell) const {
        return static_cast<std::uint32_t>(cell.y * width_ + cell.x);
    }

    /// The cell with this number, which must be under `cell_count()`.
    [[nodiscard]] Cell cell_at(std::uint32_t index) const {
        return {static_cast<int>(index) % width_, static_cast<int>(index) / width_};
    }

    /// A lower bound on the cells' costs, which scales A*'s heuristic. It is at most 1.
    [[nodiscard]] float least_cost() const { return is_uniform() ? 1 : least_cost_; }

    /// The open cells as bits, row by row, for the library's searches.
    [[nodiscard]] const detail::BitRows& rows() const { return rows_; }

    /// The same bits with x and y swapped.
    [[nodiscard]] const detail::BitRows& columns() const { return columns_; }

private:
    friend struct detail::Internals;
    friend struct detail::Saving<TileGrid>;  // which lists the members

    enum class Edit { create, block, open, set_cost };

    static bool is_side(int cells) { return cells >= 0 && cells <= max_side; }

    // The regions have a blocked row above and below the grid, and one blocked column that borders both
    // sides.
    [[nodiscard]] std::uint32_t region_index(Cell cell) const {
        return static_cast<std::uint32_t>((cell.y + 1) * (width_ + 1) + cell.x);
    }

    template <class... Values>
    void record(Edit edit, Cell cell, const Values&... values) {
        journal_.record(history_.value(), cell);
        history_.mix(edit, index(cell), values...);
    }

    detail::ResetOnMove<int> width_;
    detail::ResetOnMove<int> height_;
    detail::BitRows rows_;
    detail::BitRows columns_;
    detail::Regions regions_;
    std::vector<float> costs_;                 // empty until one is set
    detail::ResetOnMove<int> weighted_cells_;  // how many have a cost other than 1
    float least_cost_ = 1;                     // the lowest cost since the grid was last uniform
    detail::Fingerprint history_;
    detail::Journal<Cell> journal_;
};

}  // namespace steer
