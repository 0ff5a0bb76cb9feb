// Detour finds the routes on a navigation mesh, in a world where y is up. A steer::Crowd walks them on the XZ
// plane, and keeps its agents off each other and the walls.

#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

#include <DetourNavMeshQuery.h>
#include <DetourPathCorridor.h>

#include <steer/core/ground.hpp>
#include <steer/groups/crowd.hpp>

#include "bake.hpp"
#include "outcome.hpp"

namespace {

using V = glm::vec2;
using Block = steer::Box<glm::vec3>;
constexpr steer::Ground ground = steer::Ground::xz;
constexpr float dt = 1.0F / 30;
constexpr float radius = 0.4F;
constexpr int longest_route = 64;  // in polygons

struct Walker {
    steer::AgentHandle agent;
    glm::vec3 goal{0};
    dtPathCorridor corridor;  // the polygons that are still ahead
};

// False unless the route leads all the way.
bool plan(Walker& walker, glm::vec3 start, const dtNavMeshQuery& query, const dtQueryFilter& filter) {
    const glm::vec3 reach(1);
    dtPolyRef first = 0;
    dtPolyRef last = 0;
    query.findNearestPoly(&start.x, &reach.x, &filter, &first, nullptr);
    query.findNearestPoly(&walker.goal.x, &reach.x, &filter, &last, nullptr);
    std::array<dtPolyRef, longest_route> route{};
    int count = 0;
    query.findPath(first, last, &start.x, &walker.goal.x, &filter, route.data(), &count, longest_route - 1);
    if (count == 0 || route[static_cast<std::size_t>(count - 1)] != last) return false;
    if (!walker.corridor.init(longest_route)) return false;
    walker.corridor.reset(first, &start.x);
    walker.corridor.setCorridor(&walker.goal.x, route.data(), count);
    return true;
}

// The crowd may have pushed the walker anywhere, so it asks for the corners from where it now stands.
steer::Steering<V> follow(Walker& walker, const steer::Vehicle<V>& vehicle, dtNavMeshQuery& query,
                          const dtQueryFilter& filter) {
    const glm::vec3 position = steer::from_ground(vehicle.position, ground, walker.corridor.getPos()[1]);
    walker.corridor.movePosition(&position.x, &query, &filter);

    constexpr int most = 16;
    std::array<float, std::size_t{3} * most> corners{};
    std::array<unsigned char, most> flags{};
    std::array<dtPolyRef, most> polygons{};
    const auto count = static_cast<std::size_t>(
        walker.corridor.findCorners(corners.data(), flags.data(), polygons.data(), most, &query, &filter));
    if (count <= 1) return steer::arrive(vehicle, steer::to_ground(walker.goal, ground));

    const auto corner = [&](std::size_t i) {
        return steer::to_ground(glm::vec3(corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]), ground);
    };
    float left = glm::distance(vehicle.position, corner(0));
    for (std::size_t i = 1; i < count; ++i) left += glm::distance(corner(i - 1), corner(i));
    // It aims through the corner, as far as the route is long. So it brakes only for the goal, and whoever
    // has less to go has the right of way.
    return steer::arrive(vehicle, vehicle.position + steer::unit(corner(0) - vehicle.position) * left);
}

}  // namespace

int main() {
    // A room with two partitions, which make the way from end to end an S.
    const Block room{{0, 0, 0}, {36, 3, 20}};
    const std::array<Block, 6> walls{{{{11, 0, 0}, {12, 3, 15}},
                                      {{23, 0, 5}, {24, 3, 20}},
                                      {{-1, 0, 0}, {0, 3, 20}},
                                      {{36, 0, 0}, {37, 3, 20}},
                                      {{0, 0, -1}, {36, 3, 0}},
                                      {{0, 0, 20}, {36, 3, 21}}}};
    dtNavMesh mesh;
    dtNavMeshQuery query;
    const dtQueryFilter filter;
    // The mesh is where a center may be. A little more than the radius keeps its corners within reach.
    if (!level::bake(mesh, room, walls, 1.5F * radius) || dtStatusFailed(query.init(&mesh, 512))) {
        std::puts("detour: could not bake the mesh");
        return 1;
    }

    // The crowd gets the walls themselves. The mesh's edges would keep it off by the radius twice.
    steer::Crowd<V> crowd;
    for (const Block& wall : walls) {
        const V a = steer::to_ground(wall.min, ground);
        const V b = steer::to_ground(wall.max, ground);
        crowd.obstacles.add(steer::Box<V>{glm::min(a, b), glm::max(a, b)});
    }

    std::vector<Walker> walkers(30);
    for (std::size_t i = 0; i < walkers.size(); ++i) {
        const glm::vec3 start =
            glm::vec3(2, 0, 2) + 2.0F * glm::vec3(glm::uvec3(i % 3, 0, i / 3)) * glm::vec3(1, 0, 0.85F);
        walkers[i].agent = crowd.add({{.position = steer::to_ground(start, ground), .radius = radius}});
        walkers[i].goal = start + glm::vec3(27, 0, 0);
        if (!plan(walkers[i], start, query, filter)) {
            std::puts("detour: found no route");
            return 1;
        }
    }

    const auto has_arrived = [&](const Walker& walker) {
        return steer::has_arrived(*crowd.find_vehicle(walker.agent), steer::to_ground(walker.goal, ground));
    };
    float time = 0;
    float overlap = 0;
    float in_wall = 0;
    while (time < 120 && !std::all_of(walkers.begin(), walkers.end(), has_arrived)) {
        // Wishes only: with set_goal, the crowd would find routes of its own.
        for (Walker& walker : walkers)
            crowd.set_wish(walker.agent, follow(walker, *crowd.find_vehicle(walker.agent), query, filter));
        crowd.step(dt);
        time += dt;

        overlap = std::max(overlap, outcome::overlap(crowd.agents()));
        for (const auto& agent : crowd.agents()) {
            const glm::vec3 at = steer::from_ground(agent.vehicle.position, ground);
            for (const Block& wall : walls)
                in_wall =
                    std::max(in_wall, 1 - glm::distance(at, glm::clamp(at, wall.min, wall.max)) / radius);
        }
    }

    const auto arrived = std::count_if(walkers.begin(), walkers.end(), has_arrived);
    std::printf("detour: %td of %zu arrived in %.1f s, overlap %.2f%% of a radius, with walls %.2f%%\n",
                arrived, walkers.size(), static_cast<double>(time), static_cast<double>(100 * overlap),
                static_cast<double>(100 * in_wall));
    return arrived == std::ssize(walkers) && std::max(overlap, in_wall) <= outcome::allowed_overlap ? 0 : 1;
}
