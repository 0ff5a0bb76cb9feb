#pragma once

// What the solver remembers of each agent from one step to the next.

#include <cstdint>

#include <steer/core/vector.hpp>

namespace steer::detail {

// An agent's place in the order of right of way. The higher rank goes first, and within a rank the smaller
// distance. An agent that yields inherits the other's precedence; see right_of_way.hpp.
template <Real T>
struct Precedence {
    static constexpr std::int32_t top_rank = 1 << 20;  // beyond what any CrowdAgent::priority gives

    std::int32_t rank = -top_rank;
    T distance = 0;
    std::uint16_t owner = 0;  // the low bits of the first holder's index, enough to tell neighbors apart
    std::uint16_t hops = 0;   // how often it has been passed on

    [[nodiscard]] bool precedes(const Precedence& other) const {
        if (rank != other.rank) return rank > other.rank;
        // An inherited distance is a little out of date, and must not overrule its own source.
        return owner == other.owner ? hops < other.hops : distance < other.distance;
    }
};

template <Vector2 V>
struct AgentState {
    using T = Scalar<V>;

    V destination{0};             // the point in the world where the agent's last wish was to stop
    V intent{0};                  // the velocity that the agent would take if the others let it
    V yielding{0};                // the change of velocity with which it yields to others
    Precedence<T> precedence{};   // its own, or inherited from an agent that it yields to
    T sight = 0;                  // the gap within which it heeds others; it shrinks as they crowd in
    T veer = 0;                   // the tangent of the angle by which it keeps to the right
    T blockage = 0;               // the share of its preferred progress that it has lately lost, from 0 to 1
    T queued_for = 0;             // the time that it has looked for room at a shared destination
    bool has_been_there = false;  // whether it has stood on the destination
    bool crowded_out = false;     // it has stopped short, because others fill the shared destination
};

// What the agent learned at its destination no longer holds, as after a teleport.
template <class State>
requires requires(State state) { state.crowded_out; }
void forget_arrival(State& state) {
    state.has_been_there = state.crowded_out = false;
    state.queued_for = 0;
}

}  // namespace steer::detail
