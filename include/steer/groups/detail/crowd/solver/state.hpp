#pragma once

// What the solver is told of each agent beyond its wish, and what it remembers from one step to the next.

#include <array>
#include <cstdint>

#include <steer/agent/steering.hpp>
#include <steer/groups/detail/crowd/tuning.hpp>

namespace steer::detail::inline STEER_ISA {

// An agent's place in the order of right of way. The higher rank goes first, then a much larger body, and
// then the smaller distance. An agent that yields inherits the other's precedence; see right_of_way.hpp.
template <Vector V>
struct Precedence {
    using T = Scalar<V>;
    static constexpr std::int32_t top_rank = 1 << 20;  // beyond what any CrowdAgent::priority gives

    std::int32_t rank = -top_rank;
    T distance = 0;
    std::uint16_t owner = 0;  // the low bits of the first holder's index, enough to tell neighbors apart
    std::uint16_t hops = 0;   // how often it has been passed on
    T radius = 0;             // the first holder's, or 0 if that is at rest

    // Whether it stems from a scripted body, or from one that a wall is pushing.
    [[nodiscard]] bool cannot_wait() const { return rank >= top_rank - 1; }

    [[nodiscard]] bool is_pushed_by_wall() const { return rank == top_rank - 1; }

    [[nodiscard]] bool precedes(const Precedence& other) const {
        if (rank != other.rank) return rank > other.rank;
        if (greater(radius, other.radius) > lesser(radius, other.radius) * T(tuning::larger) &&
            owner != other.owner)
            return radius > other.radius;
        // An inherited distance is a little out of date, and must not overrule its own source. A branch for
        // that would often be mispredicted.
        return std::array{distance < other.distance, hops < other.hops}[owner == other.owner];
    }
};

// Points that are no farther apart than this count as the same, for an agent of this radius.
template <Real T>
T same_point(T radius) {
    return radius / 64;
}

template <Vector V>
bool has_stop(const Steering<V>& wish) {
    return wish.stop && wish.strength > 0;
}

// How an agent's right of way differs from that of any traveler.
enum class Urgency : std::uint8_t {
    usual,
    waiting,   // for its turn at something, so travelers go first
    starving,  // it has queued for long, so it goes before other travelers
    clearing,  // others wait for it to get out of the way, so it goes before all who can wait
};

// What earlier passes add to an agent's wish, for one step.
template <Vector V>
struct Guidance {
    V destination{0};             // the point in the world where it is to end up
    Scalar<V> range = 0;          // from there, within which it stops
    std::int8_t corner_side = 0;  // see Corner::side
    std::int8_t portal_way = 0;   // see Corner::way_through
    Urgency urgency = Urgency::usual;
    bool is_fixed = false;        // it makes way for nobody
    bool has_way_out = false;     // it is fixed, and yet must leave a building or closed ground
    bool is_obstruction = false;  // those whose destination it covers settle beside it
    bool stays = false;           // it is content where it is
    bool returns = false;         // it has been pushed off its destination, if it is not on it
    bool seeks_room = false;      // it is looking for a place in a pack
    bool has_range = false;       // it only has to get near its destination
    bool follows_body = false;    // its destination moves with any body that is on it
    bool has_rig = false;         // so the others see it as walls, and not as an agent
};

template <Vector V>
struct SolverState {
    using T = Scalar<V>;

    V intent{0};                 // the velocity that the agent would take if the others let it
    V yielding{0};               // the change of velocity with which it yields to others
    Precedence<V> precedence{};  // its own, or inherited from an agent that it yields to
    T sight = 0;                 // the gap within which it heeds others; it shrinks as they crowd in
    T wall_sight = 0;            // the same for walls
    T veer = 0;                  // the tangent of the angle by which it keeps to the right
    T blockage = 0;              // the share of its preferred progress that it has lately lost, from 0 to 1
    T corner_offset = 0;         // how wide it swings around its next corner; see corner_offset.hpp
    T wedged_for = 0;            // the time that it has had the right of way and still could not move
    bool is_driven = false;      // by a wall that slides, whose velocity is then its intent
    // Whether it was close to one with its destination who had settled, or was looking for room.
    bool meets_pack = false;
    bool is_detour_blocked = false;  // by a wall; see SolverAgent::detour

    [[nodiscard]] bool is_blocked() const { return blockage > T(tuning::blocked); }
};

}  // namespace steer::detail::inline STEER_ISA
