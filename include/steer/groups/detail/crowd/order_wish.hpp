#pragma once

// Turns an agent's order into a wish, tells the solver what else it should know of that order, and tracks how
// it goes.

#include <steer/behaviors/arrive.hpp>
#include <steer/groups/detail/crowd/rim.hpp>
#include <steer/groups/detail/crowd/target.hpp>
#include <steer/groups/detail/crowd/traveler.hpp>
#include <steer/groups/detail/crowd/validation.hpp>

namespace steer::detail {

// All that an agent has been told. The pointers are null where it has no route or no target.
template <Vector2 V>
struct Briefing {
    Order<V>& order;
    Traveler<V>* traveler;
    const Target<V>* target;
};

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
        wish = traveler->cornering.wish(vehicle, traveler->route, berth, dt);
    } else {
        wish = arrive(vehicle, *order.destination);
    }
    if (target && wish.stop &&
        target->excess <
            lesser(magnitude(*wish.stop), braking_horizon(vehicle, dt) + seeking_depth<T> * vehicle.radius))
        wish = stop_after(vehicle, unit(*wish.stop), target->excess, magnitude(wish.velocity));
    brake_unless_valid(wish);  // goal - position can overflow to infinity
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

}  // namespace steer::detail
