#pragma once

// A uniform grid for neighbor searches, stored as a counting sort of the points by cell.
//
// The table of cells is small and repeats through space, so coordinates are unbounded and an outlier costs
// nothing: it shares a cell with other points, and the caller's distance test tells them apart. Cells are
// narrow along x, so the candidates in each row form one tight run of the sorted order.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <steer/core/box.hpp>
#include <steer/core/callback.hpp>
#include <steer/core/detail/prefetch.hpp>

namespace steer::detail::inline STEER_ISA {
STEER_BEGIN_LANE_CODE

// Holds only indices. The caller keeps the points, and usually a copy of them in sorted order.
template <Vector V>
class CellIndex {
public:
    using Cell = std::array<std::int64_t, 3>;  // integer coordinates, with z = 0 in 2D
    static constexpr int cells_per_reach = 4;  // along x; along y and z there is one

    // Sorts the points. Afterward, points within `reach` of each other are at most one row and
    // `cells_per_reach` cells apart. `wrap` is the box of a world that repeats.
    template <std::invocable<std::size_t> PositionAt>
    void build(std::size_t count, const PositionAt& position_at, double reach,
               const std::optional<Box<V>>& wrap, ParallelFor parallel_for = {}) {
        lay_out(count, position_at, reach, wrap);
        sort(count, position_at, parallel_for);
    }

    // The first half of `build`, which chooses the cells.
    template <std::invocable<std::size_t> PositionAt>
    void lay_out(std::size_t count, const PositionAt& position_at, double reach,
                 const std::optional<Box<V>>& wrap) {
        // Any layout is correct, so a sample of the points is enough to pick a good one.
        Box<V> extent{};
        if (count > 0) extent = {position_at(0), position_at(0)};
        for (std::size_t i = 0; i < count; i += 1 + count / extent_samples)
            extent = merged(extent, {position_at(i), position_at(i)});
        fit_table(count, extent, reach, wrap);
    }

    // Takes another index's cells, so that its blocks can be looked up in this one.
    void lay_out_like(const CellIndex& other) {
        scale_ = other.scale_;
        size_ = other.size_;
        shift_ = other.shift_;
        starts_.reserve(other.starts_.capacity());
    }

    // The second half of `build`.
    template <std::invocable<std::size_t> PositionAt>
    void sort(std::size_t count, const PositionAt& position_at, ParallelFor parallel_for) {
        // A counting sort, which keeps the order of indices within a cell. Each count is stored two places
        // late, so the prefix sum leaves each start one place late. Those serve as the write cursors, and end
        // as the next cell's start, in its right place.
        starts_.clear();
        starts_.resize(static_cast<std::size_t>(size_[0] * size_[1] * size_[2]) + 2);
        keys_.resize(count);
        order_.resize(count);
        run(parallel_for, count,
            [&](std::size_t begin, std::size_t end) { find_keys(position_at, begin, end); });
        for (const std::uint32_t at : keys_) ++starts_[at + 2];
        std::uint32_t sum = 0;
        STEER_UNROLL
        for (std::uint32_t& start : starts_) {
            sum += start;
            start = sum;
        }
        for (std::size_t i = 0; i < count; ++i)
            order_[starts_[keys_[i] + 1]++] = static_cast<std::uint32_t>(i);
    }

    void reserve(std::size_t count) {
        starts_.reserve(most_cells_for(count) + 2);
        keys_.reserve(count);
        order_.reserve(count);
    }

    // Gives the points other indices, which must ascend.
    void rename(std::span<const std::uint32_t> indices) {
        if (indices.empty()) return;
        keys_.resize(indices.back() + std::size_t{1});
        for (std::size_t i = indices.size(); i-- > 0;) keys_[indices[i]] = keys_[i];
        for (std::uint32_t& index : order_) index = indices[index];
    }

    // The points' indices in sorted order. A run is a range of this array.
    [[nodiscard]] std::span<const std::uint32_t> order() const { return order_; }

    // The cell that holds a point, before it is wrapped into the table.
    [[nodiscard]] Cell cell_of(V point) const {
        return {cell_coordinate(point.x, scale_[0]), cell_coordinate(point.y, scale_[1]),
                Vector3<V> ? cell_coordinate(z_of(point), scale_[2]) : 0};
    }

