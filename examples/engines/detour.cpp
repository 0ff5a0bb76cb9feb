// Recast bakes the mesh that a game would give to Detour, in a world where y is up. A steer::Crowd takes its
// polygons and areas, finds its own routes on them, and walks around the mud.

#include <algorithm>
#include <array>
#include <cstdio>
#include <span>
#include <vector>

#include <steer/groups/crowd.hpp>
#include <steer/navigation/mesh_polygons.hpp>

#include "bake.hpp"
#include "outcome.hpp"

namespace {

using V = glm::vec2;
using level::Block;
constexpr float dt = 1.0F / 30;
constexpr float radius = 0.4F;
// Recast's outlines can cut a corner by a cell or two, so the mesh is baked for a little more than the
// radius.
constexpr float baked_radius = 0.6F;

steer::MeshPolygons<float> polygons_of(const rcPolyMesh& baked) {
    steer::MeshPolygons<float> polygons{.ground = steer::Ground::xz, .baked_radius = baked_radius};
    // Vertices are in cells, counted from the low corner of the bounds.
    const glm::vec3 origin(baked.bmin[0], baked.bmin[1], baked.bmin[2]);
    const glm::vec3 cell(baked.cs, baked.ch, baked.cs);
    for (std::ptrdiff_t i = 0; i < baked.nverts; ++i) {
        const unsigned short* vertex = baked.verts + 3 * i;
        polygons.vertices.push_back(origin + cell * glm::vec3(vertex[0], vertex[1], vertex[2]));
    }
    // Each polygon has `nvp` places for its vertices, which it need not fill, and as many for its neighbors.
    for (std::ptrdiff_t i = 0; i < baked.npolys; ++i) {
        const unsigned short* first = baked.polys + 2 * i * baked.nvp;
        polygons.faces.emplace_back(first, std::find(first, first + baked.nvp, RC_MESH_NULL_IDX));
        polygons.areas.push_back(baked.areas[i]);
    }
    return polygons;
}

// The worst that any agent has done, judged by the level's own blocks. A game needs none of this.
struct Record {
    float overlap = 0;  // as a share of the radius
    float in_wall = 0;  // likewise
    bool has_waded = false;

    void note(const steer::Crowd<V>& crowd, std::span<const Block> walls, const Block& deep_mud) {
        overlap = std::max(overlap, outcome::overlap(crowd.agents()));
        for (const auto& agent : crowd.agents()) {
            const glm::vec3 feet = crowd.mesh.to_position({agent.vehicle.position, agent.elevation});
            has_waded = has_waded || steer::contains(deep_mud, feet);
            for (const Block& wall : walls) {
                const float distance = glm::distance(feet, glm::clamp(feet, wall.min, wall.max));
                in_wall = std::max(in_wall, 1 - distance / radius);
            }
        }
    }
};

}  // namespace

int main() {
    // A room with two partitions, which make the way from end to end an S. The mud lies across its middle.
    const Block room{{0, 0, 0}, {36, 3, 20}};
    const std::array<Block, 6> walls{{{{11, 0, 0}, {12, 3, 15}},
                                      {{23, 0, 5}, {24, 3, 20}},
                                      {{-1, 0, 0}, {0, 3, 20}},
                                      {{36, 0, 0}, {37, 3, 20}},
                                      {{0, 0, -1}, {36, 3, 0}},
                                      {{0, 0, 20}, {36, 3, 21}}}};
    const Block mud{{15, -3, 7}, {20, 3, 13}};
    const level::BakedMesh baked = level::bake(room, walls, mud, baked_radius);
    if (!baked) {
        std::puts("detour: could not bake the mesh");
        return 1;
    }

    // The crowd needs no obstacles, as the mesh's edges are its walls.
    steer::Crowd<V> crowd;
    const steer::MeshResult result = crowd.mesh.set_polygons(polygons_of(*baked));
    if (result.status != steer::MeshStatus::ok) {
        std::printf("detour: polygon %zu was refused\n", result.face);
        return 1;
    }
    crowd.mesh.set_area_cost(level::mud_area, 10);

    std::vector<steer::AgentHandle> walkers;
    for (int i = 0; i < 30; ++i) {
        const glm::vec3 feet =
            glm::vec3(2, 0, 2) + glm::vec3(glm::ivec3(i % 3, 0, i / 3)) * glm::vec3(2, 0, 1.7F);
        const steer::Place<V> start = crowd.mesh.to_place(feet);
        const steer::Place<V> goal = crowd.mesh.to_place(feet + glm::vec3(27, 0, 0));
        walkers.push_back(crowd.add(
            {.vehicle = {.position = start.point, .radius = radius}, .elevation = start.elevation}));
        crowd.set_goal(walkers.back(), goal.point, goal.elevation);
    }

    const auto has_arrived = [&](steer::AgentHandle walker) {
        return crowd.status(walker) == steer::CrowdStatus::arrived;
    };
    // Agents may jostle each other over the mud's edge, but no route leads through its middle.
    const Block deep_mud{mud.min + 2.0F, mud.max - 2.0F};
    Record record;
    float time = 0;
    while (time < 120 && !std::all_of(walkers.begin(), walkers.end(), has_arrived)) {
        crowd.step(dt);
        time += dt;
        record.note(crowd, walls, deep_mud);
    }

    const auto arrived = std::count_if(walkers.begin(), walkers.end(), has_arrived);
    std::printf(
        "detour: %td of %zu arrived in %.1f s, %s the mud, overlap %.2f%% of a radius, with walls %.2f%%\n",
        arrived, walkers.size(), static_cast<double>(time), record.has_waded ? "through" : "around",
        static_cast<double>(100 * record.overlap), static_cast<double>(100 * record.in_wall));
    const bool kept_clear = std::max(record.overlap, record.in_wall) <= outcome::allowed_overlap;
    return arrived == std::ssize(walkers) && kept_clear && !record.has_waded ? 0 : 1;
}
