#pragma once

#include <steer/core/random.hpp>
#include <steer/navigation/tile_grid.hpp>

namespace support {

// Rooms of 24 by 24 cells, with a door in most walls.
inline steer::TileGrid rooms_map(int side) {
    return {side, side, [](steer::Cell cell) {
                const steer::Cell inside = cell % 24;
                if (inside.x != 0 && inside.y != 0) return true;
                steer::Random random{static_cast<std::uint64_t>((cell.y / 24 * 1000 + cell.x / 24) * 2 +
                                                                (inside.x == 0 ? 1 : 0))};
                const auto door = static_cast<int>(1 + random.next() % 26);
                return (inside.x + inside.y + 1) / 2 == (door + 1) / 2 && inside != steer::Cell(0);
            }};
}

// Open ground with blocks of many sizes.
inline steer::TileGrid blocks_map(int side) {
    steer::TileGrid grid(side, side);
    steer::Random random{1};
    for (int block = 0; block < side * side / 900; ++block) {
        const steer::Cell corner(random.uniform(glm::vec2(0), glm::vec2(static_cast<float>(side))));
        const steer::Cell size(random.uniform(glm::vec2(2), glm::vec2(32)));
        for (int i = 0; i < size.x * size.y; ++i)
            grid.set_blocked(corner + steer::Cell(i % size.x, i / size.x), true);
    }
    return grid;
}

}  // namespace support
