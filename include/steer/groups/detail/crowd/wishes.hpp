#pragma once

// The pass that turns each agent's goal and route into a wish, and into the guidance that goes with it.

#include <cstddef>
#include <span>

#include <steer/agent/blend.hpp>
#include <steer/groups/detail/crowd/level/crowd_level.hpp>
#include <steer/groups/detail/crowd/level/moving_obstacles.hpp>
#include <steer/groups/detail/crowd/links/link_wish.hpp>
#include <steer/groups/detail/crowd/settling/edge.hpp>
#include <steer/groups/detail/crowd/validation.hpp>

namespace steer::detail::inline STEER_ISA {

// Field by field, since the processor would stall on copying a wish that has just been made.
template <Vector V>
void write_wish(Steering<V>& wish, const Run<V>& run) {
    wish.velocity = run.velocity;
    wish.strength = 1;
    wish.facing = wish.clear_way = V(0);
    wish.facing_strength = 0;
    wish.stop.emplace(run.stop);
}

// Near the target, moves the wish's stop forward to the edge of the range.
template <Vector V>
STEER_RARE void stop_in_range(const Vehicle<V>& vehicle, Scalar<V> excess, Scalar<V> dt, Steering<V>& wish) {
    const auto horizon = braking_horizon(vehicle, dt) + seeking_depth<Scalar<V>> * vehicle.radius;
    if (excess < lesser(magnitude(*wish.stop), horizon))
        wish = stop_after(vehicle, unit(*wish.stop), excess, magnitude(wish.velocity));
}

// An agent with another goal to come slows only as much as the turn toward that takes.
template <Vector V>
STEER_RARE void pass_goal(const Vehicle<V>& vehicle, V goal, V next_goal, Scalar<V> dt, Steering<V>& wish) {
    const V direction = unit(*wish.stop);
    const auto distance = magnitude(*wish.stop);
    const auto horizon = braking_horizon(vehicle, dt);
    if (distance > horizon || magnitude(vehicle.position + *wish.stop - goal) > same_point(vehicle.radius))
        return;
    const auto room = lesser(room_past_turn(vehicle, direction, next_goal - goal),
                             lesser(magnitude(next_goal - goal), horizon));
    wish = stop_after(vehicle, direction, distance + room, vehicle.max_speed);
}

template <Vector V>
void wish_along_route(Agents<V>& agents, std::size_t i, Scalar<V> dt, Steering<V>& wish) {
    const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
    PathState<V>& path = agents.paths[i];
    if constexpr (Vector2<V>) {
        write_wish(wish,
                   path.cornering.run(vehicle, path.route, agents.memories[i].solver.corner_offset, dt));
        if (agents.stage_of(i) != CrossingStage::none)
            wish_at_link(vehicle, agents.crossings[i], path.route, dt, wish);
    } else {
        write_wish(wish, run_along(vehicle, path.route, dt));
    }
}

// Works in place, because a copy would go through memory twice. With no destination, a scripted agent coasts
// and any other brakes.
template <Vector V>
void wish_for_order(Agents<V>& agents, std::size_t i, Scalar<V> dt, Steering<V>& wish) {
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
    const Order<V>& order = agents.orders[i];
    if (agents.stage_of(i) == CrossingStage::carried) {
        wish = {};
    } else if (agents.is_stranded(i)) {
        wish = halt<V>();
    } else if (order.is_paused) {
        // One who has stopped short stays anyway, and needs to know which way its supports are.
        const bool has_stopped_short =
            agents.memories[i].settling.is_crowded_out && order.outcome.has_arrived && order.has_goal;
        wish = halt<V>();
        if (has_stopped_short) wish.stop = order.destination->point - vehicle.position;
    } else if (!order.destination) {
        wish = {.strength = agents.bodies[i].scripted ? T(0) : T(1)};
    } else if (agents.has_route(i)) {
        wish_along_route(agents, i, dt, wish);
    } else {
        write_wish(wish, run_to(vehicle, order.destination->point));
    }
    if (const T excess = agents.excess_of(i); is_finite(excess) && wish.stop) {
        if (!agents.follows_horde(i)) stop_in_range(vehicle, excess, dt, wish);
    } else if (agents.count_queued_goals(i) > 0 && !agents.target_of(i) && order.has_goal &&
               agents.goal_facing(i) == V(0) && !order.is_paused && wish.stop) {
        pass_goal(vehicle, order.destination->point, agents.agendas[i].queued_goals.front().place.point, dt,
                  wish);
    }
    if (const V facing = agents.goal_facing(i);
        facing != V(0) && wish.stop && !order.is_paused &&
        (squared(*wish.stop) < square(vehicle.radius) || agents.memories[i].settling.is_crowded_out)) {
        wish.facing = facing;
        wish.facing_strength = 1;
    }
}

// A plane takes its corners in curves, and circles where another would stand.
template <Vector V>
STEER_RARE void curve_wish(const Agents<V>& agents, std::size_t i, const CrowdLevel<V>& level,
                           Steering<V>& wish) {
    const CrowdAgent<V>& agent = agents.bodies[i];
    if (agents.orders[i].has_wish || !agents.has_route(i)) return;
    const auto planner = level.planner_for(agent, agents.paths[i]);
    wish.velocity =
        plane_wish(agent.vehicle, agents.paths[i].route, planner, magnitude(wish.velocity)).velocity;
}

// The game's own wish has priority over the order's.
template <Vector V>
STEER_RARE void blend_wish(Agents<V>& agents, std::size_t i, Scalar<V> dt, Steering<V>& wish) {
    Steering<V> of_order;
    wish_for_order(agents, i, dt, of_order);
    brake_unless_valid(of_order);
    wish = priority(wish, of_order);
}

// Tells an agent's settling which point its order leads to.
template <Vector V>
void aim_settling(Agents<V>& agents, std::size_t i, bool is_urgent) {
    const auto radius = agents.bodies[i].vehicle.radius;
    const Order<V>& order = agents.orders[i];
    const Target<V>* target = agents.target_of(i);
    Settling<V>& settling = agents.memories[i].settling;
    const bool is_cut_off = order.outcome.delay == Delay::unreachable;
    const bool is_new_goal = order.has_goal && !target && !is_finite(order.outcome.distance_left);
    if (is_new_goal) settling.restart();  // it may differ from the last only by its floor
    // One who only returns asks little of the others, and may never get there so.
    if (is_urgent || order.outcome.delay == Delay::waiting_for_route || (target && is_cut_off))
        settling.has_been_there = false;
    if (target) return settling.aim_at(target->center, true, radius);
    // Those who are cut off gather where their routes end, and so start afresh once a way opens.
    if (is_cut_off && agents.has_route(i) && Internals::state(agents.paths[i].route).is_cut_off)
        return settling.aim_at(agents.paths[i].route.nearest_reachable, false, radius);
    // They surround a round body as they would a target, but only gather at a rig, whose outline is no ring.
    const bool is_occupied = is_finite(agents.excess_of(i));
    const bool is_at_rig = is_occupied && agents.paths[i].occupant.is_rig;
    settling.aim_at(order.destination->point, is_occupied && !is_at_rig, radius);
    settling.is_occupied = is_at_rig;
}

template <Vector V>
void guide(Agents<V>& agents, std::size_t i, const Steering<V>& wish, Guidance<V>& guidance) {
    const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
    Order<V>& order = agents.orders[i];
    order.outcome.is_at_stop = is_settling(vehicle, wish);
    const Target<V>* target = agents.target_of(i);
    Settling<V>& settling = agents.memories[i].settling;
    const bool is_urgent =
        is_starving(vehicle, order) || (agents.uses_path(i) && agents.paths[i].standstill.turn_left > 0);
    // One that is paused on its way must not look as if it had settled at its goal.
    const bool follows_order =
        !order.has_wish && !agents.is_stranded(i) && (!order.is_paused || order.outcome.has_arrived);
    if (follows_order && order.destination) {
        aim_settling(agents, i, is_urgent);
    } else {
        settling.aim_at_stop(vehicle, wish);
    }
    settling.is_jammed =
        order.outcome.timer.is_overdue && !target && order.outcome.distance_left < 3 * vehicle.radius;
    settling.update(vehicle, wish, agents.memories[i].solver, guidance);
    // A plane cannot stand, so it must keep dodging.
    guidance.is_fixed = (order.is_holding || agents.is_stranded(i)) && !is_plane(agents.bodies[i].vehicle);
    guidance.has_way_out = order.is_holding && !agents.paths.empty() && agents.paths[i].way_out;
    guidance.is_obstruction = agents.uses_path(i) && agents.paths[i].is_stationary;
    if (target && settling.has_range) {
        guidance.range = target->range;
        guidance.follows_body = std::holds_alternative<AgentHandle>(target->subject);
    }
    guidance.urgency = urgency_at(agents.stage_of(i));
    if (guidance.urgency == Urgency::usual && is_urgent) guidance.urgency = Urgency::starving;
    if (agents.follows_horde(i)) guidance.corner_side = target->chase.side;
    if constexpr (Vector2<V>) {
        if (!follows_order || !agents.has_route(i)) return;
        const Corner<V>& corner = agents.paths[i].cornering.corner;
        guidance.corner_side = static_cast<std::int8_t>(corner.side);
        if (corner.is_near(vehicle)) guidance.portal_way = corner.way_through();
    }
}

// Fills in the wishes and the guidance of one block, which must have its defaults.
template <Vector V>
void make_wishes(Agents<V>& agents, const CrowdLevel<V>& level, const Block<Scalar<V>>& block,
                 std::span<Steering<V>> wishes, BlockGuidance<V>& guidance) {
    const std::size_t begin = block.begin;
    const std::size_t end = block.end;
    dispatch<Scalar<V>>([&]<Lanes>() {
        for (std::size_t i = begin; i < end; ++i) {
            prefetch_ahead(i, agents.bodies, agents.orders, agents.memories);
            agents.prefetch_route(i, end);
            guidance[i - begin].has_rig = agents.is_rig(i);
            if (guidance[i - begin].has_rig && steers(agents.bodies[i])) continue;
            agents.orders[i].has_wish && !agents.is_stranded(i)
                ? blend_wish(agents, i, block.dt, wishes[i - begin])
                : wish_for_order(agents, i, block.dt, wishes[i - begin]);
        }
        // In two short loops, the processor overlaps more agents.
        for (std::size_t i = begin; i < end; ++i) {
            if (agents.has_turners && is_plane(agents.bodies[i].vehicle))
                curve_wish(agents, i, level, wishes[i - begin]);
            brake_unless_valid(wishes[i - begin]);  // goal - position can overflow to infinity
            if (!guidance[i - begin].has_rig) guide(agents, i, wishes[i - begin], guidance[i - begin]);
        }
    });
    if (level.obstacles.speed_bound() == 0 && level.sliding.speed_bound() == 0) return;
    for (std::size_t i = begin; i < end; ++i) {
        const CrowdAgent<V>& agent = agents.bodies[i];
        if (agents.orders[i].is_holding || agents.is_stranded(i) || agents.is_rig(i)) continue;
        const auto& ground = level.ground_for(agent.obstacle_mask);
        dodge_moving_obstacles(agent, ground, *level.walls_for(agent).obstacles, wishes[i - begin]);
        dodge_moving_obstacles(agent, ground, level.sliding, wishes[i - begin]);
    }
}

}  // namespace steer::detail::inline STEER_ISA
