#pragma once

// Where a crowd's agent finds the walls beside it: among a few obstacles that it keeps in mind, or on the
// mesh.

#include <array>
#include <concepts>
#include <cstddef>
#include <span>

#include <steer/core/detail/lists.hpp>
#include <steer/groups/detail/crowd/level/moving_obstacles.hpp>
#include <steer/groups/detail/crowd/routes/path_state.hpp>
#include <steer/groups/detail/crowd/solver/neighbors.hpp>

namespace steer::detail::inline STEER_ISA {

// Adds the mesh's walls within a gap of `sight` to an agent's list. A wall that lies wholly behind a nearer
// one is left out, or the agent would brake for each vertex along a straight wall.
template <Vector2 V, std::invocable<NearWall<V>> Add>
void find_mesh_walls(const mesh::World<V>& world, const mesh::Spot& spot, const mesh::Costs& filter,
                     Scalar<V> radius, Scalar<V> sight, const Add& add) {
    constexpr std::size_t most_barriers = 32;
    const mesh::Walker walker = world.walker(radius, filter);
    if (!walker.is_open(spot.face)) return;
    std::array<mesh::Barrier, most_barriers + 1> barriers;  // nearest first
    std::size_t count = 0;
    mesh::for_each_barrier(walker, spot, walker.contact_radius() + world.to_steps(sight),
                           [&](const mesh::Barrier& barrier) {
                               std::size_t at = count;
                               for (; at > 0 && barriers[at - 1].distance > barrier.distance; --at)
                                   barriers[at] = barriers[at - 1];
                               barriers[at] = barrier;
                               count = lesser(count + 1, most_barriers);
                           });
    for (std::size_t i = 0; i < count; ++i) {
        const auto edge = walker.mesh.segment(barriers[i].edge);
        const mesh::Point from = edge.from - spot.point;
        const mesh::Point to = edge.to - spot.point;
        const auto hides = [&](const mesh::Barrier& nearer) {
            const double depth = lesser(detail::dot(from, nearer.toward), detail::dot(to, nearer.toward));
            return (nearer.is_wall || !barriers[i].is_wall) &&
                   depth >= nearer.distance - walker.level.rounding;
        };
        if (any_of(std::span(barriers.data(), i), hides)) continue;
        const double gap = barriers[i].distance - (barriers[i].is_wall ? walker.contact_radius() : 0);
        add(NearWall<V>{V(barriers[i].toward), world.to_distance(gap)});
    }
}

// Lists the walls within a gap of `sight`.
template <Vector2 V>
void find_walls(const mesh::World<V>& ground, const PathState<V>& path, const SolverAgent<V>& agent,
                Scalar<V> sight, Neighborhood<V>& found) {
    const Obstacles<V>& obstacles = ground.obstacles();
    const Footing<V>& footing = path.footing;
    if (footing.is_on(ground)) {
        find_mesh_walls(ground, footing.spot, path.costs(), agent.radius, sight,
                        [&](const NearWall<V>& wall) { found.add_wall(wall); });
        if (obstacles.speed_bound() == 0) return;
        // The mesh does not know how its walls move.
        const auto elevation = ground.place_at(footing.spot).elevation;
        found.find_walls(agent, obstacles, sight, [&](ObstacleHandle handle) {
            return velocity_of(obstacles, handle) != V(0) && is_on_floor(ground, handle, elevation);
        });
    } else if (obstacles.speed_bound() == 0 &&
               footing.near_obstacles.covers(agent.position, agent.radius + sight)) {
        for (const ObstacleHandle handle : footing.near_obstacles.handles()) {
            if (const auto index = obstacles.index_of(handle))
                found.add_walls_of(obstacles.shapes()[*index], handle, agent, obstacles, sight);
        }
    } else {
        found.find_walls(agent, obstacles, sight);
    }
}

}  // namespace steer::detail::inline STEER_ISA
