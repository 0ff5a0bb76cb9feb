#pragma once

// Settling: many agents with one destination cannot all stand on it, so they come to rest around it. This is
// what each remembers of that, and the part that concerns it alone. settle.hpp has the rest.

#include <cstdint>
#include <utility>

#include <steer/agent/steering.hpp>
#include <steer/agent/vehicle.hpp>
#include <steer/groups/detail/crowd/solver/state.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
struct Settling {
    using T = Scalar<V>;

    V destination{0};             // the point in the world that all else here is about
    T seeking_for = 0;            // the time that it has looked for room there
    T shifted_for = 0;            // the time that it has walked on to make room for others
    std::int8_t side = -1;        // 1 if it looks for room to its left, and -1 if to its right
    std::uint8_t supports = 0;    // the most that have held it where it has stopped short; see support.hpp
    bool is_wedged = false;       // those would not hold it, but with the walls and its own caution they did
    bool is_shifting = false;     // whether it walked on in the last step
    bool has_met_wall = false;    // whether a wall has cut its look for room short
    bool has_been_there = false;  // whether it has stood on the destination
    bool has_stopped_short = false;  // whether it has been crowded out before
    bool is_crowded_out = false;     // it has stopped short, because others fill the destination
    bool is_jammed = false;          // it has long been a step or two from the destination
    bool has_range = false;          // whether it only has to get near the destination
    bool is_occupied = false;        // whether a rig is parked on that

    [[nodiscard]] bool is_gathering() const { return seeking_for > 0 || is_shifting; }

    void restart() { *this = {destination}; }

    // Takes the destination of an order. Attackers go on around a target that has only shifted.
    void aim_at(V point, bool is_target, T radius) {
        if (point != destination) {
            const bool goes_on = is_target && squared(point - destination) < square(radius);
            *this = goes_on ? Settling{.destination = point, .seeking_for = seeking_for, .side = side}
                            : Settling{point};
        }
        has_range = is_target;
        is_occupied = false;
    }

    // Takes the point where a wish stops, which rounding moves a little in each step.
    void aim_at_stop(const Vehicle<V>& vehicle, const Steering<V>& wish) {
        const V point = vehicle.position + wish.stop.value_or(V(0));
        const T tolerance = same_point(vehicle.radius) + 2 * resolution(point);
        if (!has_stop(wish) || largest_component(point - destination) > tolerance) *this = {point};
        has_range = is_occupied = false;
    }

    // Call it in each step, after one of the two above. An agent that has stopped short stays there until it
    // has had to yield at a quarter of its top speed.
    void update(const Vehicle<V>& vehicle, const Steering<V>& wish, const SolverState<V>& state,
                Guidance<V>& guidance) {
        const bool meets_wall =
            state.is_detour_blocked && is_gathering() && !std::exchange(has_met_wall, true);
        if (meets_wall && has_range)
            side = static_cast<std::int8_t>(-side);  // there may be room the other way
        if (is_crowded_out) {
            seeking_for = 0;
            has_stopped_short = true;
            is_crowded_out = squared(state.yielding) < square(vehicle.max_speed / 4);
        } else if (has_stop(wish) && squared(*wish.stop) <= square(same_point(vehicle.radius))) {
            seeking_for = 0;
            has_been_there = true;
        }
        guidance.destination = destination;
        guidance.stays = is_crowded_out;
        guidance.returns = has_been_there;
        guidance.seeks_room = is_gathering() || is_jammed;
        guidance.has_range = has_range;
    }
};

}  // namespace steer::detail::inline STEER_ISA
