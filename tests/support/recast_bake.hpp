#pragma once

// A level's triangles as one Detour tile, baked by Recast in the steps and with the settings of its own demo.

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <vector>

#include <steer/baking/level_geometry.hpp>

#include "tests/support/recast_level.hpp"

namespace support {

class RecastBake {
public:
    static constexpr float radius = 0.4F;
    static constexpr float height = 1.8F;
    static constexpr float step = 0.5F;

    // Cells are half as high as they are wide. The level must have y up, and only triangles.
    RecastBake(const steer::LevelGeometry<float>& level, float cell) : cell_(cell), rise_(cell / 2) {
        const Owned<rcCompactHeightfield> open = open_spans_of(level);
        const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
        const Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
        const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        require_of_recast(rcErodeWalkableArea(&context_, cells_in(radius, cell), *open) &&
                          rcBuildDistanceField(&context_, *open) &&
                          rcBuildRegions(&context_, *open, 0, 8 * 8, 20 * 20) &&
                          rcBuildContours(&context_, *open, 1.3F, cells_in(12, cell), *contours) &&
                          rcBuildPolyMesh(&context_, *contours, DT_VERTS_PER_POLYGON, *polygons) &&
                          rcBuildPolyMeshDetail(&context_, *polygons, *open, 6 * cell, rise_, *detail));
        make_mesh(*polygons, *detail);
    }

    [[nodiscard]] const dtNavMesh& mesh() const { return mesh_; }

private:
    static int cells_in(float length, float size) {
        return static_cast<int>(std::ceil(length / size - 1e-3F));
    }

    Owned<rcCompactHeightfield> open_spans_of(const steer::LevelGeometry<float>& level) {
        const float* vertices = &level.vertices[0].x;
        const int vertex_count = static_cast<int>(level.vertices.size());
        const std::vector<int> indices(level.indices.begin(), level.indices.end());
        const int count = static_cast<int>(indices.size() / 3);
        std::array<float, 3> low{};
        std::array<float, 3> high{};
        glm::ivec2 size(0);
        rcCalcBounds(vertices, vertex_count, low.data(), high.data());
        rcCalcGridSize(low.data(), high.data(), cell_, &size.x, &size.y);
        std::vector<unsigned char> areas(indices.size() / 3);
        rcMarkWalkableTriangles(&context_, 45, vertices, vertex_count, indices.data(), count, areas.data());

        const int headroom = cells_in(height, rise_);
        const int climb = cells_in(step, rise_);
        const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
        require_of_recast(
            rcCreateHeightfield(&context_, *solid, size.x, size.y, low.data(), high.data(), cell_, rise_) &&
            rcRasterizeTriangles(&context_, vertices, vertex_count, indices.data(), areas.data(), count,
                                 *solid, climb));
        rcFilterLowHangingWalkableObstacles(&context_, climb, *solid);
        rcFilterLedgeSpans(&context_, headroom, climb, *solid);
        rcFilterWalkableLowHeightSpans(&context_, headroom, *solid);
        Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        require_of_recast(rcBuildCompactHeightfield(&context_, headroom, climb, *solid, *open));
        return open;
    }

    void make_mesh(rcPolyMesh& polygons, const rcPolyMeshDetail& detail) {
        dtNavMeshCreateParams source = tile_source(polygons);
        source.detailMeshes = detail.meshes;
        source.detailVerts = detail.verts;
        source.detailVertsCount = detail.nverts;
        source.detailTris = detail.tris;
        source.detailTriCount = detail.ntris;
        source.walkableHeight = height;
        source.walkableRadius = radius;
        source.walkableClimb = step;
        unsigned char* data = nullptr;
        int size = 0;
        require_of_recast(dtCreateNavMeshData(&source, &data, &size) &&
                          dtStatusSucceed(mesh_.init(data, size, DT_TILE_FREE_DATA)));
    }

    float cell_;
    float rise_;
    rcContext context_{false};
    dtNavMesh mesh_;
};

}  // namespace support
