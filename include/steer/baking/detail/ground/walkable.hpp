#pragma once

// Finds the pieces that are walked on though they are no floors: bevels, which are steep but no higher than a
// step, and floors that were given with their backs up.

#include <vector>

#include <steer/baking/detail/ground/columns.hpp>

namespace steer::detail::inline STEER_ISA::baking {

// Steep pieces of one cell whose heights run into each other.
struct Slope {
    Range heights;
    bool has_floor_below = false;  // at its very end
    bool has_floor_above = false;
};

inline CellLists<Slope> slopes_of(const Columns& columns, const Rules& rules, WorkMeter& work) {
    CellLists<Slope> slopes;
    for (Id cell = 0; cell < cell_count; ++cell) {
        const std::span<const Piece> pieces = columns.pieces[cell];
        const std::size_t first = slopes.items.size();
        for (const Piece& piece : pieces) {
            if (columns.surface_of(piece).kind != Surface::Kind::steep) continue;
            if (slopes.items.size() == first ||
                piece.heights.high < slopes.items.back().heights.low - rules.slack())
                slopes.items.push_back({piece.heights});
            slopes.items.back().heights.include(piece.heights);
        }
        slopes.close();
        const auto has_floor_at = [&](double height) {
            return work.afford(pieces.size()) && any_of(pieces, [&](const Piece& piece) {
                       return piece.is_walkable && piece.heights.low - rules.slack() <= height &&
                              height <= piece.heights.high + rules.slack();
                   });
        };
        for (Slope& slope : slopes[cell])
            slope = {slope.heights, has_floor_at(slope.heights.low), has_floor_at(slope.heights.high)};
    }
    return slopes;
}

// Follows a slope from cell to cell, up for a sign of 1 and down for -1. Returns the last part.
inline Slope end_of(const CellLists<Slope>& slopes, Id cell, Slope slope, double sign, const Rules& rules) {
    const auto tip = [&](const Slope& each) { return sign > 0 ? each.heights.high : -each.heights.low; };
    for (int cells_left = 3; cells_left > 0 && !(sign > 0 ? slope.has_floor_above : slope.has_floor_below);
         --cells_left) {
        const glm::ivec2 place = place_of(cell);
        const double reached = tip(slope);
        for (int i = 0; i < 9; ++i) {
            const Id other = cell_at(place + glm::ivec2(i % 3 - 1, i / 3 - 1));
            if (other == none) continue;
            for (const Slope& next : slopes[other]) {
                if (tip(next) <= tip(slope) || tip(next) - next.heights.size() > reached + rules.slack())
                    continue;
                slope = next;
                cell = other;
            }
        }
        if (tip(slope) == reached) break;
    }
    return slope;
}

inline bool is_bevel(const CellLists<Slope>& slopes, Id cell, const Slope& slope, const Rules& rules) {
    if (slope.heights.size() > rules.highest_step()) return false;
    const Slope top = end_of(slopes, cell, slope, 1, rules);
    const Slope bottom = end_of(slopes, cell, slope, -1, rules);
    return top.heights.high - bottom.heights.low <= rules.highest_step() &&
           (top.has_floor_above || bottom.has_floor_below);
}

// A true ceiling has a top or a floor to it, in its own shell.
inline bool is_upturned_floor(const Columns& columns, std::span<const Piece> pieces, const Surface& surface) {
    return surface.kind == Surface::Kind::ceiling && !any_of(pieces, [&](const Piece& other) {
               return columns.surface_of(other).shell == surface.shell &&
                      columns.surface_of(other).facing > 0;
           });
}

STEER_KERNEL inline void mark_walkable(Columns& columns, const Rules& rules, WorkMeter& work) {
    const CellLists<Slope> slopes = slopes_of(columns, rules, work);
    for (Id cell = 0; cell < cell_count; ++cell) {
        const std::span<Piece> pieces = columns.pieces[cell];
        for (const Slope& slope : slopes[cell]) {
            if (!work.afford(pieces.size() + 64 * slopes[cell].size()) ||
                !is_bevel(slopes, cell, slope, rules))
                continue;
            for (Piece& piece : pieces) {
                piece.is_walkable =
                    piece.is_walkable ||
                    (columns.surface_of(piece).kind == Surface::Kind::steep &&
                     piece.heights.low >= slope.heights.low && piece.heights.high <= slope.heights.high);
            }
        }
        for (Piece& piece : pieces) {
            if (piece.is_walkable || columns.surface_of(piece).kind != Surface::Kind::ceiling) continue;
            piece.is_walkable = work.afford(1 + pieces.size() / 16) &&
                                is_upturned_floor(columns, pieces, columns.surface_of(piece));
        }
    }
}

}  // namespace steer::detail::inline STEER_ISA::baking
