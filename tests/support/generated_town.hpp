#pragma once

// A 3D level of any size: rows of houses with two floors, each at an angle of its own.

#include <steer/core/random.hpp>

#include "examples/support/worlds/blocks.hpp"

namespace support {

inline constexpr float town_plot = 16;  // the width of one house's land

inline steer::LevelGeometry<float> generated_town(int columns, int rows) {
    sim::Blocks town;
    steer::Random random{1};
    for (int plot = 0; plot < columns * rows; ++plot) {
        const glm::ivec2 place(plot % columns, plot / columns);
        town.origin = glm::vec3(place.x, 0, place.y) * town_plot;
        town.turn = 0;
        town.block({-town_plot / 2, -1, -town_plot / 2}, {town_plot / 2, 0, town_plot / 2});
        town.turn = random.uniform(0.0F, 6.28F);
        for (const float x : {-4.0F, 3.8F}) town.doorway({x, 0, -3}, {x + 0.2F, 3, 3}, 1.6F, 2.5F);
        for (const float z : {-3.0F, 2.8F}) town.block({-4, 0, z}, {4, 3, z + 0.2F});
        town.block({-4, 3, -3}, {4, 3.2F, 3});
        town.stairs({-4, 0, 3}, {1.2F, 3.2F, 4.8F}, 16);
        town.block({1.2F, 3, 3}, {4, 3.2F, 4.8F});
        town.block({-1, 0.9F, 1.5F}, {1, 1, 2.8F});
        town.block({-2, 0, -4}, {-1, random.uniform(0.3F, 1.5F), -3});
    }
    return town.level;
}

}  // namespace support
