#pragma once

// A flat level as a tiled Detour mesh, baked by Recast with its quickest sound settings. Only the open ground
// is rasterized, regions are monotone, and flat ground needs neither the span filters nor a detail mesh.

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <stdexcept>
#include <vector>

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include "tests/support/level_scene.hpp"

namespace support {

inline void require_of_recast(bool worked) {
    if (!worked) throw std::runtime_error("Recast or Detour refused the level");
}

template <class Part>
using Owned = std::unique_ptr<Part, void (*)(Part*)>;

inline dtNavMeshCreateParams tile_source(rcPolyMesh& polygons) {
    std::fill_n(polygons.flags, polygons.npolys, 1);  // queries skip a polygon that has no flag
    dtNavMeshCreateParams source{};
    source.verts = polygons.verts;
    source.vertCount = polygons.nverts;
    source.polys = polygons.polys;
    source.polyFlags = polygons.flags;
    source.polyAreas = polygons.areas;
    source.polyCount = polygons.npolys;
    source.nvp = polygons.nvp;
    source.cs = polygons.cs;
    source.ch = polygons.ch;
    source.buildBvTree = true;
    rcVcopy(source.bmin, polygons.bmin);
    rcVcopy(source.bmax, polygons.bmax);
    return source;
}

class RecastLevel {
public:
    static constexpr float radius = 0.4F;

    // Sorts the ground's triangles into tiles. That is an editor's work, so it is not part of `bake`.
    explicit RecastLevel(const steer::TileGrid& grid)
        : tile_counts_((glm::ivec2(grid.width(), grid.height()) + (baked_tile_side - 1)) / baked_tile_side),
          tiles_(static_cast<std::size_t>(tile_counts_.x * tile_counts_.y)) {
        for (const Rectangle& ground : merged_cells(grid, true)) {
            for_each_tile([&](glm::ivec2 tile) {
                const glm::vec2 low = glm::max(ground.min, padded_bounds(tile).min) + inset;
                const glm::vec2 high = glm::min(ground.max, padded_bounds(tile).max) - inset;
                if (low.x >= high.x || low.y >= high.y) return;
                Tile& input = tile_at(tile);
                input.triangles.insert(input.triangles.end(),
                                       {low.x, 0, low.y, low.x, 0, high.y, high.x, 0, high.y,  //
                                        low.x, 0, low.y, high.x, 0, high.y, high.x, 0, low.y});
                input.areas.insert(input.areas.end(), 2, RC_WALKABLE_AREA);
            });
        }
    }

    // Call it once.
    void bake() {
        constexpr int reference_bits = 22;  // a dtPolyRef has these for its tile and its polygon together
        dtNavMeshParams layout{};
        layout.tileWidth = layout.tileHeight = baked_tile_side;
        layout.maxTiles = static_cast<int>(std::bit_ceil(tiles_.size()));
        layout.maxPolys = (1 << reference_bits) / layout.maxTiles;
        require_of_recast(dtStatusSucceed(mesh_.init(&layout)));
        for_each_tile([&](glm::ivec2 tile) { bake_tile(tile); });
    }

    // The building must be one of `building_sites`, which touch only one tile.
    void add_building(const Rectangle& building) {
        const glm::ivec2 tile = glm::ivec2(building.min) / baked_tile_side;
        tile_at(tile).buildings.push_back(building);
        mesh_.removeTile(mesh_.getTileRefAt(tile.x, tile.y, 0), nullptr, nullptr);
        bake_tile(tile);
    }

    [[nodiscard]] dtNavMesh& mesh() { return mesh_; }

    [[nodiscard]] int polygon_count() const {
        int count = 0;
        for (int i = 0; i < mesh_.getMaxTiles(); ++i) {
            if (const dtMeshHeader* header = mesh_.getTile(i)->header) count += header->polyCount;
        }
        return count;
    }

private:
    static constexpr float cell = 0.2F;
    static constexpr float inset = cell / 4;  // Recast fills every cell that a shape so much as touches
    // These are in cells, and the same as in Recast's own demo.
    static constexpr int radius_cells = 2;
    static constexpr int border = radius_cells + 3;
    static constexpr int side = 5 * baked_tile_side + 2 * border;
    static constexpr int headroom = 10;
    static constexpr int climb = 4;
    static constexpr float contour_error = 1.3F;
    static constexpr int least_region = 8 * 8;
    static constexpr int merged_region = 20 * 20;
    static constexpr int longest_edge = 0;  // no limit, which gives fewer polygons than the demo's 12 units

    struct Tile {
        std::vector<float> triangles;  // nine coordinates for each
        std::vector<unsigned char> areas;
        std::vector<Rectangle> buildings;
    };

    static Rectangle padded_bounds(glm::ivec2 tile) {
        const Rectangle bounds{glm::vec2(tile * baked_tile_side), glm::vec2((tile + 1) * baked_tile_side)};
        return steer::expanded(bounds, border * cell);
    }

    Tile& tile_at(glm::ivec2 tile) {
        const int index = tile.y * tile_counts_.x + tile.x;
        return tiles_[static_cast<std::size_t>(index)];
    }

    template <std::invocable<glm::ivec2> Visit>
    void for_each_tile(const Visit& visit) const {
        for (int y = 0; y < tile_counts_.y; ++y) {
            for (int x = 0; x < tile_counts_.x; ++x) visit(glm::ivec2(x, y));
        }
    }

    void bake_tile(glm::ivec2 tile) {
        const Tile& input = tile_at(tile);
        if (input.areas.empty()) return;
        const Rectangle bounds = padded_bounds(tile);
        const std::array<float, 3> low{bounds.min.x, 0, bounds.min.y};
        const std::array<float, 3> high{bounds.max.x, 1, bounds.max.y};
        const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
        const Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
        const Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);

        rcContext context(false);
        require_of_recast(
            rcCreateHeightfield(&context, *solid, side, side, low.data(), high.data(), cell, cell) &&
            rcRasterizeTriangles(&context, input.triangles.data(), input.areas.data(),
                                 static_cast<int>(input.areas.size()), *solid, climb) &&
            rcBuildCompactHeightfield(&context, headroom, climb, *solid, *open));
        for (const Rectangle& building : input.buildings) {
            const std::array<float, 3> from{building.min.x + inset, 0, building.min.y + inset};
            const std::array<float, 3> to{building.max.x - inset, 1, building.max.y - inset};
            rcMarkBoxArea(&context, from.data(), to.data(), RC_NULL_AREA, *open);
        }
        require_of_recast(rcErodeWalkableArea(&context, radius_cells, *open) &&
                          rcBuildRegionsMonotone(&context, *open, border, least_region, merged_region) &&
                          rcBuildContours(&context, *open, contour_error, longest_edge, *contours));
        if (contours->nconts == 0) return;
        require_of_recast(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons));
        if (polygons->npolys > 0) add_tile(tile, *polygons);
    }

    void add_tile(glm::ivec2 tile, rcPolyMesh& polygons) {
        dtNavMeshCreateParams source = tile_source(polygons);
        source.tileX = tile.x;
        source.tileY = tile.y;
        source.walkableHeight = headroom * cell;
        source.walkableRadius = radius;
        source.walkableClimb = climb * cell;
        unsigned char* data = nullptr;
        int size = 0;
        require_of_recast(polygons.npolys <= mesh_.getParams()->maxPolys &&
                          dtCreateNavMeshData(&source, &data, &size) &&
                          dtStatusSucceed(mesh_.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)));
    }

    glm::ivec2 tile_counts_;
    std::vector<Tile> tiles_;
    dtNavMesh mesh_;
};

}  // namespace support
