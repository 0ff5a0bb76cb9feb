#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <glm/common.hpp>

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

// A maze without loops, whose corridors are `width` cells wide between walls of one cell.
inline steer::TileGrid maze_map(int side, int width) {
    const int pitch = width + 1;
    steer::TileGrid grid(side, side,
                         [&](steer::Cell cell) { return cell.x % pitch != 0 && cell.y % pitch != 0; });
    steer::TileGrid unvisited((side + width - 1) / pitch, (side + width - 1) / pitch);
    steer::Random random{1};
    const std::array steps{steer::Cell(1, 0), steer::Cell(0, 1), steer::Cell(-1, 0), steer::Cell(0, -1)};
    for (std::vector<steer::Cell> trail{{0, 0}}; !trail.empty();) {
        const steer::Cell room = trail.back();
        unvisited.set_blocked(room, true);
        const auto first = static_cast<std::size_t>(random.next() % 4);
        std::size_t tries = 0;
        while (tries < 4 && !unvisited.is_open(room + steps[(first + tries) % 4])) ++tries;
        if (tries == 4) {
            trail.pop_back();
            continue;
        }
        const steer::Cell step = steps[(first + tries) % 4];
        const steer::Cell wall = glm::max(room, room + step) * pitch;
        for (int i = 1; i <= width; ++i)
            grid.set_blocked(wall + i * glm::abs(steer::Cell(step.y, step.x)), false);
        trail.push_back(room + step);
    }
    return grid;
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
