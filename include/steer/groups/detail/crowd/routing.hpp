#pragma once

// The part of a crowd's step that knows of the level: routes, walls and slopes.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <steer/groups/detail/crowd/order.hpp>
#include <steer/groups/detail/crowd/route_queue.hpp>

namespace steer::detail {
inline namespace STEER_ISA {

template <Vector2 V>
class Routing {
public:
    using T = Scalar<V>;

    // One for each agent. There are none until the crowd has a level, so open ground costs nothing.
    std::vector<Traveler<V>> travelers;

    [[nodiscard]] bool is_active() const { return !travelers.empty(); }

    // The route that the agent follows, if any.
    [[nodiscard]] const Route<V>* route_of(std::size_t i) const {
        return is_active() && travelers[i].guide != Traveler<V>::Guide::nothing ? &travelers[i].route
                                                                                : nullptr;
    }

    // Routes are followed on all threads. Searches share their memory, so they run on one.
    void update(const CrowdLevel<V>& level, std::span<const CrowdAgent<V>> agents,
                std::span<const Order<V>> orders, std::span<const CrowdMemory<V>> memories,
                std::optional<std::size_t> budget, ParallelFor parallel_for) {
        if (!is_active() && level.world.is_blank() && !level.graph) return;
        travelers.resize(agents.size());
        ++step_;
        const bool has_mesh_changed =
            std::exchange(mesh_fingerprint_, level.world.fingerprint()) != level.world.fingerprint();
        const Box<V> changed =
            level.world.changed_since(std::exchange(walls_fingerprint_, level.world.walls_fingerprint()));
        for_each_index(parallel_for, agents.size(), [&](std::size_t i) {
            Traveler<V>& traveler = travelers[i];
            if (has_mesh_changed) traveler.near_obstacles.note_change(changed);
            traveler.locate(level, agents[i], has_mesh_changed);
            const bool is_crossing = traveler.route.state.is_at_link && orders[i].has_goal;
            if (!orders[i].destination || (agents[i].scripted && !is_crossing))
                return traveler.forget_route();
            const bool is_blocked = memories[i].blockage > T(tuning::blocked_from);
            traveler.follow(level, agents[i], orders[i], is_blocked, step_);
        });
        queue_.serve(level, agents, travelers, budget, step_);
    }

    void find_walls(const Obstacles<V>& obstacles, const mesh::World<V>& world, std::size_t i,
                    const SolverAgent<V>& agent, T sight, Neighborhood<V>& found) const {
        if (!is_on_mesh(world, i)) return found.find_walls(agent, obstacles, sight);
        find_mesh_walls(world, travelers[i].spot, travelers[i].costs(), agent.radius, sight,
                        [&](const NearWall<V>& wall) { found.add_wall(wall); });
    }

    // The same in a step, when the agent's list of near obstacles is up to date.
    void find_walls_quickly(const Obstacles<V>& obstacles, const mesh::World<V>& world, std::size_t i,
                            const SolverAgent<V>& agent, T sight, Neighborhood<V>& found) {
        NearObstacles<V>& listed = travelers[i].near_obstacles;
        const T reach = agent.radius + sight + 4 * resolution(agent.position);
        if (is_on_mesh(world, i) || !listed.cover(obstacles, agent.position, reach))
            return find_walls(obstacles, world, i, agent, sight, found);
        for (const ObstacleHandle handle : listed.handles()) {
            if (const auto index = obstacles.index_of(handle))
                found.add_walls_of(obstacles.shapes()[*index], handle, agent, obstacles, sight);
        }
    }

    [[nodiscard]] T slope_at(const mesh::World<V>& world, std::size_t i) const {
        return is_on_mesh(world, i) ? static_cast<T>(world.level().surface.slope(travelers[i].spot.face)) : 0;
    }

    // A planner with an agent's filter, whose searches do not wait their turn.
    CrowdPlanner<V> planner_for(const CrowdLevel<V>& level, std::size_t i) {
        if (!is_active()) return {level, mesh::unit_costs, level.is_uniform, {}, &spare_memory_};
        return {level, travelers[i].costs(), travelers[i].planner(level).is_uniform, {}, &spare_memory_};
    }

private:
    [[nodiscard]] bool is_on_mesh(const mesh::World<V>& world, std::size_t i) const {
        return is_active() && travelers[i].spot.face != mesh::none &&
               world.fingerprint() == mesh_fingerprint_;
    }

    RouteQueue<V> queue_;
    PlannerMemory spare_memory_;
    std::uint64_t step_ = 0;
    std::uint64_t mesh_fingerprint_ = 0;   // of the mesh that the travelers' spots are on
    std::uint64_t walls_fingerprint_ = 0;  // of that mesh's walls
};

}  // namespace STEER_ISA
}  // namespace steer::detail
