#pragma once

// What an agent of a `Crowd` has been told to do, and how that is going.

#include <cstdint>
#include <optional>

#include <steer/groups/detail/crowd/state.hpp>
#include <steer/groups/detail/crowd/tuning.hpp>
#include <steer/navigation/detail/route_state.hpp>

namespace steer::detail {

template <Vector2 V>
struct Order {
    using T = Scalar<V>;

    std::optional<V> destination{};  // the goal, or without one the point where the agent came to rest
    T elevation = 0;                 // of the destination
    ProgressTimer<T> timer{};
    Delay delay = Delay::none;
    std::uint32_t last_index = ~std::uint32_t{0};  // the agent's index in the last step
    bool has_goal = false;
    bool has_wish = false;  // whether `set_wish` was called for the coming step
    bool has_arrived = true;

    // A goal that has moved only a little is the same errand, so the agent can still be found stuck on it.
    void set_goal(const Place<V>& goal, T radius) {
        if (!has_goal || magnitude(goal.point - *destination) > radius) {
            timer = {};
            delay = Delay::none;
        }
        destination = goal.point;
        elevation = goal.elevation;
        has_goal = true;
        has_arrived = false;
    }

    // The agent brakes, and `Crowd::step` notes the point where it comes to rest.
    void clear_goal() { *this = {.last_index = last_index, .has_wish = has_wish}; }

    // Updates the status after a step. `holdups` are those of the agent's route, if it has one.
    void track(const Vehicle<V>& vehicle, const AgentState<V>& state, T left, Holdups holdups, T dt) {
        const T tolerance = vehicle.radius * T(tuning::arrival_tolerance) + 2 * resolution(vehicle.position);
        const bool is_there = (left <= tolerance || state.crowded_out) && !holdups.is_at_link;
        const bool rests = squared(vehicle.velocity) <= square(vehicle.max_speed / 100);  // as in has_arrived
        if (is_there || holdups.is_at_link) {
            timer = {left};
        } else {
            timer.update(left, vehicle.radius, dt, [&] { return default_patience(vehicle, dt); });
        }
        holdups.is_overdue = timer.is_overdue;
        holdups.is_queuing = !is_there && state.blockage > T(tuning::queuing_from);
        delay = delay_of(holdups);
        has_arrived = is_there && rests && !holdups.is_cut_off;
    }
};

}  // namespace steer::detail
