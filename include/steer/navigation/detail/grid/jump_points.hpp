#pragma once

// Jump point search (Harabor and Grastien, 2011 and 2014) for routes that cut no corner. Of all the equally
// short routes it looks only at those that go diagonally first, and those turn only where a wall beside them
// ends. Such a cell is a jump point. Rows are scanned 64 cells at a time.

#include <bit>
#include <concepts>
#include <cstdlib>

#include <steer/navigation/tile_grid.hpp>

namespace steer::detail::inline STEER_ISA {

// The first x past `from`, going by `Step`, that is blocked or has a wall ending beside it.
template <int Step, Rows R>
int next_stop(const R& rows, int from, int y) {
    using Word = BitRows::Word;
    // These shift bits along the scan and against it.
    const auto onward = [](Word bits, int by) { return Step > 0 ? bits << by : bits >> by; };
    const auto back = [](Word bits, int by) { return Step > 0 ? bits >> by : bits << by; };
    // The cells of the first word that lie past `from`.
    Word ahead = onward(onward(~Word{0}, 1), Step > 0 ? from & 63 : 63 - (from & 63));
    Word last_above = 0;
    Word last_below = 0;
    for (int index = from >> 6;; index += Step) {
        const Word above = rows.word(index, y - 1);
        const Word below = rows.word(index, y + 1);
        // A wall ends at an open cell that follows a blocked one, which may be in the word before.
        const Word wall_ends = (above & ~(onward(above, 1) | back(last_above, 63))) |
                               (below & ~(onward(below, 1) | back(last_below, 63)));
        if (const Word stops = (~rows.word(index, y) | wall_ends) & ahead; stops != 0) {
            return 64 * index + (Step > 0 ? std::countr_zero(stops) : 63 - std::countl_zero(stops));
        }
        ahead = ~Word{0};
        last_above = above;
        last_below = below;
    }
}

// Finds the jump points that follow a cell, and gives each to `found`. (X, Y) is the direction of a scan.
template <Rows R, std::invocable<Cell> Found>
struct JumpPointScanner {
    const R& rows;
    const R& columns;
    Cell goal;
    const Found& found;

    template <int X, int Y>
    void scan_straight(Cell from) const {
        constexpr int step = X + Y;
        const R& lines = X != 0 ? rows : columns;
        // A scan along y is a scan along x in the transposed grid.
        const auto in_lines = [](Cell cell) { return X != 0 ? cell : Cell(cell.y, cell.x); };
        const Cell start = in_lines(from);
        const Cell end = in_lines(goal);
        const int stop = next_stop<step>(lines, start.x, start.y);
        if (end.y == start.y && (end.x - start.x) * step > 0 && (stop - end.x) * step >= 0) {
            found(goal);
        } else if (is_set(lines, stop, start.y)) {
            found(in_lines({stop, start.y}));
        }
    }

    template <int X, int Y>
    void scan_diagonal(Cell cell) const {
        while (is_set(rows, cell.x + X, cell.y) && is_set(rows, cell.x, cell.y + Y) &&
               is_set(rows, cell.x + X, cell.y + Y)) {
            cell += Cell(X, Y);
            if (cell == goal) return found(goal);
            scan_straight<X, 0>(cell);
            scan_straight<0, Y>(cell);
        }
    }

    // Scans on from a cell that was reached going (X, Y), and around the end of a wall on either side.
    template <int X, int Y>
    void scan_onward(Cell cell) const {
        scan_straight<X, Y>(cell);
        if (!is_set(rows, cell.x - X + Y, cell.y - Y + X)) scan_side<X, Y, Y, X>(cell);
        if (!is_set(rows, cell.x - X - Y, cell.y - Y - X)) scan_side<X, Y, -Y, -X>(cell);
    }

    // Scans to one side, and diagonally between that side and (X, Y).
    template <int X, int Y, int SideX, int SideY>
    void scan_side(Cell cell) const {
        scan_straight<SideX, SideY>(cell);
        scan_diagonal<X + SideX, Y + SideY>(cell);
    }

    // `moved` is the way from the cell's parent, and zero at the start.
    void expand(Cell cell, Cell moved) const {
        if (moved == Cell(0)) {
            scan_side<1, 0, 0, 1>(cell);
            scan_side<0, 1, -1, 0>(cell);
            scan_side<-1, 0, 0, -1>(cell);
            scan_side<0, -1, 1, 0>(cell);
        } else if (std::abs(moved.x) > std::abs(moved.y)) {
            moved.x > 0 ? scan_onward<1, 0>(cell) : scan_onward<-1, 0>(cell);
        } else {
            moved.y > 0 ? scan_onward<0, 1>(cell) : scan_onward<0, -1>(cell);
        }
    }
};

}  // namespace steer::detail::inline STEER_ISA
