#pragma once

// The walls of a tile grid as a round body meets them. Points and distances are in cells.

#include <concepts>
#include <optional>

#include <glm/common.hpp>

#include <steer/geometry/cast.hpp>
#include <steer/navigation/tile_grid.hpp>

namespace steer::detail::inline STEER_ISA {

// The cells that overlap a box. One ring of cells around the grid stands for everything off it.
struct CellRange {
    Cell low;
    Cell high;

    CellRange(const TileGrid& grid, const Box<glm::dvec2>& box)
        : low(cell_at(grid, box.min)), high(cell_at(grid, box.max)) {}

    static Cell cell_at(const TileGrid& grid, glm::dvec2 point) {
        return Cell(glm::clamp(glm::floor(point), glm::dvec2(-1), glm::dvec2(grid.width(), grid.height())));
    }

    // Calls visit(box) for each cell that is open, or for each that is not.
    template <std::invocable<const Box<glm::dvec2>&> Visit>
    void for_each(const TileGrid& grid, bool open, const Visit& visit) const {
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                if (grid.is_open({x, y}) == open) visit(Box<glm::dvec2>{{x, y}, {x + 1, y + 1}});
            }
        }
    }
};

// The nearest border between open and blocked cells. The search widens until it finds one.
inline std::optional<Hit<glm::dvec2>> nearest_tile_edge(const TileGrid& grid, glm::dvec2 point,
                                                        double reach) {
    if (!is_finite(point)) return std::nullopt;
    const bool is_in_wall = !grid.is_open(CellRange::cell_at(grid, point));
    const double farthest = is_in_wall ? largest_component(point) + grid.width() + grid.height() : reach;
    std::optional<Hit<glm::dvec2>> best;
    for (double range = 1;; range *= 2) {
        CellRange(grid, expanded(Box<glm::dvec2>{point, point}, lesser(range, greater(farthest, 0))))
            .for_each(grid, is_in_wall,
                      [&](const Box<glm::dvec2>& cell) { keep_nearer(best, nearest(cell, point)); });
        if (!(range < farthest) || (best && best->distance <= range)) break;
    }
    if (best && is_in_wall) best = {best->point, -best->normal, -best->distance};
    return best && best->distance <= reach ? best : std::nullopt;
}

// Tests the cells around one short piece of the sweep after another, up to the first hit.
inline std::optional<Hit<glm::dvec2>> cast_at_tiles(const TileGrid& grid, const Sweep<glm::dvec2>& sweep) {
    if (!is_finite(sweep.to - sweep.from)) return std::nullopt;
    const glm::dvec2 direction = unit(sweep.to - sweep.from);
    if (const auto edge = nearest_tile_edge(grid, sweep.from, 0)) {
        if (detail::dot(edge->normal, direction) < 0) return Hit<glm::dvec2>{edge->point, edge->normal, 0};
        if (edge->distance < 0) return std::nullopt;
    }
    const double length = lesser(magnitude(sweep.to - sweep.from), grid.width() + grid.height());
    const double piece = 2 + 2 * sweep.radius;
    std::optional<Hit<glm::dvec2>> first;
    for (int i = 0; i * piece < (first ? first->distance : length); ++i) {
        const Segment<glm::dvec2> part{sweep.from + direction * (i * piece),
                                       sweep.from + direction * lesser((i + 1) * piece, length),
                                       sweep.radius};
        CellRange(grid, bounds(part)).for_each(grid, false, [&](const Box<glm::dvec2>& cell) {
            keep_nearer(first, cast(cell, sweep));
        });
    }
    return first;
}

// Calls test(offset) with the way from a point to each face or outer corner of a wall within reach. Like
// std::all_of, it returns false as soon as a call does.
template <std::predicate<glm::dvec2> Test>
bool all_walls(const TileGrid& grid, glm::dvec2 point, double reach, const Test& test) {
    const auto [low, high] = CellRange(grid, {point - reach, point + reach});
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            if (grid.is_open({x, y})) continue;
            const glm::dvec2 offset = glm::clamp(point, glm::dvec2(x, y), glm::dvec2(x + 1, y + 1)) - point;
            // A cell behind another is left out, or the body would catch on the seams of a straight wall.
            const Cell toward(glm::sign(offset));
            const bool is_hidden = (toward.x != 0 && !grid.is_open({x - toward.x, y})) ||
                                   (toward.y != 0 && !grid.is_open({x, y - toward.y}));
            if (!is_hidden && !test(offset)) return false;
        }
    }
    return true;
}

}  // namespace steer::detail::inline STEER_ISA
