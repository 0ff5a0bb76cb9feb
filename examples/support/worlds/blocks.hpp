// Builds a 3D level with y up from blocks, ramps and stairs, as unwelded and overlapping triangles.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include <steer/baking/level_geometry.hpp>

namespace sim {

struct Blocks {
    using V = glm::vec3;

    steer::LevelGeometry<float> level{};
    V origin{0};     ///< These two place all that is added from now on.
    float turn = 0;  ///< In radians, about the y axis.
    std::uint8_t area = 0;

    [[nodiscard]] V placed(V point) const {
        const V x = steer::from_ground(steer::from_angle<glm::vec2>(turn), steer::Ground::xz);
        return origin + x * point.x + V(0, point.y, 0) + V(-x.z, 0, x.x) * point.z;
    }

    /// Its front is the side from which its corners run counterclockwise.
    void quad(const std::array<V, 4>& corners) {
        const auto first = static_cast<std::uint32_t>(level.vertices.size());
        for (const V& corner : corners) level.vertices.push_back(placed(corner));
        for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) level.indices.push_back(first + corner);
        level.areas.insert(level.areas.end(), 2, area);
    }

    /// A block whose top rises by this much along x.
    void block(V low, V high, float rise = 0) {
        const auto corner = [&](int bits) {
            const float top = high.y + ((bits & 1) != 0 ? rise : 0);
            return V((bits & 1) != 0 ? high.x : low.x, (bits & 2) != 0 ? top : low.y,
                     (bits & 4) != 0 ? high.z : low.z);
        };
        constexpr std::array<std::array<int, 4>, 6> sides{
            {{0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
        for (const auto& [a, b, c, d] : sides) quad({corner(a), corner(b), corner(c), corner(d)});
    }

    /// They fill the box, and rise along x.
    void stairs(V low, V high, int count) {
        for (int i = 0; i < count; ++i) {
            const float done = static_cast<float>(i) / static_cast<float>(count);
            const float next = static_cast<float>(i + 1) / static_cast<float>(count);
            block({low.x + (high.x - low.x) * done, low.y, low.z},
                  {high.x, low.y + (high.y - low.y) * next, high.z});
        }
    }

    /// A wall across x, with a door in the middle of its length.
    void doorway(V low, V high, float width, float height) {
        const float middle = (low.z + high.z) / 2;
        block(low, {high.x, high.y, middle - width / 2});
        block({low.x, low.y, middle + width / 2}, high);
        if (low.y + height < high.y)
            block({low.x, low.y + height, middle - width / 2}, {high.x, high.y, middle + width / 2});
    }
};

}  // namespace sim
