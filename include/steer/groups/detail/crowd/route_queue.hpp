#pragma once

// Runs a crowd's searches under a budget of work for each step, first come, first served. A search that the
// budget cuts short goes on in the next step. Agents with one goal are served in a row, so they share a
// search.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include <steer/groups/detail/crowd/congestion.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
class RouteQueue {
public:
    // `levels_of` gives the AgentLevels of the agent at an index.
    template <std::invocable<std::size_t> LevelsOf>
    void serve(const LevelsOf& levels_of, const Congestion<V>& congestion,
               std::span<const CrowdAgent<V>> agents, std::span<Traveler<V>> travelers,
               std::optional<std::size_t> given_budget, std::uint64_t step) {
        constexpr std::size_t order_work = 16;  // of looking for a straight way
        std::size_t newcomers = 0;
        waiting_.clear();
        waiting_.reserve(travelers.size());
        tolls_.reserve(mesh::most_tolls);
        for (std::size_t i = 0; i < travelers.size(); ++i) {
            Traveler<V>& traveler = travelers[i];
            traveler.is_being_searched = traveler.is_being_searched && traveler.is_waiting();
            newcomers += traveler.asked_in_step == step ? 1 : 0;
            const V goal = traveler.route.goal;
            if (traveler.is_waiting())
                waiting_.emplace_back(!traveler.is_being_searched, traveler.asked_in_step, goal.x, goal.y,
                                      agents[i].vehicle.radius, i);
        }
        std::sort(waiting_.begin(), waiting_.end());
        longest_queue_ = waiting_.empty() ? 0 : greater(longest_queue_, waiting_.size());
        std::size_t budget = given_budget.value_or(default_budget());
        // A mass order has already cost this step much of its work.
        budget -= lesser(budget / 8 * 7, order_work * newcomers);
        for (std::size_t turn = 0; turn < waiting_.size() && budget > 0; ++turn) {
            const std::size_t i = std::get<5>(waiting_[turn]);
            const std::size_t before = budget;
            congestion.find_tolls(agents[i].vehicle, travelers[i], tolls_);
            search(levels_of(i), agents[i], travelers[i], budget);
            work_ += before - budget;
            if (!travelers[i].is_waiting()) ++searches_;
        }
        if (searches_ < remembered_searches) return;
        work_ /= 2;
        searches_ /= 2;
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.memory_.finder, self.query_, self.longest_queue_, self.work_, self.searches_);
    }

private:
    using T = Scalar<V>;
    using Turn = std::tuple<bool, std::uint64_t, T, T, T, std::size_t>;

    static constexpr std::size_t remembered_searches = 256;

    // Enough to serve the longest queue since it was last empty, at the cost that searches have lately had.
    [[nodiscard]] std::size_t default_budget() const {
        constexpr std::uint64_t least_budget = 16'000;
        constexpr std::uint64_t steps = 80;
        constexpr std::uint64_t most_agents =
            1000;  // a longer queue takes longer, and does not lengthen the steps
        const std::uint64_t usual_work = work_ / greater(searches_, 8);
        return static_cast<std::size_t>(
            greater(least_budget, usual_work * lesser<std::uint64_t>(longest_queue_, most_agents) / steps));
    }

    void search(const AgentLevels<V>& levels, const CrowdAgent<V>& agent, Traveler<V>& traveler,
                std::size_t& budget) {
        CrowdPlanner<V> planner = traveler.planner(levels.routes);
        planner.memory = &memory_;
        const RouteStatus result = planner.level.graph ? search_graph(planner, agent, traveler, budget)
                                                       : search_mesh(planner, agent, traveler, budget);
        traveler.is_being_searched = result == RouteStatus::searching;
        if (traveler.is_being_searched) return;
        traveler.asked_in_step = 0;
        traveler.take(agent.vehicle, query_.goal, result, planner);
        if (&levels.routes.world != &levels.ground.world)
            traveler.note_standers(agent.vehicle, planner, traveler.planner(levels.ground));
    }

    void pose_query(const CrowdPlanner<V>& planner, const CrowdAgent<V>& agent, const Route<V>& route) {
        query_ = planner.query({agent.vehicle.position, agent.elevation},
                               {route.goal, route.state.goal_elevation}, agent.vehicle.radius);
        query_.shares_search = true;
    }

    RouteStatus search_graph(const CrowdPlanner<V>& planner, const CrowdAgent<V>& agent,
                             Traveler<V>& traveler, std::size_t& budget) {
        const WaypointGraph<V>& graph = *planner.level.graph;
        mesh::spend(budget, 1 + graph.nodes().size() + graph.edges().size());
        pose_query(planner, agent, traveler.route);
        return planner.plan(query_.start, query_.goal, query_.radius, traveler.route.state.waypoints);
    }

    RouteStatus search_mesh(const CrowdPlanner<V>& planner, const CrowdAgent<V>& agent, Traveler<V>& traveler,
                            std::size_t& budget) {
        const mesh::World<V>& world = planner.level.world;
        auto& waypoints = traveler.route.state.waypoints;
        if (traveler.is_being_searched && memory_.finder.request().level_fingerprint == world.fingerprint())
            return query_.resume(world, memory_.finder, budget, waypoints);
        // A change to the mesh ends a search. The second try has no budget, so that frequent changes cannot
        // starve it.
        const std::size_t allowed = traveler.is_being_searched ? mesh::no_budget : budget;
        std::size_t left = allowed;
        pose_query(planner, agent, traveler.route);
        const RouteStatus result =
            query_.begin(world, planner.filter, memory_.finder, left, waypoints, tolls_);
        mesh::spend(budget, allowed - left);
        return result;
    }

    PlannerMemory memory_;
    mesh::Query<V> query_;  // of the search that is under way
    std::vector<mesh::Toll<V>> tolls_;
    std::vector<Turn> waiting_;
    std::size_t longest_queue_ = 0;
    std::uint64_t work_ = 0;  // of the latest searches
    std::uint64_t searches_ = 0;
};

}  // namespace steer::detail::inline STEER_ISA