    // Consecutive points of one row, and the cells within reach of any of them.
    struct Block {
        std::size_t begin;  // in the sorted order
        std::size_t size;
        Cell low;
        Cell high;
    };

    // Cuts a range of the sorted order into blocks of at most `width` points.
    template <std::invocable<const Block&> Visit>
    void for_each_block(std::size_t begin, std::size_t end, std::size_t width, const Visit& visit) const {
        constexpr std::int64_t depth = Vector3<V> ? 1 : 0;
        while (begin < end) {
            const auto [x, y, z] = cell_at(begin);
            const std::size_t row_end = starts_[key({-1, y, z}) + 1];  // x = -1 wraps to the row's last cell
            const std::size_t size = lesser(lesser(end, row_end) - begin, width);
            const std::int64_t last_x = cell_at(begin + size - 1)[0];
            // The keys are scattered in memory, and can load while this block is visited.
            for (const std::size_t at : {begin + size, begin + size + width - 1})
                prefetch(keys_[order_[lesser(at, order_.size() - 1)]]);
            visit(Block{begin,
                        size,
                        {x - cells_per_reach, y - 1, z - depth},
                        {last_x + cells_per_reach, y + 1, z + depth}});
            begin += size;
        }
    }

    // Visits the points of the cells from `low` to `high`, each once, as runs in ascending sorted order.
    template <std::invocable<std::uint32_t, std::uint32_t> Visit>
    void for_each_run(Cell low, Cell high, const Visit& visit) const {
        if (starts_.empty()) return;  // It was never built, or was moved from.
        // Going around the table more than once would visit points twice.
        high = {lesser(high[0], low[0] + size_[0] - 1), lesser(high[1], low[1] + size_[1] - 1),
                lesser(high[2], low[2] + size_[2] - 1)};
        const std::uint32_t first = key({low[0], 0, 0});
        const std::uint32_t last = key({high[0], 0, 0});
        for (std::int64_t layer = 0; layer <= high[2] - low[2]; ++layer) {
            const std::int64_t z = nth_in_table(2, low, high, layer);
            for (std::int64_t line = 0; line <= high[1] - low[1]; ++line) {
                const std::uint32_t* row = &starts_[key({0, nth_in_table(1, low, high, line), z})];
                // A range that wraps around the end of the row is two runs.
                visit(row[first <= last ? first : 0], row[last + 1]);
                if (first > last) visit(row[first], row[size_[0]]);
            }
        }
    }

    // The same for the cells within any distance of a block's points.
    template <std::invocable<std::uint32_t, std::uint32_t> Visit>
    void for_each_run_near(Block block, double distance, const Visit& visit) const {
        for (std::size_t i = 0; i < dims; ++i) {
            const auto cells =
                static_cast<std::int64_t>(lesser(distance * scale_[i] * cell_slack, max_cells_per_axis)) + 1;
            const std::int64_t more = cells - (i == 0 ? cells_per_reach : 1);
            block.low[i] -= more;
            block.high[i] += more;
        }
        for_each_run(block.low, block.high, visit);
    }

private:
    static constexpr auto dims = static_cast<std::size_t>(dimensions<V>);
    static constexpr std::size_t extent_samples = 256;  // about this many points decide the table's shape
    static constexpr double cell_slack = 1.001;         // absorbs rounding at the borders of cells
    static constexpr int max_cells_per_axis = 1 << 20;  // keeps the product of three sizes within 64 bits

    // Rounds coordinate * scale to the nearest integer. Adding 1.5 * 2^52 leaves that integer in a double's
    // low bits, which is faster than std::floor. The clamp covers coordinates too large for that to work.
    static std::int64_t cell_coordinate(Scalar<V> coordinate, double scale) {
        constexpr double shift = 0x1.8p52;
        const auto bits = detail::bit_cast<std::int64_t>(static_cast<double>(coordinate) * scale + shift);
        constexpr auto zero = detail::bit_cast<std::int64_t>(shift);
        constexpr std::int64_t limit = std::int64_t{1} << 50;
        if (bits > zero - limit && bits < zero + limit) [[likely]]
            return bits - zero;
        return bits < zero ? -limit : limit;
    }

