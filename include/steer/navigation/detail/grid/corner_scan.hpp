#pragma once

// What can be seen from a corner of a grid's cells. A cone of sight is carried from row to row and split by
// the walls, as in shadow casting, 64 cells at a time and with exact slopes. A line may graze a wall, but not
// slip between two that touch. Corner (x, y) is that corner of cell (x, y).

#include <bit>
#include <concepts>
#include <vector>

#include <steer/navigation/tile_grid.hpp>

namespace steer::detail::inline STEER_ISA {

// The first x from `from` on, going by `Step`, whose bit is set in word_at(index). There must be one.
template <int Step, std::invocable<int> WordAt>
int first_set(const WordAt& word_at, int from) {
    using Word = BitRows::Word;
    Word ahead = Step > 0 ? ~Word{0} << (from & 63) : ~Word{0} >> (63 - (from & 63));
    for (int index = from >> 6;; index += Step, ahead = ~Word{0}) {
        if (const Word bits = word_at(index) & ahead; bits != 0)
            return 64 * index + (Step > 0 ? std::countr_zero(bits) : 63 - std::countl_zero(bits));
    }
}

// How far a line can run from a corner along x, going by `step`, before the cells beside it change.
template <Rows R>
int level_run(const R& rows, Cell corner, int step) {
    using Word = BitRows::Word;
    const int first = step > 0 ? corner.x : corner.x - 1;
    const Word above = is_set(rows, first, corner.y - 1) ? ~Word{0} : 0;
    const Word below = is_set(rows, first, corner.y) ? ~Word{0} : 0;
    if ((above | below) == 0) return 0;
    const auto changes = [&](int index) {
        return (rows.word(index, corner.y - 1) ^ above) | (rows.word(index, corner.y) ^ below);
    };
    return step > 0 ? first_set<1>(changes, first) - first : first - first_set<-1>(changes, first);
}

// The directions between two others, about to cross a row. Their y counts the rows away from the cone's tip.
struct Cone {
    Cell left;  // toward -x
    Cell right;
    int rows_crossed = 0;
};

inline bool is_left_of(Cell a, Cell b) { return a.x * b.y < b.x * a.y; }

// Scans cones from one corner toward +y or -y. It gives `found` each corner at which a wall cuts a cone, and
// the goal if a cone holds it.
template <Rows R, std::invocable<Cell> Found>
struct ConeScanner {
    const R& rows;
    Cell tip;
    int step;  // along y
    Cell goal;
    const Found& found;
    std::vector<Cone>& pending;

    void scan(Cell left, Cell right) const {
        pending.push_back({left, right});
        while (!pending.empty()) {
            const Cone cone = pending.back();
            pending.pop_back();
            cross_row(cone);
        }
    }

private:
    static int floor_div(int a, int b) { return a / b - (a % b < 0 ? 1 : 0); }

    void cross_row(const Cone& cone) const {
        const int k = cone.rows_crossed;
        const int y = step > 0 ? tip.y + k : tip.y - k - 1;
        const int first = tip.x + (k == 0 ? -1 : floor_div(cone.left.x * k, cone.left.y));
        const int end = tip.x + (k == 0 ? 1 : -floor_div(-cone.right.x * k, cone.right.y));
        const auto blocked = [&](int index) { return ~rows.word(index, y); };
        const auto open_or_end = [&](int index) {
            return rows.word(index, y) | (index == end >> 6 ? BitRows::Word{1} << (end & 63) : 0);
        };
        for (int x = first_set<1>(open_or_end, first); x < end;) {
            const int run_end = first_set<1>(blocked, x);
            pass_run(cone, first_set<-1>(blocked, x) + 1 - tip.x, run_end - tip.x);
            x = run_end < end ? first_set<1>(open_or_end, run_end) : end;
        }
    }

    // Narrows the cone to the lines that stay in a run of open cells, whose ends count from the tip.
    void pass_run(const Cone& cone, int begin, int end) const {
        const int k = cone.rows_crossed;
        const Cell low(begin, begin > 0 ? k : k + 1);
        const Cell high(end, end < 0 ? k : k + 1);
        const bool cuts_left = !is_left_of(low, cone.left);
        const bool cuts_right = !is_left_of(cone.right, high);
        const Cone next{cuts_left ? low : cone.left, cuts_right ? high : cone.right, k + 1};
        // A corner on the near side of the row is seen even if no line gets across.
        const bool gets_across = !is_left_of(next.right, next.left);
        if (cuts_left && (gets_across || low.y == k)) found(tip + Cell(low.x, low.y * step));
        if (cuts_right && (gets_across || high.y == k)) found(tip + Cell(high.x, high.y * step));
        // A single line is left to the corner that it grazes.
        if (!is_left_of(next.left, next.right)) return;
        const Cell to_goal(goal.x - tip.x, (goal.y - tip.y) * step);
        if (to_goal.y == k + 1 && !is_left_of(to_goal, next.left) && !is_left_of(next.right, to_goal))
            found(goal);
        pending.push_back(next);
    }
};

}  // namespace steer::detail::inline STEER_ISA
