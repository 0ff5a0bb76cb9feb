#pragma once

#include <cstdint>

#include <steer/agent/steering.hpp>
#include <steer/agent/vehicle.hpp>

namespace steer {

// A body in a crowd, and its standing among the others.
template <Vector2 V>
struct CrowdAgent {
    Vehicle<V> vehicle{};
    std::int16_t priority = 0;               // a lower one makes way for a higher one
    std::uint32_t layers = 1;                // a bit for each layer that it is on
    std::uint32_t mask = ~std::uint32_t{0};  // the layers that it keeps clear of
    bool scripted = false;                   // it does just as it wishes, and the others keep clear
};

namespace detail {

// A claim to the right of way. The higher rank has it, and within a rank the smaller distance.
template <Real T>
struct Claim {
    std::int32_t rank = -(1 << 20);
    T distance = 0;
    std::uint16_t owner = 0;  // the low bits of an index, which are enough to tell neighbors apart
    std::uint16_t hops = 0;   // how often it has been passed on

    [[nodiscard]] bool precedes(const Claim& other) const {
        if (rank != other.rank) return rank > other.rank;
        // A copy is a little out of date, and must not overrule what it was copied from.
        return owner == other.owner ? hops < other.hops : distance < other.distance;
    }
};

template <Vector2 V>
struct Recollection {
    using T = Scalar<V>;

    V destination{0};   // where its last wish was to stop
    V intent{0};        // how it would move if the others let it
    V yielding{0};      // the part of that which makes way
    Claim<T> claim{};   // its own, or that of whoever it makes way for
    T sight = 0;        // the gap within which it heeds others; it shrinks as they crowd in
    T veer = 0;         // the tangent of the angle by which it keeps to the right
    T frustration = 0;  // from 0 to 1: the share of its wished progress that it has lately lost
    T queued_for = 0;   // the time that it has looked for a place among others with the same destination
    bool has_been_there = false;
    bool crowded_out = false;  // it has stopped short, as others with the same destination fill the place
};

}  // namespace detail

// What the solver remembers of one agent between steps. Start it as `{}` and keep it with the agent.
template <Vector2 V>
struct CrowdMemory : detail::Recollection<V> {};

namespace detail {

// A sum is finite only if its terms are, and is quicker to test.
template <Vector V>
bool is_valid(const Vehicle<V>& vehicle) {
    const V vectors = vehicle.position + vehicle.velocity + vehicle.facing;
    return is_finite(vectors.x + vectors.y + vehicle.radius + vehicle.max_speed + vehicle.response_time +
                     vehicle.mass) &&
           vehicle.radius >= 0 && vehicle.max_speed >= 0 && vehicle.mass > 0 && vehicle.max_force >= 0;
}

template <Vector V>
bool is_valid(const Steering<V>& wish) {
    const V vectors = wish.velocity + wish.facing + wish.stop.value_or(V(0));
    return is_finite(vectors.x + vectors.y + wish.strength + wish.facing_strength);
}

}  // namespace detail
}  // namespace steer
