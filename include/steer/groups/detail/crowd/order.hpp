#pragma once

// What an agent of a `Crowd` has been told to do, and how that is going.

#include <cstdint>
#include <optional>

#include <steer/groups/detail/crowd/state.hpp>
#include <steer/groups/detail/crowd/tuning.hpp>
#include <steer/navigation/detail/route_state.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
struct Order {
    using T = Scalar<V>;

    std::optional<V> destination{};  // the goal, or without one the point where the agent came to rest
    T elevation = 0;                 // of the destination
    T left = unlimited<T>;           // the distance to the goal after the last step
    ProgressTimer<T> timer{};
    Delay delay = Delay::none;
    bool has_goal = false;
    bool has_wish = false;  // whether `set_wish` was called for the coming step
    bool has_arrived = true;
    bool is_paused = false;
    bool is_holding = false;  // it is also paused
    bool stands = false;      // it did not move in the last step, and would not make way

    // A goal that has moved only a little is the same errand, so the agent can still be found stuck on it.
    void move_goal(const Place<V>& goal, T radius) {
        if (has_goal && destination == goal.point && elevation == goal.elevation) return;
        if (!has_goal || magnitude(goal.point - *destination) > radius) {
            left = unlimited<T>;
            timer = {};
            delay = Delay::none;
        }
        destination = goal.point;
        elevation = goal.elevation;
        has_goal = true;
        has_arrived = false;
    }

    // The agent brakes, and `Crowd::step` notes the point where it comes to rest.
    void clear_goal() {
        *this = {.has_wish = has_wish, .is_paused = is_paused, .is_holding = is_holding, .stands = stands};
    }

    void resume() {
        stands = stands && !is_holding;
        is_paused = is_holding = false;
    }

    // Updates the status after a step, once `left` is set. `holdups` are those of the agent's route, if it
    // has one. An agent that has to get within range has not arrived while others keep it out.
    void track(const Vehicle<V>& vehicle, const AgentState<V>& state, Holdups holdups, T dt) {
        const T tolerance = vehicle.radius * T(tuning::arrival_tolerance) + 2 * resolution(vehicle.position);
        const bool is_kept_out = state.guidance.has_range && left > tolerance &&
                                 (state.arrival.is_crowded_out || state.arrival.queued_for > 0);
        const bool is_there =
            (left <= tolerance || (state.arrival.is_crowded_out && !state.guidance.has_range)) &&
            !holdups.is_at_link;
        const bool rests = squared(vehicle.velocity) <= square(vehicle.max_speed / 100);  // as in has_arrived
        if (is_there || is_kept_out || state.arrival.is_gathering() || is_paused || holdups.is_at_link) {
            timer = {left};
        } else {
            timer.update(left, vehicle.radius, dt, [&] { return default_patience(vehicle, dt); });
        }
        holdups.is_overdue = timer.is_overdue;
        holdups.is_queuing = !is_there && (state.is_blocked() || is_kept_out);
        holdups.is_paused = is_paused && !is_there;
        delay = delay_of(holdups);
        has_arrived = is_there && rests && !holdups.is_cut_off;
    }
};

}  // namespace steer::detail::inline STEER_ISA
