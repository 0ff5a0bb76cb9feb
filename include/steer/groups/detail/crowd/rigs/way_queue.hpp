#pragma once

// The pass that searches for the rigs' ways, one at a time and under the budget. A new way starts where the
// rig's claim ends, so the rig drives on meanwhile.

#include <cstddef>
#include <optional>

#include <steer/driving/detail/ways/way_search.hpp>
#include <steer/groups/detail/crowd/rigs/occupants.hpp>
#include <steer/groups/detail/crowd/rigs/plans.hpp>

namespace steer::detail::inline STEER_ISA {

// Makes an agent's route show its way, with a point for the end of each stretch.
template <Vector2 V>
void show_way(const Way<V>& way, const Place<V>& here, Route<V>& route) {
    RouteState<V>& state = Internals::state(route);
    state.waypoints.assign(1, {here});
    for (const Stretch<V>& stretch : way.stretches)
        state.waypoints.push_back({{stretch.frame_at(stretch.to).position, stretch.grade.elevation}});
    if (way.is_empty()) state.waypoints.push_back({here});
    route.points.clear();
    for (const Waypoint<V>& waypoint : state.waypoints) route.points.push_back(waypoint.place.point);
    route.nearest_reachable = route.points.back();
    route.status = TravelStatus::moving;
    state.notes.clear();
    start_walk(route, 1, here.point);
}

template <Vector2 V>
class WayQueue {
public:
    using T = Scalar<V>;

    void serve(Agents<V>& agents, const CrowdLevel<V>& level, Budget budget) {
        while (budget > 0) {
            auto client = agents.handles.index_of(client_);
            if (!client || !is_searching(agents, *client)) {
                client = next_in_line(agents);
                if (!client) return cancel();
                begin(agents, *client, level, budget);
            }
            const Planner<V> planner = walls_for(level, agents.bodies[*client], agents.paths[*client]);
            if (search_.resume(planner, budget)) conclude(agents, *client, planner, budget);
        }
    }

    // The station at which a rig's next way will start, if it is being searched for.
    [[nodiscard]] T splice_of(const Agents<V>& agents, std::size_t i) const {
        return agents.handles.handle_at(i) == client_ && is_searching(agents, i) ? splice_ : unlimited<T>;
    }

    // The search that is under way starts again.
    void cancel() {
        client_ = {};
        search_.drop();
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.search_, self.client_, self.splice_, self.stamp_, self.is_route_cut_off_);
    }

private:
    [[nodiscard]] bool is_searching(const Agents<V>& agents, std::size_t i) const {
        return search_.is_under_way() && agents.drives[i].plan.stage == PlanStage::searching &&
               agents.drives[i].way.claim <= splice_ && splice_ <= agents.drives[i].way.end();
    }

    // One that moves goes before any that stands, which has less to lose.
    static std::optional<std::size_t> next_in_line(const Agents<V>& agents) {
        std::optional<std::size_t> first;
        const auto rank = [&](std::size_t i) {
            return agents.drives[i].plan.age * (agents.drives[i].way.speed > 0 ? 4 : 1);
        };
        for (std::size_t i = 0; i < agents.drives.size(); ++i) {
            const Drive<V>& drive = agents.drives[i];
            if (drive.plan.stage < PlanStage::routing || !drives(agents.bodies[i]) ||
                Internals::state(agents.paths[i].route).search != SearchState::none)
                continue;
            if (!first || rank(i) > rank(*first)) first = i;
        }
        return first;
    }

