#pragma once

// Bakes a tiled Detour mesh with Recast, for detour.cpp. A game would load one that its editor has baked.

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <vector>

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <glm/glm.hpp>

namespace cliffs {

// The level is 48 by 32, with y up. West of x = 20 is a plateau. Its edge is a cliff, but for a ramp at z
// < 8.
inline float height(glm::vec2 at) {
    const float hills = 0.8F * std::sin(at.x / 4) * std::sin(at.y / 5);
    return hills + 4 * glm::clamp(at.y <= 8 ? (30 - at.x) / 16 : (20.5F - at.x) * 2, 0.0F, 1.0F);
}

inline glm::vec3 on_ground(glm::vec2 at) { return {at.x, height(at), at.y}; }

inline constexpr unsigned char drop_area = 1;  // other ground is in RC_WALKABLE_AREA, which is 63
inline constexpr float cell = 0.2F;
// These are in cells.
inline constexpr int tile_cells = 80;
inline constexpr int radius = 3;
inline constexpr int headroom = 10;
inline constexpr int climb = 3;
inline constexpr int border = radius + 3;

inline constexpr float tile_side = tile_cells * cell;

template <class Part>
using Owned = std::unique_ptr<Part, void (*)(Part*)>;

inline bool rasterize(rcContext& context, rcHeightfield& solid) {
    std::vector<glm::vec3> corners;
    for (int i = 0; i < 96 * 64; ++i) {
        for (const glm::ivec2 corner : {glm::ivec2(0, 0), {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}})
            corners.push_back(on_ground(glm::vec2(glm::ivec2(i % 96, i / 96) + corner) / 2.0F));
    }
    std::vector<unsigned char> areas;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const glm::vec3 normal =
            glm::normalize(glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]));
        areas.push_back(normal.y > 0.8F ? RC_WALKABLE_AREA : RC_NULL_AREA);
    }
    return rcRasterizeTriangles(&context, &corners[0].x, areas.data(), static_cast<int>(areas.size()), solid,
                                climb);
}

// Detour keeps the one-way drop from the cliff in the tile that it starts in.
inline bool add_tile(dtNavMesh& mesh, glm::ivec2 tile, rcPolyMesh& polygons, const rcPolyMeshDetail& detail) {
    const std::array drop{on_ground({18.5F, 24}), on_ground({22.5F, 24})};
    constexpr float drop_radius = 0.6F;
    constexpr unsigned char one_way = 0;
    constexpr unsigned short usable = 1;
    std::fill_n(polygons.flags, polygons.npolys, usable);
    dtNavMeshCreateParams source{};
    source.verts = polygons.verts;
    source.vertCount = polygons.nverts;
    source.polys = polygons.polys;
    source.polyFlags = polygons.flags;
    source.polyAreas = polygons.areas;
    source.polyCount = polygons.npolys;
    source.nvp = polygons.nvp;
    source.detailMeshes = detail.meshes;
    source.detailVerts = detail.verts;
    source.detailVertsCount = detail.nverts;
    source.detailTris = detail.tris;
    source.detailTriCount = detail.ntris;
    source.offMeshConVerts = &drop[0].x;
    source.offMeshConRad = &drop_radius;
    source.offMeshConFlags = &usable;
    source.offMeshConAreas = &drop_area;
    source.offMeshConDir = &one_way;
    source.offMeshConCount = 1;
    source.tileX = tile.x;
    source.tileY = tile.y;
    source.cs = source.ch = cell;
    source.walkableHeight = headroom * cell;
    source.walkableRadius = radius * cell;
    source.walkableClimb = climb * cell;
    rcVcopy(source.bmin, polygons.bmin);
    rcVcopy(source.bmax, polygons.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&source, &data, &size) &&
           dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr));
}

inline bool bake_tile(dtNavMesh& mesh, glm::ivec2 tile) {
    constexpr int side = tile_cells + 2 * border;
    const glm::vec3 low =
        glm::vec3(glm::ivec3(tile.x, 0, tile.y)) * tile_side - glm::vec3(border * cell, 2, border * cell);
    const glm::vec3 high = low + glm::vec3(side * cell, 8, side * cell);
    const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    const Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    rcContext context(false);
    return rcCreateHeightfield(&context, *solid, side, side, &low.x, &high.x, cell, cell) &&
           rasterize(context, *solid) &&
           rcBuildCompactHeightfield(&context, headroom, climb, *solid, *open) &&
           rcErodeWalkableArea(&context, radius, *open) && rcBuildDistanceField(&context, *open) &&
           rcBuildRegions(&context, *open, border, 64, 400) &&
           rcBuildContours(&context, *open, 1.3F, 0, *contours) &&
           rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons) &&
           rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * cell, cell, *detail) &&
           add_tile(mesh, tile, *polygons, *detail);
}

inline bool bake(dtNavMesh& mesh) {
    const dtNavMeshParams layout{{0, 0, 0}, tile_side, tile_side, 8, 256};
    bool worked = dtStatusSucceed(mesh.init(&layout));
    for (int i = 0; i < 6; ++i) worked = worked && bake_tile(mesh, {i % 3, i / 3});
    return worked;
}

}  // namespace cliffs
