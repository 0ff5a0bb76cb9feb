#pragma once

// An agent and its wish, boiled down to what one step of the solver needs.

#include <cstdint>

#include <steer/agent/motion.hpp>
#include <steer/groups/crowd_agent.hpp>
#include <steer/groups/detail/crowd/tuning.hpp>

namespace steer::detail {

// Each part is four numbers, which load into lanes together.
template <Vector2 V>
struct MemberMotion {
    V position{0};
    V velocity{0};
};

template <Vector2 V>
struct MemberBearing {
    V intent{0};
    Scalar<V> radius = 0;
    Scalar<V> skid_time = 0;  // times the velocity: how far it would go if it braked from now on
};

template <Vector2 V>
struct MemberAim {
    static constexpr auto far_off = Scalar<V>(1e30);

    V wanted{0};
    Scalar<V> to_go = far_off;  // to its stop, if it has one
    Scalar<V> braking = 0;      // 1 if it is, for its stop, so that any lag would be overshoot
};

template <Vector2 V>
struct MemberLimits {
    Scalar<V> max_speed = 1;
    Scalar<V> acceleration = 1;
    Scalar<V> response_time = 0;
    Scalar<V> temper = 0;  // from -1 to 1, and unlike its neighbors' in the order: it breaks symmetry
};

template <Vector2 V>
struct MemberMood {
    V yielding{0};
    Scalar<V> veer = 0;
    Scalar<V> frustration = 0;
};

template <Vector2 V>
struct Member : MemberMotion<V>, MemberBearing<V>, MemberAim<V>, MemberLimits<V>, MemberMood<V> {
    using T = Scalar<V>;

    V destination{0};
    Claim<T> claim{};
    T sight = 0;
    T queued_for = 0;
    std::uint32_t layers = 0;
    std::uint32_t mask = 0;
    std::int16_t priority = 0;
    std::uint16_t tag = 0;  // names it as the owner of a claim
    bool scripted = true;
    bool has_been_there = false;
    bool crowded_out = false;

    // The time to move by its own radius: the unit of the tuning.
    [[nodiscard]] T pace() const { return this->radius / this->max_speed; }
    [[nodiscard]] bool heeds(const Member& other) const { return (mask & other.layers) != 0; }
    [[nodiscard]] bool is_settled() const { return crowded_out || this->to_go <= this->radius / 8; }
    [[nodiscard]] bool has_stop() const { return this->to_go < this->far_off; }
};

// A step at this speed and the braking after it cover no more than the speed times this. For lanes too.
template <class Number>
Number stopping_time(Number speed, Number acceleration, Number dt) {
    using Factor = std::conditional_t<Real<Number>, Number, float>;
    return greater(dt, dt * Factor(0.5) + speed / acceleration * Factor(0.5625));
}

template <Vector2 V>
void aim(Member<V>& member, const Steering<V>& wish, Scalar<V> dt) {
    using T = Scalar<V>;
    const T strength = clamped(wish.strength, 0, 1);
    const bool stops = wish.stop && strength > 0;
    const V destination = member.position + wish.stop.value_or(V(0));
    if (!stops || largest_component(destination - member.destination) >
                      member.radius / 64 + 2 * resolution(destination)) {
        member.has_been_there = member.crowded_out = false;
        member.queued_for = 0;
        member.destination = destination;
    }

    V wanted = wish.velocity;
    if (stops) member.to_go = magnitude(*wish.stop);
    const T braking = strength * braking_share<T> * member.acceleration;
    const bool is_near =
        member.to_go * 2 * braking < member.max_speed * (member.max_speed + 2 * braking * dt);
    if (stops && (is_near || member.has_been_there)) {
        T safe = stopping_speed(member.to_go, braking, dt);
        member.braking = greater(squared(wanted), squared(member.velocity)) >= square(safe) ? 1 : 0;
        // One that was nudged off its place strolls back. Dashing, a packed block would rattle.
        if (member.has_been_there && member.radius > 0)
            safe = lesser(
                safe, (member.to_go / member.radius + T(0.03)) * member.max_speed * T(tuning::return_rate));
        const V toward = unit(*wish.stop);
        wanted -= toward * greater(detail::dot(wanted, toward) - safe, 0);
    }
    if (!member.crowded_out) member.wanted = wanted * strength + member.velocity * (1 - strength);
}

template <Vector2 V>
bool steers(const CrowdAgent<V>& agent) {
    return !agent.scripted && agent.vehicle.max_force > 0 && agent.vehicle.max_speed > 0;
}

// Fills in a blank member.
template <Vector2 V>
void enter(Member<V>& member, const CrowdAgent<V>& agent, const Steering<V>& wish,
           const CrowdMemory<V>& memory, std::uint32_t index, Scalar<V> dt) {
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = agent.vehicle;
    member.position = vehicle.position;
    member.radius = vehicle.radius;
    member.layers = agent.layers;
    member.tag = static_cast<std::uint16_t>(index);
    if (!steers(agent)) {
        member.velocity = limited(accelerated(vehicle, force(vehicle, wish, dt), dt), vehicle.max_speed);
        member.intent = member.velocity;
        member.destination = vehicle.position;
        if (member.velocity == V(0)) member.to_go = 0;
        member.claim = {1 << 20};

        return;
    }
    member.velocity = vehicle.velocity;
    member.max_speed = vehicle.max_speed;
    member.acceleration = lesser(vehicle.max_force / vehicle.mass, vehicle.max_speed * (4 / dt));
    member.response_time = vehicle.response_time;
    member.temper = static_cast<T>(static_cast<std::int32_t>(index * 0x9e3779b9U) >> 8) * T(0x1p-23);
    member.skid_time = stopping_time(std::sqrt(squared(vehicle.velocity)), member.acceleration, dt) - dt;
    member.mask = agent.mask;
    member.priority = agent.priority;
    member.scripted = false;

    member.destination = memory.destination;
    member.intent = memory.intent;
    member.yielding = memory.yielding;
    member.claim = memory.claim;
    member.sight = memory.sight;
    member.queued_for = memory.queued_for;
    member.veer = memory.veer;
    member.frustration = memory.frustration;
    member.has_been_there = memory.has_been_there;
    member.crowded_out = memory.crowded_out;
    aim(member, wish, dt);
}

}  // namespace steer::detail