    // Up to three cells for each point, and a few dozen for a small set, keep memory in step with the count.
    static std::size_t most_cells_for(std::size_t count) { return std::bit_floor(3 * count + 64); }

    // Chooses the size of the table and of its cells.
    void fit_table(std::size_t count, const Box<V>& extent, double reach, const std::optional<Box<V>>& wrap) {
        const std::size_t max_cells = most_cells_for(count);
        starts_.reserve(max_cells + 2);

        // Start with a table that covers the points, or that fits in a wrapped world.
        std::array<double, 3> periods{};  // the world's size on each axis that wraps, and 0 on the others
        for (std::size_t i = 0; i < dims; ++i) {
            const auto k = static_cast<glm::length_t>(i);
            scale_[i] = (i == 0 ? cells_per_reach : 1) / (reach * cell_slack);
            periods[i] = wrap ? static_cast<double>(wrap->max[k] - wrap->min[k]) : 0;
            if (!is_finite(periods[i])) periods[i] = 0;
            const bool wraps = periods[i] > 0;
            const double span = wraps ? periods[i] : static_cast<double>(extent.max[k] - extent.min[k]);
            // In this order, a NaN gives 1.
            const auto cells =
                static_cast<std::uint64_t>(lesser(greater(1.0, span * scale_[i]), max_cells_per_axis));
            size_[i] = static_cast<std::int64_t>(wraps ? std::bit_floor(cells) : std::bit_ceil(cells));
        }

        // Halve the table's longest side, by distance, until it is small enough.
        while (static_cast<std::size_t>(size_[0] * size_[1] * size_[2]) > max_cells) {
            std::int64_t& across = size_[1] >= size_[2] ? size_[1] : size_[2];
            const bool halve_x = size_[0] > cells_per_reach * across || across == 1;
            (halve_x ? size_[0] : across) /= 2;
        }

        // Widen the cells until a wrapped world holds the table a whole number of times.
        for (std::size_t i = 0; i < dims; ++i) {
            if (!(periods[i] > 0)) continue;
            const auto cells = static_cast<double>(size_[i]);
            const double repeats = greater(std::floor(periods[i] * scale_[i] / cells), 1);
            scale_[i] = repeats * cells / periods[i];
        }
        shift_[1] = std::countr_zero(static_cast<std::uint64_t>(size_[0]));
        shift_[2] = std::countr_zero(static_cast<std::uint64_t>(size_[0] * size_[1]));
    }

    template <std::invocable<std::size_t> PositionAt>
    STEER_KERNEL void find_keys(const PositionAt& position_at, std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) keys_[i] = key(cell_of(position_at(i)));
    }

    // The coordinates of a range along an axis, in the table's order: those that wrap around its end come
    // first.
    [[nodiscard]] std::int64_t nth_in_table(std::size_t axis, const Cell& low, const Cell& high,
                                            std::int64_t n) const {
        const std::int64_t first = low[axis] & (size_[axis] - 1);
        const std::int64_t wrapped = greater(first + high[axis] - low[axis] + 1 - size_[axis], 0);
        return n < wrapped ? n : first + n - wrapped;
    }

    // The cell, within the table, of the point at a place in the sorted order.
    [[nodiscard]] Cell cell_at(std::size_t sorted) const {
        const std::int64_t at = keys_[order_[sorted]];
        return {at & (size_[0] - 1), (at >> shift_[1]) & (size_[1] - 1), at >> shift_[2]};
    }

    // The cell's place in the table, row by row. Each coordinate wraps around the table's size.
    [[nodiscard]] std::uint32_t key(const Cell& cell) const {
        std::int64_t at = (cell[0] & (size_[0] - 1)) | (cell[1] & (size_[1] - 1)) << shift_[1];
        if constexpr (Vector3<V>) at |= (cell[2] & (size_[2] - 1)) << shift_[2];
        return static_cast<std::uint32_t>(at);
    }

    std::array<double, 3> scale_{};      // cells per unit of distance
    Cell size_{1, 1, 1};                 // the table's cells along each axis, all powers of two
    Cell shift_{};                       // the bit at which each coordinate starts in a key
    std::vector<std::uint32_t> starts_;  // for each key, where its points start in order_
    std::vector<std::uint32_t> keys_;    // for each point, its cell's key
    std::vector<std::uint32_t> order_;
};

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
