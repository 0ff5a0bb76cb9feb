#pragma once

// Bakes a navigation mesh with Recast, for detour.cpp. A game would load one that its editor has baked.

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <span>

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <steer/core/box.hpp>

namespace level {

// The mesh covers the bottom of `room`, except within `clearance` of its edge or a wall. False if that fails.
inline bool bake(dtNavMesh& mesh, const steer::Box<glm::vec3>& room,
                 std::span<const steer::Box<glm::vec3>> walls, float clearance) {
    constexpr float cell = 0.1F;
    constexpr int headroom = 20;  // in cells
    constexpr int climb = 2;      // in cells
    const auto [low, high] = room;
    const std::array<float, 12> floor{low.x,  low.y, low.z,  low.x,  low.y, high.z,
                                      high.x, low.y, high.z, high.x, low.y, low.z};
    const std::array triangles{0, 1, 2, 0, 2, 3};
    const std::array areas{RC_WALKABLE_AREA, RC_WALKABLE_AREA};

    rcContext context(false);
    const std::unique_ptr<rcHeightfield, decltype(&rcFreeHeightField)> solid(rcAllocHeightfield(),
                                                                             rcFreeHeightField);
    const std::unique_ptr<rcCompactHeightfield, decltype(&rcFreeCompactHeightfield)> open(
        rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const std::unique_ptr<rcContourSet, decltype(&rcFreeContourSet)> contours(rcAllocContourSet(),
                                                                              rcFreeContourSet);
    const std::unique_ptr<rcPolyMesh, decltype(&rcFreePolyMesh)> polygons(rcAllocPolyMesh(), rcFreePolyMesh);

    const glm::ivec3 cells(glm::round((high - low) / cell));
    if (!rcCreateHeightfield(&context, *solid, cells.x, cells.z, &low.x, &high.x, cell, cell) ||
        !rcRasterizeTriangles(&context, floor.data(), 4, triangles.data(), areas.data(), 2, *solid) ||
        !rcBuildCompactHeightfield(&context, headroom, climb, *solid, *open))
        return false;
    for (const auto& wall : walls) rcMarkBoxArea(&context, &wall.min.x, &wall.max.x, RC_NULL_AREA, *open);
    if (!rcErodeWalkableArea(&context, static_cast<int>(std::ceil(clearance / cell)), *open) ||
        !rcBuildRegionsMonotone(&context, *open, 0, 0, 0) ||
        !rcBuildContours(&context, *open, 1, 0, *contours) ||
        !rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons))
        return false;
    std::fill_n(polygons->flags, polygons->npolys, 1);  // queries skip a polygon that has no flag

    dtNavMeshCreateParams tile{};
    tile.verts = polygons->verts;
    tile.vertCount = polygons->nverts;
    tile.polys = polygons->polys;
    tile.polyFlags = polygons->flags;
    tile.polyAreas = polygons->areas;
    tile.polyCount = polygons->npolys;
    tile.nvp = polygons->nvp;
    tile.cs = tile.ch = cell;
    tile.walkableClimb = climb * cell;
    rcVcopy(tile.bmin, polygons->bmin);
    rcVcopy(tile.bmax, polygons->bmax);
    unsigned char* data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&tile, &data, &size) &&
           dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

}  // namespace level
