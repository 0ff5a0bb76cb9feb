#pragma once

// The pass that runs a crowd's searches, under a budget of work for each step, first come, first served. A
// search that the budget cuts short goes on in the next step. Agents with one goal are served in a row, so
// they share a search.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/groups/detail/crowd/level/crowd_level.hpp>
#include <steer/groups/detail/crowd/origin.hpp>
#include <steer/groups/detail/crowd/routes/congestion.hpp>
#include <steer/groups/detail/crowd/routes/guests.hpp>
#include <steer/groups/detail/crowd/routes/search_view.hpp>
#include <steer/groups/detail/crowd/routes/sliced_search.hpp>
#include <steer/navigation/detail/follower.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
class RouteQueue {
public:
    OnlyIn2D<V, Congestion<Flat<V>>> congestion;
    Guests<V> guests;

    // Returns the budget that is left. If it `shares`, that is at least half.
    Budget serve(Agents<V>& agents, const CrowdLevel<V>& level, std::optional<std::size_t> given_budget,
                 Budget spent, bool shares) {
        constexpr std::uint64_t steps_per_survey = 8;
        constexpr Budget order_work = 16;  // of looking for a straight way
        if (step_++ % steps_per_survey == 0) survey(agents, level);
        guests.drop_unclaimed();
        const Budget newcomers = line_up(agents);

        Budget budget = given_budget ? static_cast<Budget>(lesser<std::uint64_t>(*given_budget, no_budget))
                                     : default_budget();
        budget -= lesser(spent, budget / 2);
        // A mass order has already cost this step much of its work.
        budget -= lesser(budget / 8 * 7, order_work * newcomers);
        const Budget spared = shares ? budget / 2 : 0;
        budget -= spared;
        for (std::size_t turn = 0; turn < line_.size() && budget > 0; ++turn) {
            const auto [agent, path] = client(agents, line_[turn].client);
            const Budget before = budget;
            searches_ += search(level, agent, path, budget) ? 1 : 0;
            work_ += before - budget;
        }
        if (searches_ >= remembered_searches) {
            work_ /= 2;
            searches_ /= 2;
        }
        return spared + greater(budget, 0);
    }

    // The search that is under way starts again by itself, as its level has another fingerprint.
    void shift_origin(V origin) {
        if constexpr (Vector2<V>) congestion.shift_origin(origin);
        for (auto& guest : guests.list) {
            guest.body.vehicle.position -= origin;
            detail::shift_origin(guest.path, origin);
        }
        for (SearchView<V>& each : views_) {
            each.view.shift_origin(origin);
            if (each.graph) each.graph->shift_origin(origin);
        }
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.congestion, self.guests, self.search_, self.views_, self.restarts_, self.step_,
              self.longest_line_, self.work_, self.searches_);
    }

    [[nodiscard]] bool finish_loading() const {
        return is_count(longest_line_) && is_count(work_) && is_count(searches_);
    }

