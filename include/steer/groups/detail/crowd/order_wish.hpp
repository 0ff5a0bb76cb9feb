#pragma once

// Turns an agent's order into a wish, tells the solver what else it should know of that order, and tracks how
// it goes.

#include <steer/agent/blend.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/groups/detail/crowd/rim.hpp>
#include <steer/groups/detail/crowd/target.hpp>
#include <steer/groups/detail/crowd/traveler.hpp>
#include <steer/groups/detail/crowd/validation.hpp>

namespace steer::detail::inline STEER_ISA {

// All that an agent has been told. The pointers are null where it has no route or no target.
template <Vector2 V>
struct Briefing {
    Order<V>& order;
    Traveler<V>* traveler;
    const Target<V>* target;
};

template <Vector2 V>
STEER_RARE STEER_KERNEL void wish_along_route(const Vehicle<V>& vehicle, Traveler<V>& traveler,
                                              Scalar<V> berth, Scalar<V> dt, Steering<V>& wish) {
    wish = traveler.cornering.wish(vehicle, traveler.route, berth, dt);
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
void find_wish(const CrowdAgent<V>& agent, const Briefing<V>& briefing, Scalar<V> berth, Scalar<V> dt,
               Steering<V>& wish) {
    using T = Scalar<V>;
    const auto& [order, traveler, target] = briefing;
    const Vehicle<V>& vehicle = agent.vehicle;
    if (order.is_paused) {
        wish = halt<V>();
    } else if (!order.destination) {
        wish = {.strength = agent.scripted ? T(0) : T(1)};
    } else if (traveler) {
        wish_along_route(vehicle, *traveler, berth, dt, wish);
    } else {
        wish = arrive(vehicle, *order.destination);
    }
    if (target && wish.stop) stop_in_range(vehicle, *target, dt, wish);
    brake_unless_valid(wish);  // goal - position can overflow to infinity
}

// The same where `wish` is the game's own, which has priority.
template <Vector2 V>
STEER_RARE void blend_wish(const CrowdAgent<V>& agent, const Briefing<V>& briefing, Scalar<V> berth,
                           Scalar<V> dt, Steering<V>& wish) {
    Steering<V> of_order;
    find_wish(agent, briefing, berth, dt, of_order);
    wish = priority(wish, of_order);
}

// Updates the status of an order that has a goal.
template <Vector2 V>
void track_goal(const Vehicle<V>& vehicle, const AgentState<V>& state, const Briefing<V>& briefing,
                Scalar<V> dt) {
    const auto& [order, traveler, target] = briefing;
    Holdups holdups = traveler ? traveler->holdups() : Holdups{};
    order.left = traveler ? distance_left(traveler->route, vehicle.position)
                          : magnitude(*order.destination - vehicle.position);
    if (target && target->excess < vehicle.radius) order.left = target->excess;
    // A route need not get to a target, but only into its range.
    if (target && holdups.is_cut_off)
        holdups.is_cut_off = magnitude(traveler->route.points.back() - *order.destination) > target->range;
    order.track(vehicle, state, holdups, dt);
}

// Updates an order after its agent has moved. An agent without a goal holds the place where it comes to rest.
template <Vector2 V>
void track_order(const CrowdAgent<V>& agent, const AgentState<V>& state, const Briefing<V>& briefing,
                 Scalar<V> dt) {
    Order<V>& order = briefing.order;
    const bool rests = agent.vehicle.velocity == V(0);
    if (order.has_goal) {
        track_goal(agent.vehicle, state, briefing, dt);
    } else if (order.has_wish) {
        order.clear_goal();
    } else if (!order.destination && rests && !agent.scripted) {
        order.destination = agent.vehicle.position;
        order.elevation = agent.elevation;
    }
    order.stands = rests && (order.is_holding || !steers(agent));
    order.has_wish = false;
}

// Fills in the state's guidance and destination.
template <Vector2 V>
void guide(const Vehicle<V>& vehicle, AgentState<V>& state, const Briefing<V>& briefing) {
    const auto& [order, traveler, target] = briefing;
    // One that is paused on its way must not look as if it had settled at its goal.
    const bool follows_order = !order.has_wish && (!order.is_paused || order.has_arrived);
    const Corner<V> corner = follows_order && traveler ? traveler->cornering.corner : Corner<V>{};
    state.guidance = {.corner_side = static_cast<std::int8_t>(corner.side),
                      .portal_way = corner.is_near(vehicle) ? corner.way_through() : std::int8_t{0},
                      .knows_destination = follows_order && order.destination,
                      .has_range = target != nullptr,
                      .is_holding = order.is_holding};
    if (!state.guidance.knows_destination) return;
    const V destination = target ? target->center : *order.destination;
    const V move = destination - std::exchange(state.destination, destination);
    if (move == V(0)) return;
    // Attackers go on around a target that has only shifted.
    const bool goes_on = target && squared(move) < square(vehicle.radius);
    state.arrival =
        goes_on ? Arrival<Scalar<V>>{.queued_for = state.arrival.queued_for, .side = state.arrival.side}
                : Arrival<Scalar<V>>{};
}

// Prepares an agent for the solver. `wish` holds the game's own wish at first, if the order says so.
template <Vector2 V>
void brief(const CrowdAgent<V>& agent, AgentState<V>& state, const Briefing<V>& briefing, Scalar<V> dt,
           Steering<V>& wish) {
    if (briefing.order.has_wish) {
        blend_wish(agent, briefing, state.berth, dt, wish);
    } else {
        find_wish(agent, briefing, state.berth, dt, wish);
    }
    guide(agent.vehicle, state, briefing);
}

}  // namespace steer::detail::inline STEER_ISA
