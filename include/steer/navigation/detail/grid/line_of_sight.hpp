#pragma once

// Straight lines between the corners of a grid's cells. They may graze a wall, but not slip between two that
// touch.

#include <cstdlib>
#include <numeric>
#include <utility>

#include <steer/navigation/tile_grid.hpp>

namespace steer::detail {

// Whether two walls touch only at this corner.
template <Rows R>
bool is_pinch(const R& rows, Cell corner) {
    const bool own = is_set(rows, corner.x, corner.y);
    return own == is_set(rows, corner.x - 1, corner.y - 1) && own != is_set(rows, corner.x - 1, corner.y) &&
           own != is_set(rows, corner.x, corner.y - 1);
}

// Whether each cell from `begin` up to `end` is open in one of two rows.
template <Rows R>
bool is_open_run(const R& rows, int begin, int end, int y, int other_y) {
    for (int index = begin >> 6; 64 * index < end; ++index) {
        auto blocked = ~(rows.word(index, y) | (other_y != y ? rows.word(index, other_y) : 0));
        if (begin > 64 * index) blocked &= ~BitRows::Word{0} << (begin & 63);
        if (end < 64 * index + 64) blocked &= ~(~BitRows::Word{0} << (end & 63));
        if (blocked != 0) return false;
    }
    return true;
}

// Whether a line that is no steeper than a diagonal is clear. Such a line crosses each row in one run of
// cells.
template <Rows R>
bool is_clear_across_rows(const R& rows, Cell a, Cell b) {
    if (a.x > b.x) std::swap(a, b);
    const int run = b.x - a.x;
    const int rise = std::abs(b.y - a.y);
    // A level line runs between two rows, and needs only one of them open at each cell.
    if (rise == 0 && !is_open_run(rows, a.x, b.x, a.y - 1, a.y)) return false;
    for (int i = 0; i < rise; ++i) {
        const int y = b.y > a.y ? a.y + i : a.y - 1 - i;
        const int begin = a.x + i * run / rise;                   // rounded down
        const int end = a.x + ((i + 1) * run + rise - 1) / rise;  // rounded up
        if (!is_open_run(rows, begin, end, y, y)) return false;
    }
    // The corners that the line passes exactly through cut it into this many equal parts.
    const int parts = std::gcd(run, rise);
    for (int i = 1; i < parts; ++i) {
        if (is_pinch(rows, a + (b - a) / parts * i)) return false;
    }
    return true;
}

// Whether the line between two corners is clear.
template <Rows R>
bool in_sight(const R& rows, const R& columns, Cell a, Cell b) {
    if (std::abs(b.x - a.x) >= std::abs(b.y - a.y)) return is_clear_across_rows(rows, a, b);
    return is_clear_across_rows(columns, {a.y, a.x}, {b.y, b.x});
}

}  // namespace steer::detail
