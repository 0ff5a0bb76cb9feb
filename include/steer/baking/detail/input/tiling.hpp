#pragma once

// Sorts the triangles into tiles, and hashes what each tile is baked from.

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <steer/baking/detail/input/soup.hpp>

namespace steer::detail::inline STEER_ISA::baking {

using TileKey = std::pair<int, int>;

struct TileInput {
    std::vector<Id> triangles{};  // those that reach into it or its margin
    std::uint64_t fingerprint = 0;
};

using Tiling = std::map<TileKey, TileInput>;

// Relative to a tile's corner.
inline std::array<Point3, 3> corners_in(TileKey tile, std::array<Point3, 3> corners) {
    for (Point3& corner : corners)
        corner -= Point3((Point(tile.first, tile.second) - 0.5) * double{BakedTile::width}, 0);
    return corners;
}

// About how many cells the triangles touch, one by one.
inline double count_cells(const Soup& soup) {
    double count = 0;
    for (const Triangle& triangle : soup.triangles) {
        const auto corners = soup.corners(triangle);
        const ConvexPolygon polygon(corners);
        count += std::abs(polygon.area()) / cell_area +
                 (polygon.range_along(0).size() + polygon.range_along(1).size()) / cell_size;
    }
    return count;
}

// Shells count by the order in which they come up, so that a change elsewhere leaves the hash alone.
inline std::uint64_t fingerprint_of(const Soup& soup, const std::vector<Id>& triangles) {
    Fingerprint hash;
    std::map<Id, std::size_t> shells;
    for (const Id id : triangles) {
        const Triangle& triangle = soup.triangles[id];
        hash.mix(triangle.area, shells.try_emplace(triangle.shell, shells.size()).first->second);
        for (const Id corner : triangle.corners)
            hash.mix(soup.vertices[corner].x, soup.vertices[corner].y, soup.vertices[corner].z);
    }
    return hash.value();
}

// Nothing if the level is too large.
inline std::optional<Tiling> sort_into_tiles(const Soup& soup) {
    constexpr double most_cells = 1e9;
    constexpr std::size_t most_tiles = 100'000;
    if (count_cells(soup) > most_cells) return std::nullopt;
    Tiling tiling;
    for (Id id = 0; id < soup.triangles.size(); ++id) {
        for_each_square(corners_in({0, 0}, soup.corners(soup.triangles[id])), BakedTile::width,
                        margin_cells * cell_size + floor_growth, glm::ivec2(-BakedTile::farthest),
                        glm::ivec2(BakedTile::farthest), [&](glm::ivec2 tile, const Range&) {
                            tiling[{tile.x, tile.y}].triangles.push_back(id);
                        });
        if (tiling.size() > most_tiles) return std::nullopt;
    }
    for (auto& [key, input] : tiling) input.fingerprint = fingerprint_of(soup, input.triangles);
    return tiling;
}

}  // namespace steer::detail::inline STEER_ISA::baking