    void begin(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level, Budget& budget) {
        constexpr Budget patience = 300;
        const CrowdAgent<V>& agent = agents.bodies[i];
        const Planner<V> planner = walls_for(level, agent, agents.paths[i]);
        const RouteState<V>& route = Internals::state(agents.paths[i].route);
        Drive<V>& drive = agents.drives[i];
        const Way<V>& way = drive.way;
        Trip<V>& trip = search_.trip;
        trip.rig = rig_of(agent);
        if (agents.target_of(i) && agents.target_of(i)->is_moving)
            trip.rig.reverse_cost *= 4;  // it may be a long chase
        trip.height = agent.height;
        trip.least_gap = trip.rig.width() / 24;
        trip.start = stance_of(agent, planner);
        trip.gear = Gear::none;
        if (way.claim > way.station) {
            const Stretch<V>& stretch = way.stretch_at(way.claim);
            trip.start = {stretch.frame_at(way.claim), stretch.grade.elevation};
            trip.gear = stretch.arc.gear();
        }
        const bool has_route = agents.has_route(i) && !drive.makes_way_for;
        is_route_cut_off_ = has_route && route.is_cut_off && !agents.paths[i].is_goal_taken;
        const Place<V> goal =
            is_route_cut_off_ ? route.waypoints.back().place : drive.plan.goal.value_or(place_of(agent));
        trip.goal = {{goal.point, drive.plan.facing}, goal.elevation};
        if (is_route_cut_off_) stop_at_dead_end<V>(route.waypoints, trip);
        if (!planner.goes_by_shapes())
            trip.goal.elevation = planner.world->place_at(planner.world->spot_at(goal)).elevation;
        list_ways_to_leave(agents, i, trip);
        list_occupants<V>(agents, i,
                          has_route ? std::span(agents.paths[i].route.points)
                                    : std::span<const V>(&agent.vehicle.position, 1),
                          trip);
        budget -= std::ssize(agents.drives) / 16 + 2 * std::ssize(trip.others);
        search_.begin(planner, has_route ? std::span(route.waypoints) : std::span<const Waypoint<V>>(),
                      drive.plan.insists ? 8 * patience : patience, budget);
        client_ = agents.handles.handle_at(i);
        splice_ = way.claim;
        stamp_ = planner.stamp();
        drive.plan.stage = PlanStage::searching;
    }

    // Whether another stays so near to a point that it keeps the rig off.
    [[nodiscard]] bool is_taken(const Place<V>& goal) const {
        const Trip<V>& trip = search_.trip;
        return any_of(trip.others, [&](const Occupant<V>& other) {
            return other.stays &&
                   trip.meets({{goal.point}, V(0), trip.rig.reach()}, goal.elevation, other, 0);
        });
    }

    // A search that has failed is tried again through those who can make way, then for longer, and then by
    // another route.
    // False if nothing is left to try.
    bool try_again(Agents<V>& agents, std::size_t i) {
        constexpr std::uint8_t most_reroutes = 2;
        const Rig<V>& rig = search_.trip.rig;
        Plan<V>& plan = agents.drives[i].plan;
        if ((search_.has_met_body() && !std::exchange(plan.pushes, true)) ||
            !std::exchange(plan.insists, true)) {
            plan.stage = PlanStage::routing;
            return true;
        }
        const V place = search_.failed_at();
        if (agents.drives[i].makes_way_for || plan.reroutes >= most_reroutes ||
            place == search_.trip.goal.frame.position)
            return false;
        agents.paths[i].shun({place, place, 1000 * rig.length(), rig.reach()});
        plan = {plan.goal, plan.facing, PlanStage::wanted, static_cast<std::uint8_t>(plan.reroutes + 1)};
        return true;
    }

    void conclude(Agents<V>& agents, std::size_t i, const Planner<V>& planner, Budget& budget) {
        const Rig<V>& rig = search_.trip.rig;
        Drive<V>& drive = agents.drives[i];
        Plan<V>& plan = drive.plan;
        const Place<V> goal = plan.goal.value_or(search_.end().place());
        const T shortfall = magnitude(goal.point - search_.end().frame.position);
        const bool is_beside_goal =
            !drive.makes_way_for && is_taken(goal) &&
            (search_.has_found() ||
             (plan.facing == V(0) &&
              magnitude(search_.trip.goal.frame.position - search_.end().frame.position) < 2 * rig.length()));
        // A hit may have wedged it, so it slides farther out.
        if (search_.is_boxed_in() && drive.clearance > 0 && drive.clearance < rig.reach() + rig.turn_radius &&
            drive.way.speed == 0) {
            drive.recoil(rig, drive.clearance + rig.width() / 2, 0);
            return cancel();
        }
        if (!search_.has_found() && !is_beside_goal && try_again(agents, i)) return cancel();
        drive.clearance = 0;

        const bool falls_short = !search_.has_found() || is_route_cut_off_ || shortfall > rig.width() / 16;
        plan.is_crowded_out = falls_short && is_beside_goal && !is_route_cut_off_;
        plan.is_cut_off = falls_short && !plan.is_crowded_out && !drive.makes_way_for;
        plan.stage = PlanStage::none;
        plan.age = 0;
        drive.way.cut(rig, splice_);
        drive.yielding.next_look = 0;
        search_.add_to(planner, drive.way, budget);
        drive.stamp = stamp_;
        show_way(drive.way, place_of(agents.bodies[i]), agents.paths[i].route);
        if (!search_.has_found()) drive.makes_way_for = {};
        cancel();
    }

    WaySearch<V> search_;
    AgentHandle client_;
    T splice_ = 0;
    LevelStamp stamp_;  // of the level when it began
    bool is_route_cut_off_ = false;
};

}  // namespace steer::detail::inline STEER_ISA