private:
    using T = Scalar<V>;

    // Turns are served in the order of these fields.
    struct Turn {
        bool is_not_under_way;
        std::uint64_t asked_in_step;
        T goal_x;
        T goal_y;
        T radius;
        std::size_t client;

        [[nodiscard]] auto rank() const {
            return std::tie(is_not_under_way, asked_in_step, goal_x, goal_y, radius, client);
        }
        bool operator<(const Turn& other) const { return rank() < other.rank(); }
    };

    static constexpr Budget remembered_searches = 256;

    // An agent, or after all of those a guest.
    std::pair<const CrowdAgent<V>&, PathState<V>&> client(Agents<V>& agents, std::size_t i) {
        if (i < agents.paths.size()) return {agents.bodies[i], agents.paths[i]};
        auto& guest = guests.list[i - agents.paths.size()];
        return {guest.body, guest.path};
    }

    // A view lasts while any agent has its masks, since a new one costs a copy of the mesh.
    void survey(const Agents<V>& agents, const CrowdLevel<V>& level) {
        if constexpr (Vector2<V>) congestion.survey(agents);
        std::erase_if(views_, [&](const SearchView<V>& view) {
            return !any_of(agents.bodies, [&](const CrowdAgent<V>& agent) {
                return agent.obstacle_mask == view.obstacle_mask &&
                       (level.views.stationary.mask_for(agent) == view.stationary_mask ||
                        level.views.stationary.mask_for(agent, false) == view.stationary_mask ||
                        view.stationary_mask == 0);
            });
        });
    }

    // Lists those who wait, in their order. Returns how many are new.
    Budget line_up(Agents<V>& agents) {
        Budget newcomers = 0;
        line_.clear();
        line_.reserve(agents.paths.size() + guests.list.size());
        tolls_.reserve(mesh::most_tolls);
        for (std::size_t i = 0; i < agents.paths.size() + guests.list.size(); ++i) {
            if (i < agents.paths.size() && (agents.is_resting(i) || !agents.uses_path(i))) continue;
            const auto [agent, path] = client(agents, i);
            SearchState& state = Internals::state(path.route).search;
            if (state == SearchState::none) continue;
            if (state == SearchState::wanted) {
                state = SearchState::queued;
                path.asked_in_step = step_;
                ++newcomers;
            }
            // A new route would take the link from an agent that the game may be carrying across.
            if (i < agents.paths.size() && path.is_at_link()) {
                state = SearchState::queued;
                continue;
            }
            line_.push_back({state != SearchState::running, path.asked_in_step, path.route.goal.x,
                             path.route.goal.y, agent.vehicle.radius, i});
        }
        std::sort(line_.begin(), line_.end());
        longest_line_ = line_.empty() ? 0 : greater(longest_line_, std::ssize(line_));
        return newcomers;
    }

    // Enough to serve the longest line since it was last empty, at the cost that searches have lately had.
    [[nodiscard]] Budget default_budget() const {
        constexpr Budget least_budget = 16'000;
        constexpr Budget steps = 80;
        constexpr Budget most_agents = 1000;  // a longer line takes longer, and does not lengthen the steps
        constexpr Budget least_sample = 8;    // searches, so that one long one does not set the pace
        return greater(least_budget,
                       work_ / greater(searches_, least_sample) * lesser(longest_line_, most_agents) / steps);
    }

    SearchView<V>& view_for(std::uint32_t obstacle_mask, std::uint32_t stationary_mask) {
        for (SearchView<V>& view : views_) {
            if (view.obstacle_mask == obstacle_mask && view.stationary_mask == stationary_mask) return view;
        }
        return views_.emplace_back(SearchView<V>{obstacle_mask, stationary_mask});
    }

    // Goes on with one client's search. True once it has its route.
    bool search(const CrowdLevel<V>& level, const CrowdAgent<V>& agent, PathState<V>& path, Budget& budget) {
        // A change to the level ends a search. The first try may have had only the rest of a step's budget.
        constexpr std::uint8_t most_restarts = 2;
        RouteState<V>& state = Internals::state(path.route);
        const bool is_running = state.search == SearchState::running;
        const Planner<V> own = level.planner_for(agent, path);
        if (!is_running) restarts_ = 0;
        if (is_running && restarts_ < most_restarts && !search_.is_on(own)) ++restarts_;

        Planner<V> planner = own;
        LevelStamp stamp = own.stamp();
        if (own.stationary || restarts_ >= most_restarts) {
            SearchView<V>& view = view_for(agent.obstacle_mask, own.stationary_mask);
            if (!view.catch_up(own, path.asked_in_step, step_, budget)) return false;
            planner = view.planner(own);
            stamp = view.stamp;
        }

        if (!is_running || !search_.is_on(planner)) {
            if constexpr (Vector2<V>) congestion.find_tolls(agent.vehicle, path.cornering, tolls_);
            path.has_seen_queues = !tolls_.empty();
            tolls_.insert(tolls_.begin(), path.shunned.begin(), path.shunned.end());
            const Place<V> start(agent.vehicle.position, agent.elevation);
            search_.begin(planner,
                          {start, goal_of(path.route), agent.vehicle.radius, room_to_turn(agent.vehicle)},
                          tolls_, budget);
            state.search = SearchState::running;
        }
        RouteStatus status = search_.resume(planner, budget);
        if (status == RouteStatus::searching) return false;

        const T length_before = length_left(path.route, agent.vehicle.position);
        status = planner.read(search_.query(), status, search_.memory(), state.waypoints);
        planner.read_notes(status, search_.memory(), true, state.notes);
        const Follower<V, Planner<V>> follower{
            agent.vehicle, agent.elevation, own, path.route, {.goes_near = true}};
        follower.take(search_.query().goal, status, stamp);
        note_taken_goal(agent.vehicle, own, path);
        path.bearable_cost = unlimited<T>;
        // Wedged agents are worth a detour only as long as the wait for a turn would be.
        const std::uint32_t wedged = own.stationary_mask & ~level.views.stationary.mask_for(agent, false);
        const T detour = length_left(path.route, agent.vehicle.position) - length_before;
        if ((wedged & level.views.stationary.used_layers) != 0 &&
            ((state.is_cut_off && !path.is_goal_taken) ||
             detour > T(tuning::standstill_time) * agent.vehicle.radius)) {
            path.detours_left = 0;
            follower.start(goal_of(path.route));
        }
        return true;
    }

    static void note_taken_goal(const Vehicle<V>& vehicle, const Planner<V>& own, PathState<V>& path) {
        constexpr T with_margins = T(1.25);  // radii, which cover those that a route keeps
        constexpr T radii_early = 6;         // so that it need not brake for the route's end
        path.is_goal_taken = false;
        if (!own.stationary) {
            // The last stretch may turn out to lead around a wall, and is still the last.
            if (path.final_approach > 0)
                path.final_approach =
                    greater(path.final_approach, length_left(path.route, vehicle.position) + vehicle.radius);
            return;
        }
        Planner<V> without = own;
        without.stationary = nullptr;
        const Place<V> goal = goal_of(path.route);
        path.is_goal_taken = Internals::state(path.route).is_cut_off &&
                             !own.margin(goal, vehicle.radius * with_margins) &&
                             without.margin(goal, vehicle.radius);
        path.occupant = {};
        path.final_approach = path.is_goal_taken ? magnitude(goal.point - path.route.points.back()) +
                                                       radii_early * vehicle.radius
                                                 : 0;
    }

    SlicedSearch<V> search_;
    std::vector<SearchView<V>> views_;
    std::uint8_t restarts_ = 0;  // of the search that is under way
    std::uint64_t step_ = 0;
    Budget longest_line_ = 0;
    Budget work_ = 0;  // of the latest searches
    Budget searches_ = 0;

    std::vector<Turn> line_;  // these two are scratch
    std::vector<Toll<V>> tolls_;
};

}  // namespace steer::detail::inline STEER_ISA
