// A steer::Crowd takes over a tiled Detour mesh, in a world where y is up: each tile as a chunk, with its
// areas, its detail heights and its off-mesh connections. The crowd then finds its own routes.

#include <algorithm>
#include <cstdio>
#include <span>
#include <utility>
#include <vector>

#include <glm/gtc/type_ptr.hpp>

#include <steer/groups/crowd.hpp>

#include "bake.hpp"
#include "outcome.hpp"

namespace {

using V = glm::vec2;

template <class Item>
std::span<const Item> items(const Item* first, int count) {
    return {first, static_cast<std::size_t>(count)};
}

std::vector<glm::vec3> points_of(const float* coordinates, int count) {
    std::vector<glm::vec3> points;
    for (std::ptrdiff_t i = 0; i < count; ++i) points.push_back(glm::make_vec3(coordinates + 3 * i));
    return points;
}

steer::MeshPolygons<float> polygons_of(const dtMeshTile& tile) {
    const dtMeshHeader& header = *tile.header;
    steer::MeshPolygons<float> polygons{
        .vertices = points_of(tile.verts, header.vertCount),
        .baked_radius = header.walkableRadius,
        .weld_height = header.walkableClimb,
        .detail_vertices = points_of(tile.detailVerts, header.detailVertCount)};
    polygons.detail_vertices.insert(polygons.detail_vertices.end(), polygons.vertices.begin(),
                                    polygons.vertices.end());
    for (int i = 0; i < header.offMeshBase; ++i) {
        const dtPoly& polygon = tile.polys[i];
        polygons.faces.emplace_back(polygon.verts, polygon.verts + polygon.vertCount);
        polygons.areas.push_back(polygon.getArea());
        // A detail triangle has four bytes. The first three count the polygon's vertices, and then the
        // detail's.
        const dtPolyDetail& detail = tile.detailMeshes[i];
        for (std::size_t k = 0; k < 3 * std::size_t{detail.triCount}; ++k) {
            const unsigned corner = tile.detailTris[4 * (detail.triBase + k / 3) + k % 3];
            polygons.detail_indices.push_back(corner < polygon.vertCount
                                                  ? static_cast<unsigned>(header.detailVertCount) +
                                                        polygon.verts[corner]
                                                  : detail.vertBase + corner - polygon.vertCount);
        }
    }
    return polygons;
}

// To stream, keep the handles, and remove them with the tile.
bool add_tile(steer::NavMesh<V>& mesh, const dtMeshTile& tile) {
    if (!mesh.add_chunk(steer::MeshChunk<V>(polygons_of(tile)))) return false;
    for (const dtOffMeshConnection& way : items(tile.offMeshCons, tile.header->offMeshConCount)) {
        mesh.add_link(mesh.to_place(glm::make_vec3(&way.pos[0])), mesh.to_place(glm::make_vec3(&way.pos[3])),
                      {.one_way = (way.flags & DT_OFFMESH_CON_BIDIR) == 0,
                       .area = tile.polys[way.poly].getArea(),
                       .motion = steer::LinkMotion::arc});
    }
    return true;
}

// What happened on one trip, judged by the level's own heights. A game needs none of this.
struct Trip {
    std::size_t arrived = 0;
    std::size_t drops = 0;
    float overlap = 0;  // as a share of the radius
    float off_ground = 0;
};

Trip travel(steer::Crowd<V>& crowd, V way) {
    for (std::size_t i = 0; i < crowd.size(); ++i)
        crowd.set_goal(crowd.handle_at(i), crowd.vehicle(i).position + way);
    Trip trip;
    for (int step = 0; step < 3600 && trip.arrived < crowd.size(); ++step) {
        crowd.step(1.0F / 30);
        for (const auto& [agent, kind] : crowd.events())
            trip.drops += kind == steer::CrowdEventKind::reached_link ? 1 : 0;
        trip.arrived = 0;
        std::vector<steer::CrowdAgent<V>> on_foot;
        for (std::size_t i = 0; i < crowd.size(); ++i) {
            trip.arrived += crowd.status(crowd.handle_at(i)) == steer::CrowdStatus::arrived ? 1U : 0U;
            if (crowd.progress(crowd.handle_at(i))->delay != steer::Delay::at_link)
                on_foot.push_back(crowd.agents()[i]);
        }
        for (const auto& agent : on_foot)
            trip.off_ground =
                std::max(trip.off_ground, std::abs(agent.elevation - cliffs::height(agent.vehicle.position)));
        trip.overlap = std::max(trip.overlap, outcome::overlap(on_foot));
    }
    std::printf(
        "detour: %zu of %zu arrived, %zu by the drop, feet up to %.2f off, overlap %.2f%% of a radius\n",
        trip.arrived, crowd.size(), trip.drops, static_cast<double>(trip.off_ground),
        static_cast<double>(100 * trip.overlap));
    return trip;
}

}  // namespace

int main() {
    dtNavMesh baked;
    bool worked = cliffs::bake(baked);

    // The crowd needs no obstacles, as the mesh's edges are its walls.
    steer::Crowd<V> crowd;
    for (int i = 0; worked && i < baked.getMaxTiles(); ++i) {
        const dtMeshTile& tile = *std::as_const(baked).getTile(i);
        worked = tile.header == nullptr || add_tile(crowd.mesh, tile);
    }
    if (!worked) {
        std::puts("detour: could not bake the mesh, or take it over");
        return 1;
    }

    for (int i = 0; i < 12; ++i) {
        const steer::Place<V> start =
            crowd.mesh.to_place(cliffs::on_ground(V(5, 21) + V(glm::ivec2(i % 3, i / 3)) * 2.0F));
        crowd.add({.vehicle = {.position = start.point, .radius = 0.4F}, .elevation = start.elevation});
    }
    steer::AreaFilter careful;
    careful.costs[cliffs::drop_area] = steer::unlimited<float>;
    crowd.set_filter(crowd.handle_at(0), careful);

    // All but the careful one drop off the cliff, and all take the ramp back up. Recast rounds heights up to
    // cells.
    const Trip down = travel(crowd, {32, 0});
    const Trip up = travel(crowd, {-32, 0});
    const bool is_right =
        down.arrived + up.arrived == 2 * crowd.size() && down.drops == crowd.size() - 1 && up.drops == 0;
    return is_right && std::max(down.overlap, up.overlap) <= outcome::allowed_overlap &&
                   std::max(down.off_ground, up.off_ground) < 3 * cliffs::cell
               ? 0
               : 1;
}
