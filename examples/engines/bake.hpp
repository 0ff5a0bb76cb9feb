#pragma once

// Bakes a navigation mesh with Recast, for detour.cpp. A game would load one that its editor has baked.

#include <array>
#include <cmath>
#include <memory>
#include <span>

#include <DetourNavMesh.h>
#include <Recast.h>

#include <steer/core/box.hpp>

namespace level {

using Block = steer::Box<glm::vec3>;
using BakedMesh = std::unique_ptr<rcPolyMesh, decltype(&rcFreePolyMesh)>;

// Other ground is in RC_WALKABLE_AREA, which is 63.
inline constexpr unsigned char mud_area = 1;

// The mesh covers the bottom of `room`, except within `radius` of its edge or a wall. Null if that fails.
inline BakedMesh bake(const Block& room, std::span<const Block> walls, const Block& mud, float radius) {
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
    BakedMesh mesh(rcAllocPolyMesh(), rcFreePolyMesh);

    const glm::ivec3 cells(glm::round((high - low) / cell));
    if (!rcCreateHeightfield(&context, *solid, cells.x, cells.z, &low.x, &high.x, cell, cell) ||
        !rcRasterizeTriangles(&context, floor.data(), 4, triangles.data(), areas.data(), 2, *solid) ||
        !rcBuildCompactHeightfield(&context, headroom, climb, *solid, *open))
        return {nullptr, rcFreePolyMesh};
    rcMarkBoxArea(&context, &mud.min.x, &mud.max.x, mud_area, *open);
    for (const Block& wall : walls) rcMarkBoxArea(&context, &wall.min.x, &wall.max.x, RC_NULL_AREA, *open);
    if (!rcErodeWalkableArea(&context, static_cast<int>(std::ceil(radius / cell)), *open) ||
        !rcBuildRegionsMonotone(&context, *open, 0, 0, 0) ||
        !rcBuildContours(&context, *open, 1, 0, *contours) ||
        !rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *mesh))
        return {nullptr, rcFreePolyMesh};
    return mesh;
}

}  // namespace level
