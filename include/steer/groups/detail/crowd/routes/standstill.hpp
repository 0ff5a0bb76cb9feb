#pragma once

// How long an agent has got nowhere, and its turn to break the deadlock; see orders/deadlock.hpp.

#include <cstdint>

#include <steer/groups/detail/crowd/orders/order.hpp>
#include <steer/groups/detail/crowd/routes/cornering.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
struct Standstill {
    using T = Scalar<V>;

    // Shares of the limit. Under the first, an agent has lately moved on. A turn sets it back to the second,
    // so the others of a deadlock need not wait for it.
    static constexpr T moving_share = T(0.6);
    static constexpr T retry_share = T(0.7);
    static constexpr T radii_per_turn = 32;  // that it could walk in one

    V center{0};
    T distance_left = 0;  // there
    T time = 0;           // that it has had a way to go, and has stayed near that center
    T turn_left = 0;
    std::uint8_t turns = 0;     // that it has had, which wraps around
    bool has_had_turn = false;  // at this center

    [[nodiscard]] bool has_lasted(const Vehicle<V>& vehicle, T share_of_limit = 1) const {
        return time * vehicle.max_speed > share_of_limit * T(tuning::standstill_time) * vehicle.radius;
    }

    [[nodiscard]] bool has_lately_moved_on(const Vehicle<V>& vehicle) const {
        return time > 0 && !has_lasted(vehicle, moving_share);
    }

    // It is so again and again, once the limit has passed.
    [[nodiscard]] bool is_due(const Vehicle<V>& vehicle, T dt) const {
        return has_lasted(vehicle) && ends_round(vehicle, time, dt);
    }

    // It differs from one turn to the next, so a turn that fails is not just repeated.
    [[nodiscard]] T clear_radius(const Vehicle<V>& vehicle) const {
        return vehicle.radius * static_cast<T>(2 + turns % 4);
    }

    // Another may be shut in by the agent itself. So every third turn keeps the place clear where the agent
    // was stuck, and at first it has to leave that too.
    [[nodiscard]] bool clears_center() const { return turns % 3 == 0; }
    [[nodiscard]] bool backs_off(const Vehicle<V>& vehicle) const {
        return clears_center() && turn_left * vehicle.max_speed > radii_per_turn * vehicle.radius / 2;
    }

    void begin_turn(const Vehicle<V>& vehicle) {
        const T radius_time = vehicle.radius / vehicle.max_speed;
        center = vehicle.position;
        turn_left = radii_per_turn * radius_time;
        time = retry_share * T(tuning::standstill_time) * radius_time;
        ++turns;
        has_had_turn = true;
    }

    void update(const Vehicle<V>& vehicle, const Order<V>& order, bool is_idle, T dt) {
        const Outcome<T>& outcome = order.outcome;
        const bool is_new_order = !is_finite(outcome.distance_left) && outcome.queued_for == 0;
        const bool has_way_to_go = order.has_goal && !order.is_paused && !order.has_wish &&
                                   !outcome.has_arrived && !order.is_in_range() && !is_new_order;
        // Being pushed about is no progress.
        const T radii_to_leave = outcome.distance_left < distance_left - 2 * vehicle.radius ? 3 : 12;
        turn_left = has_way_to_go ? greater(turn_left - dt, 0) : 0;
        if (!has_way_to_go || squared(vehicle.position - center) > square(radii_to_leave * vehicle.radius)) {
            center = vehicle.position;
            time = 0;
            has_had_turn = false;
        } else if (turn_left == 0 && (!is_idle || outcome.delay != Delay::unreachable)) {
            if (time == 0 || !is_finite(distance_left)) distance_left = outcome.distance_left;
            time += dt;
        }
    }

    [[nodiscard]] bool finish_loading() const {
        return is_finite(center) && is_finite(time + turn_left) && time >= 0;
    }
};

}  // namespace steer::detail::inline STEER_ISA
