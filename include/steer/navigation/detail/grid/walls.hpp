#pragma once

// The walls of a tile grid as a round body meets them. Points and distances are in cells.

#include <concepts>

#include <glm/common.hpp>

#include <steer/navigation/tile_grid.hpp>

namespace steer::detail {

// Calls test(offset) with the way from a point to each face or outer corner of a wall within reach. Like
// std::all_of, it returns false as soon as a call does.
template <std::predicate<glm::dvec2> Test>
bool all_walls(const TileGrid& grid, glm::dvec2 point, double reach, const Test& test) {
    // One ring of cells around the grid stands for everything off it.
    const glm::dvec2 extent(grid.width(), grid.height());
    const Cell low(glm::clamp(glm::floor(point - reach), glm::dvec2(-1), extent));
    const Cell high(glm::clamp(glm::floor(point + reach), glm::dvec2(-1), extent));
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

}  // namespace steer::detail
