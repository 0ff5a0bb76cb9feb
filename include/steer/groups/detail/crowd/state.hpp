#pragma once

// What the solver remembers of each agent from one step to the next.

#include <cstdint>

#include <steer/core/vector.hpp>
#include <steer/groups/detail/crowd/tuning.hpp>

namespace steer::detail::inline STEER_ISA {

// An agent's place in the order of right of way. The higher rank goes first, then a much larger body, and
// then the smaller distance. An agent that yields inherits the other's precedence; see right_of_way.hpp.
template <Vector2 V>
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

    [[nodiscard]] bool precedes(const Precedence& other) const {
        if (rank != other.rank) return rank > other.rank;
        // An inherited distance is a little out of date, and must not overrule its own source.
        if (owner == other.owner) return hops < other.hops;
        if (greater(radius, other.radius) > lesser(radius, other.radius) * T(tuning::larger))
            return radius > other.radius;
        return distance < other.distance;
    }
};

// What a `Crowd` knows of an agent's order, beyond its wish.
struct Guidance {
    std::int8_t corner_side = 0;     // see Corner::side
    std::int8_t portal_way = 0;      // see Corner::way_through
    bool knows_destination = false;  // whether the state's destination is given, and not read from the wish
    bool has_range = false;          // whether it only has to get near the destination
    bool is_holding = false;         // whether it holds its position
};

// What an agent has learned at its destination; see gathering.hpp.
template <Real T>
struct Arrival {
    T queued_for = 0;                // the time that it has looked for room there
    T shifted_for = 0;               // the time that it has walked on to make room for others
    std::int8_t side = -1;           // 1 if it looks for room to its left, and -1 if to its right
    bool is_shifting = false;        // whether it did that in the last step
    bool has_met_wall = false;       // whether a wall has cut its look for room short
    bool has_been_there = false;     // whether it has stood on the destination
    bool has_stopped_short = false;  // whether it has been crowded out before
    bool is_crowded_out = false;     // it has stopped short, because others fill the destination

    [[nodiscard]] bool is_gathering() const { return queued_for > 0 || is_shifting; }
};

template <Vector2 V>
struct AgentState {
    using T = Scalar<V>;

    V destination{0};            // the point in the world where the agent's last wish was to stop
    V intent{0};                 // the velocity that the agent would take if the others let it
    V yielding{0};               // the change of velocity with which it yields to others
    Precedence<V> precedence{};  // its own, or inherited from an agent that it yields to
    T sight = 0;                 // the gap within which it heeds others; it shrinks as they crowd in
    T veer = 0;                  // the tangent of the angle by which it keeps to the right
    T blockage = 0;              // the share of its preferred progress that it has lately lost, from 0 to 1
    T berth = 0;                 // how wide it swings around its next corner; see berths.hpp
    T wedged_for = 0;            // the time that it has had the right of way and still could not move
    Arrival<T> arrival{};
    Guidance guidance{};

    [[nodiscard]] bool is_blocked() const { return blockage > T(tuning::blocked); }
};

}  // namespace steer::detail::inline STEER_ISA
