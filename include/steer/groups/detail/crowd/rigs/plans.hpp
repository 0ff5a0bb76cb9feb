#pragma once

// The pass that keeps each rig's way true to its order and to the level, and asks for a new one if need be.

#include <cstddef>

#include <steer/driving/detail/ways/surroundings.hpp>
#include <steer/groups/detail/crowd/orders/outcome.hpp>
#include <steer/groups/detail/crowd/routes/follow_routes.hpp>

namespace steer::detail::inline STEER_ISA {

// The level without the agents that stand in it.
template <Vector2 V>
Planner<V> walls_for(const CrowdLevel<V>& level, const CrowdAgent<V>& agent, const PathState<V>& path) {
    Planner<V> planner = level.planner_for(agent, path);
    planner.stationary = nullptr;
    return planner;
}

template <Vector2 V>
Stance<V> stance_of(const CrowdAgent<V>& agent, const Planner<V>& planner) {
    return {frame_of(agent.vehicle), agent.elevation, planner.spot.face};
}

// Ends the way short of any new wall.
template <Vector2 V>
void watch_level(const Planner<V>& planner, const CrowdAgent<V>& agent, const Rig<V>& rig, PathState<V>& path,
                 Drive<V>& drive) {
    if (drive.stamp == planner.stamp() && !path.way_out) return;
    Box<V> changed = nowhere<V>();
    planner.for_each_change(std::exchange(drive.stamp, planner.stamp()), [&](const LevelChange<V>& change) {
        if (change.adds_wall || change.raises_cost) changed = merged(changed, change.box);
        drive.plan.may_open = drive.plan.may_open || change.removes_wall || change.lowers_cost;
    });
    if (path.way_out || boxes_overlap(changed, outline_of(agent).bounds())) {
        update_way_out(planner, agent, false, path);
        drive.may_overlap = true;
    }
    if (path.way_out) {
        drive.way.clear();
        drive.plan = {};
        return;
    }
    const auto is_concerned = [&](const Stretch<V>& stretch) {
        return boxes_overlap(stretch.box.bounds(), changed);
    };
    if (!any_of(drive.way.stretches, is_concerned)) return;
    Budget budget = no_budget;
    const auto wall = first_wall<V>({planner, rig, budget}, stance_of(agent, planner), drive.way, changed);
    if (!wall) return;
    drive.cut(rig, lesser(*wall - 2 * rig.tolerance(), greater(*wall - rig.length(), drive.way.claim)));
    drive.plan.stage = PlanStage::none;
    if (drive.plan.goal || drive.makes_way_for) drive.replan();
}

// Whether the rig that one has made way for has no more need of that.
template <Vector2 V>
bool has_been_passed(const Agents<V>& agents, std::size_t i, const Rig<V>& rig) {
    const Drive<V>& drive = agents.drives[i];
    const auto index = agents.handles.index_of(drive.makes_way_for);
    if (!index || agents.orders[i].is_holding) return true;
    if (!drive.is_parked()) return false;
    const Drive<V>& other = agents.drives[*index];
    const auto is_near = [&](const Stretch<V>& stretch) {
        return separation(stretch.box, agents.bodies[i].vehicle.position).gap < rig.reach() + rig.width();
    };
    return drive.plan.age > 8 * start_time(rig) ||
           (other.plan.stage == PlanStage::none && !any_of(other.way.stretches, is_near));
}

// Whether a round agent has the same goal as a rig.
template <Vector2 V>
bool shares_goal(const Agents<V>& agents, std::size_t other, std::size_t i) {
    const Order<V>& order = agents.orders[other];
    return order.has_goal && !has_rig(agents.bodies[other]) &&
           separation_of(*order.destination, *agents.drives[i].plan.goal) < agents.bodies[i].vehicle.radius;
}

// One that is to stop beside its goal has arrived only while another rests on that, or a pack is around it.
template <Vector2 V>
void watch_occupant(Agents<V>& agents, std::size_t i, const Rig<V>& rig) {
    Drive<V>& drive = agents.drives[i];
    Plan<V>& plan = drive.plan;
    const auto occupies = [&](std::size_t other) {
        const CrowdAgent<V>& body = agents.bodies[other];
        // A pack that is stirred up counts too, or each rig that moves would set the others off.
        if (shares_goal(agents, other, i))
            return separation(outline_of(agents.bodies[i]), body.vehicle.position).gap <
                   drive.way.left() + rig.length();
        if (other == i || !agents.orders[other].is_stationary ||
            std::abs(body.elevation - plan.goal->elevation) > body.height)
            return false;
        // One who is a little off the goal may still bar the way there, but not from its far side.
        const auto gap = separation(outline_of(body), plan.goal->point).gap;
        return gap < rig.reach() + rig.width() / 4 ||
               (gap < rig.reach() + rig.width() &&
                separation(outline_of(agents.bodies[i]), outline_of(body)).gap <
                    drive.way.left() + rig.length());
    };
    // From afar, the other may still be on its way there.
    if (!drive.way.is_empty() &&
        (drive.way.left() > full_stop(rig) + rig.length() || plan.age < start_time(rig)))
        return;
    if (const auto known = agents.handles.index_of(plan.occupant); known && occupies(*known)) return;
    for (std::size_t other = 0; other < agents.size(); ++other) {
        if (!occupies(other)) continue;
        plan.occupant = agents.handles.handle_at(other);
        return;
    }
    plan.is_crowded_out = false;
    if (!drive.way.is_empty()) drive.replan();
}

template <Vector2 V>
void plan_for_goal(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level, const Rig<V>& rig) {
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
    const Place<V>& goal = *agents.orders[i].destination;
    Drive<V>& drive = agents.drives[i];
    Plan<V>& plan = drive.plan;
    if (plan.goal && plan.is_crowded_out) watch_occupant(agents, i, rig);

    // From afar, a way to where the goal was does as well for now.
    const T shift = plan.goal ? separation_of(*plan.goal, goal) : unlimited<T>;
    const T distance = magnitude(goal.point - vehicle.position);
    const bool is_due =
        plan.stage == PlanStage::none && (plan.age > start_time(rig) / 4 || drive.way.is_empty());
    if (shift > rig.reach() + distance / 4 || (shift > same_point(vehicle.radius) && is_due) ||
        plan.facing != agents.goal_facing(i) ||
        (!agents.has_route(i) && plan.stage == PlanStage::none && !drive.way.is_empty())) {
        if (drive.way.is_empty() && vehicle.velocity == V(0) && is_on_goal(agents, i, level)) {
            plan = {goal, agents.goal_facing(i)};
            return;
        }
        if (shift > rig.reach() + distance / 4) drive.stop(rig);
        agents.paths[i].clear_notes();
        plan = {goal, agents.goal_facing(i), PlanStage::wanted};
    } else if (drive.is_parked() && plan.age > start_time(rig) && !is_on_goal(agents, i, level)) {
        if (plan.is_cut_off ? !plan.may_open && plan.age < 16 * start_time(rig) : plan.is_crowded_out) return;
        agents.paths[i].clear_notes();
        drive.replan();
    }
}

// It waits until it has stopped skidding, and is no longer a wall to routes.
template <Vector2 V>
void start_routing(const CrowdAgent<V>& agent, const CrowdLevel<V>& level, PathState<V>& path,
                   Drive<V>& drive) {
    if (drive.way.is_empty() &&
        (path.is_stationary || agent.vehicle.velocity != V(0) || (drive.may_overlap && !drive.follows_wish)))
        return;
    drive.plan.stage = PlanStage::routing;
    if (drive.makes_way_for) return path.drop_route();
    const Planner<V> planner = level.planner_for(agent, path);
    Internals::state(path.route).search = SearchState::none;
    Follower<V, Planner<V>>{agent.vehicle, agent.elevation, planner, path.route, {.goes_near = true}}.start(
        *drive.plan.goal);
    if (!path.shunned.empty()) Internals::state(path.route).ask_for_search();
}

template <Vector2 V>
void update_plan(Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level, Scalar<V> dt) {
    const CrowdAgent<V>& agent = agents.bodies[i];
    const Order<V>& order = agents.orders[i];
    const Rig<V> rig = rig_of(agent);
    Drive<V>& drive = agents.drives[i];
    PathState<V>& path = agents.paths[i];
    if (!steers(agent) || path.footing.is_stranded) return drive.lose_way();
    drive.plan.age += dt;
    watch_level(walls_for(level, agent, path), agent, rig, path, drive);
    if (drive.makes_way_for && has_been_passed(agents, i, rig)) {
        drive.makes_way_for = {};
        drive.stop(rig);
    }

    // A wish that is only about the facing waits until the rig has nowhere to go.
    const Steering<V>& wish = agents.wishes[i];
    const bool turns = rig.pivots() && magnitude(unit(wish.facing) - agent.vehicle.facing) > Scalar<V>(0.01);
    const bool has_wish = order.has_wish && !drive.makes_way_for && (wish.strength > 0 || turns);
    const bool is_driven_by_wish = has_wish && wish.strength >= Scalar<V>(0.5);
    const bool stays =
        order.is_paused || !order.has_goal || (agents.target_of(i) && agents.excess_of(i) == 0);
    const bool has_followed_wish = std::exchange(drive.follows_wish, false);
    if (!drive.makes_way_for &&
        (stays || is_driven_by_wish || path.way_out || !(rig.turn_rate > 0 && rig.max_speed > 0))) {
        drive.plan = {};
        path.drop_route();
        drive.follows_wish = has_wish;
        if (!has_wish) drive.stop(rig);
        return;
    }
    if (!drive.makes_way_for) plan_for_goal(agents, i, level, rig);
    drive.follows_wish =
        has_wish && drive.plan.stage == PlanStage::none && (has_followed_wish || drive.way.is_empty());
    if (drive.plan.stage == PlanStage::wanted) start_routing(agent, level, path, drive);
}

// Returns whether any is waiting for a way.
template <Vector2 V>
bool update_plans(Agents<V>& agents, const CrowdLevel<V>& level, Scalar<V> dt) {
    bool is_any_waiting = false;
    for (std::size_t i = 0; i < agents.drives.size(); ++i) {
        if (!has_rig(agents.bodies[i]) || !agents.is_stepped(i)) continue;
        update_plan(agents, i, level, agents.dt_of(i, dt));
        is_any_waiting = is_any_waiting || agents.drives[i].plan.stage != PlanStage::none;
    }
    return is_any_waiting;
}

}  // namespace steer::detail::inline STEER_ISA
