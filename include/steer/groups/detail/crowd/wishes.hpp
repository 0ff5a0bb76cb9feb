#pragma once

// The pass that turns each agent's goal and route into a wish, and into the guidance that goes with it.

#include <cstddef>

#include <steer/agent/blend.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/groups/detail/crowd/level/crowd_level.hpp>
#include <steer/groups/detail/crowd/level/moving_obstacles.hpp>
#include <steer/groups/detail/crowd/settling/edge.hpp>
#include <steer/groups/detail/crowd/validation.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
STEER_RARE STEER_KERNEL void wish_along_route(const Vehicle<V>& vehicle, PathState<V>& path,
                                              Scalar<V> corner_offset, Scalar<V> dt, Steering<V>& wish) {
    wish = path.cornering.wish(vehicle, path.route, corner_offset, dt);
}

// Near the target, moves the wish's stop forward to the edge of the range.
template <Vector2 V>
STEER_RARE void stop_in_range(const Vehicle<V>& vehicle, const Target<V>& target, Scalar<V> dt,
                              Steering<V>& wish) {
    const auto horizon = braking_horizon(vehicle, dt) + seeking_depth<Scalar<V>> * vehicle.radius;
    if (target.excess < lesser(magnitude(*wish.stop), horizon))
        wish = stop_after(vehicle, unit(*wish.stop), target.excess, magnitude(wish.velocity));
}

// Works in place, because a copy would go through memory twice. With no destination, a scripted agent coasts
// and any other brakes.
template <Vector2 V>
void wish_for_order(Agents<V>& agents, std::size_t i, Scalar<V> dt, Steering<V>& wish) {
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
    const Order<V>& order = agents.orders[i];
    if (order.is_paused) {
        wish = halt<V>();
    } else if (!order.destination) {
        wish = {.strength = agents.bodies[i].scripted ? T(0) : T(1)};
    } else if (agents.has_route(i)) {
        wish_along_route(vehicle, agents.paths[i], agents.memories[i].solver.corner_offset, dt, wish);
    } else {
        wish = arrive(vehicle, order.destination->point);
    }
    if (const Target<V>* target = agents.target_of(i); target && wish.stop)
        stop_in_range(vehicle, *target, dt, wish);
    brake_unless_valid(wish);  // goal - position can overflow to infinity
}

// The game's own wish has priority over the order's.
template <Vector2 V>
STEER_RARE void blend_wish(Agents<V>& agents, std::size_t i, Scalar<V> dt) {
    Steering<V> of_order;
    wish_for_order(agents, i, dt, of_order);
    agents.wishes[i] = priority(agents.wishes[i], of_order);
}

template <Vector2 V>
Guidance<V> guidance_for(Agents<V>& agents, std::size_t i) {
    const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
    const Order<V>& order = agents.orders[i];
    const Target<V>* target = agents.target_of(i);
    Settling<V>& settling = agents.memories[i].settling;
    // One that is paused on its way must not look as if it had settled at its goal.
    const bool follows_order = !order.has_wish && (!order.is_paused || order.outcome.has_arrived);
    if (follows_order && order.destination) {
        const bool is_new_goal = order.has_goal && !target && !is_finite(order.outcome.distance_left);
        if (is_new_goal) settling.restart();  // it may differ from the last only by its floor
        settling.aim_at(target ? target->center : order.destination->point, target != nullptr,
                        vehicle.radius);
    } else {
        settling.aim_at_stop(vehicle, agents.wishes[i]);
    }
    Guidance<V> guidance = settling.update(vehicle, agents.wishes[i], agents.memories[i].solver);
    guidance.is_fixed = order.is_holding;
    if (follows_order && agents.has_route(i)) {
        const Corner<V>& corner = agents.paths[i].cornering.corner;
        guidance.corner_side = static_cast<std::int8_t>(corner.side);
        if (corner.is_near(vehicle)) guidance.portal_way = corner.way_through();
    }
    return guidance;
}

// Fills in the wishes and the guidance of one block.
template <Vector2 V>
void make_wishes(Agents<V>& agents, const CrowdLevel<V>& level, Scalar<V> dt, std::size_t begin,
                 std::size_t end, BlockGuidance<V>& guidance) {
    dispatch<Scalar<V>>([&]<Lanes>() {
        for (std::size_t i = begin; i < end; ++i) {
            prefetch_ahead(i, agents.bodies, agents.orders, agents.wishes, agents.memories);
            agents.orders[i].has_wish ? blend_wish(agents, i, dt)
                                      : wish_for_order(agents, i, dt, agents.wishes[i]);
            guidance[i - begin] = guidance_for(agents, i);
        }
    });
    for (std::size_t i = begin; i < end && level.world.obstacles().speed_bound() > 0; ++i) {
        const CrowdAgent<V>& agent = agents.bodies[i];
        if (!agents.orders[i].is_holding)
            dodge_moving_obstacles(agent, level.ground_for(agent.obstacle_mask), agents.wishes[i]);
    }
}

}  // namespace steer::detail::inline STEER_ISA
