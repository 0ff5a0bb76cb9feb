#pragma once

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

namespace steer::detail {

// Sorts points by grid cell. The table of cells is small and repeats through space, so coordinates are
// unbounded and an outlier costs nothing: it shares a cell with points that a distance test tells apart.
// Cells are narrow along x, so that the candidates in a row form one tight run of the sorted order.
template <Vector V>
class CellIndex {
public:
    using Cell = std::array<std::int64_t, 3>;
    static constexpr int slices = 4;  // cells along x per `reach`

    // A point within `reach` of another is at most one row and `slices` cells from it.
    template <std::invocable<std::size_t> PositionAt>
    void build(std::size_t count, const PositionAt& position_at, double reach,
               const std::optional<Box<V>>& wrap, ParallelFor parallel_for = {}) {
        // Any layout is correct, so a sample of the points is enough to pick a good one.
        Box<V> extent{};
        if (count > 0) extent = {position_at(0), position_at(0)};
        for (std::size_t i = 0; i < count; i += 1 + count / 256)
            extent = merged(extent, {position_at(i), position_at(i)});
        lay_out(count, extent, reach, wrap);

        // A counting sort, which keeps the order of indices within a cell.
        starts_.assign(static_cast<std::size_t>(size_[0] * size_[1] * size_[2]) + 2, 0);
        keys_.resize(count);
        order_.resize(count);
        run(parallel_for, count, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) keys_[i] = key(cell_of(position_at(i)));
        });
        for (const std::uint32_t at : keys_) ++starts_[at + 2];
        for (std::uint32_t sum = 0; std::uint32_t & start : starts_) start = sum += start;
        for (std::size_t i = 0; i < count; ++i)
            order_[starts_[keys_[i] + 1]++] = static_cast<std::uint32_t>(i);
    }

    // The points' indices in sorted order. Runs are ranges of this.
    [[nodiscard]] std::span<const std::uint32_t> order() const { return order_; }

    [[nodiscard]] Cell cell_of(V point) const {
        return {nearest_whole(point.x, scale_[0]), nearest_whole(point.y, scale_[1]),
                Vector3<V> ? nearest_whole(z_of(point), scale_[2]) : 0};
    }

    // Consecutive points of one row, and the cells within reach of any of them.
    struct Block {
        std::size_t begin;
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
            const std::size_t size = lesser(lesser(end, starts_[key({-1, y, z}) + 1]) - begin, width);
            const std::int64_t last_x = cell_at(begin + size - 1)[0];
            visit(Block{begin, size, {x - slices, y - 1, z - depth}, {last_x + slices, y + 1, z + depth}});
            begin += size;
        }
    }

    // Visits the points of the cells from `low` to `high`, each once, as runs of the sorted order. A wider
    // range along x only adds points: it never changes the order of the others.
    template <std::invocable<std::uint32_t, std::uint32_t> Visit>
    void for_each_run(Cell low, Cell high, const Visit& visit) const {
        if (starts_.empty()) return;  // It was never built, or was moved from.
        high = {lesser(high[0], low[0] + size_[0] - 1), lesser(high[1], low[1] + size_[1] - 1),
                lesser(high[2], low[2] + size_[2] - 1)};
        const std::uint32_t first = key({low[0], 0, 0});
        const std::uint32_t last = key({high[0], 0, 0});
        for (std::int64_t z = low[2]; z <= high[2]; ++z) {
            for (std::int64_t y = low[1]; y <= high[1]; ++y) {
                const std::uint32_t* row = &starts_[key({0, y, z})];
                visit(row[first <= last ? first : 0], row[last + 1]);
                if (first > last) visit(row[first], row[size_[0]]);
            }
        }
    }

private:
    static constexpr auto dims = static_cast<std::size_t>(dimensions<V>);

    // Adding 1.5 * 2^52 leaves a double's nearest integer in its low bits, faster than a floor can.
    static std::int64_t nearest_whole(Scalar<V> coordinate, double scale) {
        constexpr double shift = 0x1.8p52;
        const auto bits = detail::bit_cast<std::int64_t>(static_cast<double>(coordinate) * scale + shift);
        constexpr auto zero = detail::bit_cast<std::int64_t>(shift);
        constexpr std::int64_t limit = std::int64_t{1} << 50;
        return clamped(bits, zero - limit, zero + limit) - zero;
    }

    void lay_out(std::size_t count, const Box<V>& extent, double reach, const std::optional<Box<V>>& wrap) {
        const std::size_t budget = std::bit_floor(3 * count + 64);
        starts_.reserve(budget + 2);
        std::array<double, 3> periods{};
        for (std::size_t i = 0; i < dims; ++i) {
            const auto k = static_cast<int>(i);
            scale_[i] =
                (i == 0 ? slices : 1) / (reach * 1.001);  // the slack absorbs rounding at cell borders
            periods[i] = wrap ? static_cast<double>(wrap->max[k] - wrap->min[k]) : 0;
            if (!is_finite(periods[i])) periods[i] = 0;
            const double span =
                periods[i] > 0 ? periods[i] : static_cast<double>(extent.max[k] - extent.min[k]);
            const auto cells = static_cast<std::uint64_t>(clamped(span * scale_[i], 1, 1 << 20));
            size_[i] =
                static_cast<std::int64_t>(periods[i] > 0 ? std::bit_floor(cells) : std::bit_ceil(cells));
        }
        while (static_cast<std::size_t>(size_[0] * size_[1] * size_[2]) > budget) {
            std::int64_t& across = size_[1] >= size_[2] ? size_[1] : size_[2];
            (size_[0] > slices * across || across == 1 ? size_[0] : across) /= 2;
        }
        for (std::size_t i = 0; i < dims; ++i) {
            if (!(periods[i] > 0)) continue;
            // A wrapped world must hold the table a whole number of times.
            const auto table = static_cast<double>(size_[i]);
            scale_[i] = greater(std::floor(periods[i] * scale_[i] / table), 1) * table / periods[i];
        }
        shift_[1] = std::countr_zero(static_cast<std::uint64_t>(size_[0]));
        shift_[2] = std::countr_zero(static_cast<std::uint64_t>(size_[0] * size_[1]));
    }

    // The cell, within the table, of the point at a place in the sorted order.
    [[nodiscard]] Cell cell_at(std::size_t sorted) const {
        const std::int64_t at = keys_[order_[sorted]];
        return {at & (size_[0] - 1), (at >> shift_[1]) & (size_[1] - 1), at >> shift_[2]};
    }

    [[nodiscard]] std::uint32_t key(const Cell& cell) const {
        std::int64_t at = (cell[0] & (size_[0] - 1)) | (cell[1] & (size_[1] - 1)) << shift_[1];
        if constexpr (Vector3<V>) at |= (cell[2] & (size_[2] - 1)) << shift_[2];
        return static_cast<std::uint32_t>(at);
    }

    std::array<double, 3> scale_{};  // cells per unit of length
    Cell size_{1, 1, 1};             // powers of two
    std::array<int, 3> shift_{};
    std::vector<std::uint32_t> starts_;  // by cell, into order_
    std::vector<std::uint32_t> keys_;    // by point
    std::vector<std::uint32_t> order_;
};

}  // namespace steer::detail
