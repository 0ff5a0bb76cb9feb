#pragma once

// The walls beside a crowd's agent. It finds the level's own among a few obstacles that it keeps in mind, or
// on the mesh. The others stand for moving obstacles, for clearings, and for the way out of a building.

#include <array>
#include <concepts>
#include <cstddef>
#include <span>

#include <steer/core/detail/lists.hpp>
#include <steer/groups/detail/crowd/level/clearing.hpp>
#include <steer/groups/detail/crowd/level/in_the_open.hpp>
#include <steer/groups/detail/crowd/links/link_wish.hpp>
#include <steer/groups/detail/crowd/solver/neighbors.hpp>

namespace steer::detail::inline STEER_ISA {

// Adds the mesh's walls within a gap of `sight` to an agent's list. A wall that lies wholly behind a nearer
// one is left out, or the agent would brake for each vertex along a straight wall.
template <Vector2 V>
void find_mesh_walls(const mesh::World<V>& world, const PathState<V>& path, Scalar<V> height,
                     const SolverAgent<V>& agent, Scalar<V> sight, Scalar<V> dt, Neighborhood<V>& found) {
    constexpr std::size_t most_barriers = 32;
    const mesh::Spot& spot = path.footing.spot;
    mesh::Walker walker = world.walker(agent.radius, path.costs(), height);
    if (is_finite(path.bearable_cost)) walker.most_cost = static_cast<double>(path.bearable_cost);
    std::array<mesh::Barrier, most_barriers + 1> barriers;  // nearest first
    std::size_t count = 0;
    mesh::for_each_barrier(walker, spot, mesh::largest_contact(walker) + world.to_steps(sight),
                           [&](const mesh::Barrier& barrier) {
                               std::size_t at = count;
                               for (; at > 0 && barriers[at - 1].distance > barrier.distance; --at)
                                   barriers[at] = barriers[at - 1];
                               barriers[at] = barrier;
                               count = lesser(count + 1, most_barriers);
                           });
    const auto is_only_costly = [&](const mesh::Barrier& barrier) {
        return !barrier.is_wall &&
               walker.allows(walker.mesh.label(mesh::face_of(walker.mesh.twin(barrier.edge))));
    };
    for (std::size_t i = 0; i < count; ++i) {
        const auto edge = walker.mesh.segment(barriers[i].edge);
        const mesh::Point from = edge.from - spot.point;
        const mesh::Point to = edge.to - spot.point;
        const auto hides = [&](const mesh::Barrier& nearer) {
            const double depth = lesser(detail::dot(from, nearer.toward), detail::dot(to, nearer.toward));
            const bool is_overlapped = barriers[i].is_wall && !nearer.is_wall &&
                                       nearer.distance < nearer.contact - walker.level.rounding;
            return !is_overlapped && nearer.contact >= barriers[i].contact &&
                   depth >= nearer.distance - walker.level.rounding &&
                   (!is_only_costly(nearer) || is_only_costly(barriers[i]));
        };
        if (any_of(std::span(barriers.data(), i), hides)) continue;
        const NearWall<V> wall{V(barriers[i].toward),
                               world.to_distance(barriers[i].distance - barriers[i].contact)};
        // One that comes out of closed ground has not seen the next, and needs room to brake.
        if (path.way_out && !barriers[i].is_wall && wall.gap > -agent.radius / 2) {
            found.add_soft_wall({wall.toward, greater(wall.gap, 0)}, agent, dt);
            continue;
        }
        // It stays a little short of costly ground, since nothing would hold it once it was over the edge.
        is_only_costly(barriers[i])
            ? found.add_soft_wall({wall.toward, greater(wall.gap - agent.radius / 8, 0)}, agent, dt)
            : found.add_wall(wall);
    }
}

// Adds the walls of those in a set that move, on the agent's floor.
template <Vector2 V>
STEER_RARE void find_moving_walls(const mesh::World<V>& ground, const Obstacles<V>& obstacles,
                                  Scalar<V> elevation, const SolverAgent<V>& agent, Scalar<V> sight,
                                  Neighborhood<V>& found) {
    found.find_walls(agent, obstacles, sight, [&](ObstacleHandle handle) {
        const std::size_t index = *obstacles.index_of(handle);
        return obstacles.velocity(index) != V(0) &&
               is_on_floor(ground, obstacles.elevations(index), elevation);
    });
}

template <Vector2 V>
void find_level_walls(const mesh::World<V>& ground, const PathState<V>& path, const CrowdAgent<V>& body,
                      const SolverAgent<V>& agent, Scalar<V> sight, Scalar<V> dt, Neighborhood<V>& found) {
    const Obstacles<V>& obstacles = ground.obstacles();
    const Footing<V>& footing = path.footing;
    if (footing.is_in_wall(ground)) {
        // The mesh has no borders between obstacles that touch.
        found.find_walls(agent, obstacles, sight, [&](ObstacleHandle handle) {
            return is_on_floor(ground, obstacles.elevations(*obstacles.index_of(handle)), body.elevation);
        });
    } else if (footing.is_on(ground)) {
        find_mesh_walls(ground, path, body.height, agent, sight, dt, found);
        // The mesh does not know how its walls move.
        if (obstacles.speed_bound() > 0)
            find_moving_walls(ground, obstacles, body.elevation, agent, sight, found);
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

// An agent on its way to a free place gets no deeper into the walls. But it passes through those that its
// center is in, and through any before that place that it is in already or is coming out into.
template <Vector V>
STEER_RARE void open_way_out(V free_place, const SolverAgent<V>& agent, Neighborhood<V>& found) {
    const auto holds_center = [&](const NearWall<V>& wall) { return wall.gap <= -agent.radius; };
    const bool is_inside = any_of(found.walls(), holds_center);
    for (NearWall<V>& wall : found.walls()) {
        const bool is_before =
            wall.gap + agent.radius < detail::dot(free_place - agent.position, wall.toward);
        const bool passes = holds_center(wall) || (is_before && (is_inside || wall.gap < 0));
        wall.gap = passes ? WishPart<V>::no_stop : greater(wall.gap, 0);
    }
}

// One who is in a wall sees only obstacles, and must not leave the ground. The mesh has no edge between
// blocked tiles and the outside, so the level's bounds count too.
template <Vector2 V>
STEER_RARE void fence_in(const mesh::World<V>& ground, const Footing<V>& footing, const SolverAgent<V>& agent,
                         Scalar<V> sight, Scalar<V> dt, Neighborhood<V>& found) {
    if (ground.is_open_ground()) return;
    if (footing.is_in_wall(ground)) {
        const auto add = [&](mesh::Point toward, double distance) {
            const Scalar<V> gap = ground.to_distance(distance) - agent.radius / 8;
            found.add_soft_wall({V(toward), greater(gap, 0)}, agent, dt);
        };
        mesh::for_each_brink(ground.level(), footing.spot, ground.to_steps(agent.radius + sight), add);
    }
    const auto [low, high] = ground.lattice().to_world(ground.level().content);
    for (const V side : {axis<V>(0), axis<V>(1)}) {
        found.add_soft_wall({side, greater(detail::dot(V(high) - agent.position, side), 0)}, agent, dt);
        found.add_soft_wall({-side, greater(detail::dot(agent.position - V(low), side), 0)}, agent, dt);
    }
}

// Lists the walls within a gap of `sight` of the agent at an index.
template <Vector2 V>
void find_walls(const Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level,
                const Clearings<V>& clearings, const SolverAgent<V>& agent, Scalar<V> sight, Scalar<V> dt,
                Neighborhood<V>& found) {
    if (agents.is_in_the_open(i)) {
        found.leave_out_walls_beyond(least_open_room(agent.velocity, agent.max_speed, dt));
        if (!clearings.is_empty()) clearings.find_walls(agents, i, level, agent, sight, dt, found);
        return;
    }
    if (agents.is_stranded(i)) return;  // a wall might push it to where no ground will come back
    const mesh::World<V>& ground = level.ground_for(agent.obstacle_mask);
    const PathState<V>& path = agents.paths[i];
    const CrowdAgent<V>& body = agents.bodies[i];
    find_level_walls(ground, path, body, agent, sight, dt, found);
    if (level.sliding.speed_bound() > 0)
        find_moving_walls(ground, level.sliding, body.elevation, agent, sight, found);
    if (path.way_out) {
        open_way_out(*path.way_out, agent, found);
        fence_in(ground, path.footing, agent, sight, dt, found);
        // One wall pushes it there, unless it has to back off for another whom it may have wedged.
        if (!clearings.is_in_deadlock(i, body))
            return found.add_soft_wall({unit(agent.position - *path.way_out), -agent.radius}, agent, dt);
    }
    if (clearings.is_empty()) return;
    if (agents.stage_of(i) == CrossingStage::admitted) open_run_up(agents.crossings[i], body.vehicle, found);
    if (!agent.is_fixed || agent.velocity != V(0))
        clearings.find_walls(agents, i, level, agent, sight, dt, found);
}

}  // namespace steer::detail::inline STEER_ISA
