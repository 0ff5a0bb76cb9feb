// The maps and queries of the Moving AI Lab's pathfinding benchmarks.
#pragma once

#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include <steer/navigation/tile_grid.hpp>

#include "examples/support/readers/result.hpp"

namespace sim {

/// A larger map is refused on its header's word, before a grid is made.
inline constexpr int max_map_cells = 25'000'000;

struct Query {
    glm::ivec2 start{0};
    glm::ivec2 goal{0};
    double length = 0;  ///< Of the shortest route, as published. Some files give 0 where there is none.
};

/// Reads a .map file. `.`, `G` and `S` are open; `@`, `O`, `T` and `W` are blocked.
Result<steer::TileGrid> read_map(const std::string& path);

/// Reads a .scen file, whose queries must be for a map of this grid's size.
Result<std::vector<Query>> read_queries(const std::string& path, const steer::TileGrid& grid);

}  // namespace sim
