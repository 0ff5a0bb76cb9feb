#pragma once

// The part of a crowd's step that knows of the level: routes, walls and slopes.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <steer/groups/detail/crowd/congestion.hpp>
#include <steer/groups/detail/crowd/level_views.hpp>
#include <steer/groups/detail/crowd/moving_obstacles.hpp>
#include <steer/groups/detail/crowd/route_queue.hpp>

namespace steer::detail::inline STEER_ISA {

// Each `level` here is the crowd's own, from which the agents' views are made.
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

    // Call it for each agent that is added or changed.
    void note(const CrowdAgent<V>& agent) { views_.note(agent); }

    // `may_stand` is false if no agent can be standing.
    void update_views(const CrowdLevel<V>& level, std::span<const CrowdAgent<V>> agents,
                      std::span<const Order<V>> orders, bool may_stand) {
        if (may_stand || !views_.is_idle()) views_.update(level, agents, orders);
    }

    // Routes are followed on all threads. Searches share their memory, so they run on one.
    void update(const CrowdLevel<V>& level, std::span<const CrowdAgent<V>> agents,
                std::span<const Order<V>> orders, std::span<const CrowdMemory<V>> memories,
                std::optional<std::size_t> budget, T dt, ParallelFor parallel_for) {
        constexpr std::uint64_t steps_per_survey = 8;
        if (!is_active() && level.world.is_blank() && !level.graph && views_.is_empty()) return;
        travelers.resize(agents.size());
        if (step_++ % steps_per_survey == 0) congestion_.survey(agents, travelers);
        for_each_index(parallel_for, agents.size(), [&](std::size_t i) {
            travelers[i].is_blocked = memories[i].is_blocked();
            travelers[i].has_stood = orders[i].stands || (travelers[i].has_stood && views_.has_stale_cuts());
            follow(level, agents[i], orders[i], travelers[i], dt);
        });
        const auto levels = [&](std::size_t i) { return levels_of(level, agents[i], travelers[i]); };
        queue_.serve(levels, congestion_, agents, travelers, budget, step_);
    }

    void find_walls(const CrowdLevel<V>& level, std::size_t i, const SolverAgent<V>& agent, T sight,
                    Neighborhood<V>& found) const {
        const CrowdLevel<V> ground = views_.for_walking(level, agent.obstacle_mask);
        if (!is_active() || !travelers[i].is_on(ground.world))
            return found.find_walls(agent, ground.obstacles, sight);
        find_mesh_walls(ground.world, travelers[i].spot, travelers[i].costs(), agent.radius, sight,
                        [&](const NearWall<V>& wall) { found.add_wall(wall); });
        if (ground.obstacles.speed_bound() == 0) return;
        // The mesh does not know how its walls move.
        const T elevation = ground.world.place_at(travelers[i].spot).elevation;
        found.find_walls(agent, ground.obstacles, sight, [&](ObstacleHandle handle) {
            return velocity_of(ground.obstacles, handle) != V(0) && is_on_floor(ground, handle, elevation);
        });
    }

    // The same in a step, when the agent's list of near obstacles is up to date.
    void find_walls_quickly(const CrowdLevel<V>& level, std::size_t i, const SolverAgent<V>& agent, T sight,
                            Neighborhood<V>& found) {
        const Obstacles<V>& obstacles = views_.for_walking(level, agent.obstacle_mask).obstacles;
        NearObstacles<V>& listed = travelers[i].near_obstacles;
        const T reach = agent.radius + sight + 4 * resolution(agent.position);
        if (travelers[i].spot.face != mesh::none || obstacles.speed_bound() > 0 ||
            !listed.cover(obstacles, agent.position, reach))
            return find_walls(level, i, agent, sight, found);
        for (const ObstacleHandle handle : listed.handles()) {
            if (const auto index = obstacles.index_of(handle))
                found.add_walls_of(obstacles.shapes()[*index], handle, agent, obstacles, sight);
        }
    }

    void dodge(const CrowdLevel<V>& level, const CrowdAgent<V>& agent, Steering<V>& wish) const {
        dodge_moving_obstacles(agent, views_.for_walking(level, agent.obstacle_mask), wish);
    }

    [[nodiscard]] T slope_at(const CrowdLevel<V>& level, const CrowdAgent<V>& agent, std::size_t i) const {
        const mesh::World<V>& world = views_.for_walking(level, agent.obstacle_mask).world;
        return is_active() && travelers[i].is_on(world)
                   ? static_cast<T>(world.level().surface.slope(travelers[i].spot.face))
                   : 0;
    }

    void keep_on_mesh(const CrowdLevel<V>& level, CrowdAgent<V>& agent, std::size_t i) {
        if (is_active() && travelers[i].spot.face != mesh::none)
            travelers[i].keep_on_mesh(views_.for_walking(level, agent.obstacle_mask).world, agent);
    }

    // A planner with an agent's filter and masks, whose searches do not wait their turn.
    CrowdPlanner<V> planner_for(const CrowdLevel<V>& level, const CrowdAgent<V>& agent, std::size_t i) {
        const CrowdLevel<V> seen = views_.for_routing(level, agent);
        if (!is_active()) return {seen, mesh::unit_costs, level.is_uniform, {}, &spare_memory_};
        return {seen, travelers[i].costs(), travelers[i].planner(level).is_uniform, {}, &spare_memory_};
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.travelers, self.views_, self.congestion_, self.queue_, self.step_);
    }

private:
    [[nodiscard]] AgentLevels<V> levels_of(const CrowdLevel<V>& level, const CrowdAgent<V>& agent,
                                           const Traveler<V>& traveler) const {
        if (views_.is_empty()) return {level, level};
        const CrowdLevel<V> ground = views_.for_walking(level, agent.obstacle_mask);
        return {ground, traveler.is_among_standers(agent.vehicle.position)
                            ? ground
                            : views_.for_routing(level, agent)};
    }

    void follow(const CrowdLevel<V>& level, const CrowdAgent<V>& agent, const Order<V>& order,
                Traveler<V>& traveler, T dt) const {
        const AgentLevels<V> levels = levels_of(level, agent, traveler);
        traveler.locate(levels.ground, agent);
        const bool is_crossing = traveler.route.state.is_at_link && order.has_goal;
        if (!order.destination || ((agent.scripted || order.is_paused || order.stands) && !is_crossing))
            return traveler.forget_route();
        traveler.follow(levels.routes, agent, order, step_);
        if (traveler.is_blocked && traveler.cornering.wait(agent.vehicle, dt) &&
            congestion_.is_far_back(agent.vehicle, traveler))
            traveler.ask(step_);
    }

    LevelViews<V> views_;
    Congestion<V> congestion_;
    RouteQueue<V> queue_;
    PlannerMemory spare_memory_;
    std::uint64_t step_ = 0;
};

}  // namespace steer::detail::inline STEER_ISA
