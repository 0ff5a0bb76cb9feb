#pragma once

// What an agent of a `Crowd` has been told to do, and how that has gone.

#include <cstdint>
#include <optional>

#include <steer/groups/crowd_status.hpp>
#include <steer/groups/detail/crowd/tuning.hpp>
#include <steer/navigation/detail/route_state.hpp>

namespace steer::detail::inline STEER_ISA {

constexpr unsigned event_bit(CrowdEventKind kind, bool holds = true) {
    return static_cast<unsigned>(holds) << static_cast<unsigned>(kind);
}

// How an order stood after the last step. outcome.hpp works it out anew in each.
template <Real T>
struct Outcome {
    T distance_left = unlimited<T>;
    ProgressTimer<T> timer{};
    T queued_for = 0;  // all the time that others have held the agent up on its way to this goal
    T rest_due = 0;    // the time that it has yet to rest, after it was nudged from where it had arrived
    Delay delay = Delay::none;
    bool has_arrived = true;
    bool has_just_stalled = false;  // it is so again and again, while others hold the agent up
    bool is_at_stop = false;        // whether `is_settling` holds for the wish of this step
};

template <Vector V>
struct Order {
    using T = Scalar<V>;

    std::optional<Place<V>> destination{};  // the goal, or without one the place where the agent came to rest
    Outcome<T> outcome{};
    bool has_goal = false;
    bool has_wish = false;  // whether `set_wish` was called for the coming step
    bool is_paused = false;
    bool is_holding = false;       // it is also paused
    bool is_stationary = false;    // it has not moved since the last step began, and would not make way
    bool has_lost_target = false;  // in this step
    std::uint8_t led_for = 0;      // the steps for which a squad that is still on the march has charge of it
    std::uint8_t reported = 0;     // a bit for each kind of event whose cause still holds; see events.hpp

    [[nodiscard]] bool has_reported(CrowdEventKind kind) const { return (reported & event_bit(kind)) != 0; }
    [[nodiscard]] bool is_in_range() const { return has_reported(CrowdEventKind::in_range); }

    // A goal that has moved by no more than the agent's radius is the same one, so the agent can still be
    // found stuck on its way there.
    void move_goal(const Place<V>& goal, T radius) {
        if (has_goal && destination == goal) return;
        if (!has_goal || separation_of(goal, *destination) > radius) outcome = {};
        destination = goal;
        has_goal = true;
        outcome.has_arrived = false;
    }

    // The agent brakes, and then keeps to the place where it comes to rest.
    void clear_goal() {
        destination.reset();
        outcome = {};
        has_goal = false;
    }

    void resume() {
        is_stationary = is_stationary && !is_holding;
        is_paused = is_holding = false;
    }
};

template <Vector V>
bool is_starving(const Vehicle<V>& vehicle, const Order<V>& order) {
    return order.outcome.queued_for * vehicle.max_speed > Scalar<V>(tuning::starving_time) * vehicle.radius;
}

}  // namespace steer::detail::inline STEER_ISA
