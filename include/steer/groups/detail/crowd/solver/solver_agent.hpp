#pragma once

// An agent, its wish and its state, reduced to what one step of the solver reads.

#include <cmath>
#include <cstdint>

#include <steer/agent/motion.hpp>
#include <steer/agent/thrust_motion.hpp>
#include <steer/groups/crowd_agent.hpp>
#include <steer/groups/detail/crowd/tuning.hpp>

namespace steer::detail::inline STEER_ISA {

// These stand in for a zero that would be divided by.
inline constexpr float tiny = 1e-18F;
inline constexpr float tiny_square = 1e-36F;

// In 2D each of these five parts is four numbers, so that it loads into SIMD lanes by one transposition.
template <Vector V>
struct MotionPart {
    V position{0};
    V velocity{0};
};

template <Vector V>
struct BodyPart {
    V intent{0};
    Scalar<V> radius = 0;
    Scalar<V> braking_time = 0;  // velocity * braking_time is the offset at which the agent would stop
};

template <Vector V>
struct WishPart {
    static constexpr auto no_stop = Scalar<V>(1e30);

    V preferred{0};                     // the velocity that the agent would take if it were alone
    Scalar<V> distance_left = no_stop;  // to the wish's stop
    Scalar<V> is_braking = 0;           // 1 while it brakes for that stop, else 0
};

template <Vector V>
struct LimitsPart {
    Scalar<V> max_speed = 1;
    Scalar<V> acceleration = 1;
    Scalar<V> response_time = 0;
    Scalar<V> jitter = 0;  // from -1 to 1 and different for each agent, to break symmetry
};

template <Vector V>
struct StatePart {
    V yielding{0};
    Scalar<V> veer = 0;
    Scalar<V> blockage = 0;
};

// Guidance and SolverState explain the fields that are copied from it.
template <Vector V>
struct SolverAgent : MotionPart<V>, BodyPart<V>, WishPart<V>, LimitsPart<V>, StatePart<V> {
    using T = Scalar<V>;

    V destination{0};
    V way{0};  // only for one who stays or meets a pack: the unit direction to its wish's stop
    Precedence<V> precedence{};
    V detour{0};  // a unit direction to take at close quarters, asking nobody to make way; or zero
    T range = 0;
    T sight = 0;
    T corner_offset = 0;
    T time_gap = 0;
    std::uint32_t layers = 0;
    std::uint32_t mask = 0;
    std::uint32_t obstacle_mask = 0;
    std::int16_t priority = 0;
    std::uint16_t tag = 0;  // names the agent as the owner of a precedence
    std::int8_t corner_side = 0;
    std::int8_t portal_way = 0;
    std::uint8_t times_wedged = 0;  // see right_of_way.hpp
    bool has_slow_brakes = false;
    bool is_fixed = false;
    bool returns = false;

    // These are bits to keep it small, and so are gathered into lanes only through a function.
    Urgency urgency : 2 = Urgency::usual;
    bool steers : 1 = false;   // see the function of that name
    bool is_soft : 1 = false;  // so soft.hpp moves it, and the solver does not see it
    bool is_too_fast : 1 = false;
    bool is_obstruction : 1 = false;
    bool is_driven : 1 = false;
    bool stays : 1 = false;
    bool seeks_room : 1 = false;
    bool has_range : 1 = false;
    bool follows_body : 1 = false;
    bool passes_through : 1 = false;  // whether it walks on past its destination
    bool is_ship : 1 = false;         // for these two, the response time is the time that it takes to turn
    bool is_plane : 1 = false;

    // The time to move by its own radius at full speed, which is the tuning's unit of time.
    [[nodiscard]] T radius_time() const { return this->radius / this->max_speed; }
    [[nodiscard]] T flip_time() const { return is_ship ? this->response_time : 0; }
    [[nodiscard]] T radian_time() const { return is_plane ? this->response_time : 0; }
    [[nodiscard]] bool heeds(const SolverAgent& other) const { return (mask & other.layers) != 0; }
    [[nodiscard]] bool has_stop() const { return this->distance_left < this->no_stop; }

    // Whether the agent is on its destination, or as near as it will get.
    [[nodiscard]] bool is_settled() const {
        return stays || this->distance_left <= this->radius * T(tuning::arrival_tolerance);
    }

    // Whether the two destinations are too close for both agents to stand on theirs.
    [[nodiscard]] bool shares_destination(const SolverAgent& other) const {
        const T room_needed = (this->radius + other.radius) * T(0.98);  // destinations that just touch do fit
        const auto is_too_close = [&](V point) { return squared(point - destination) < square(room_needed); };
        if (other.is_obstruction && is_too_close(other.position)) return may_settle();
        return is_too_close(other.destination) && may_settle() && other.may_settle() &&
               !lets_through(other) && !other.lets_through(*this);
    }

    // An archer makes way for a swordsman with the same target.
    [[nodiscard]] bool lets_through(const SolverAgent& other) const {
        return range > other.range + 2 * this->radius && !stays;
    }

    [[nodiscard]] bool may_settle() const {
        return has_stop() && !passes_through && urgency != Urgency::waiting;
    }
};

template <class N>
concept RealOrLanes = Real<N> || requires {
    N::width;
};

// One step at this speed, and the braking after it, cover no more than the speed times this time.
template <RealOrLanes Number>
Number stopping_time(Number speed, Number acceleration, Number dt) {
    using Factor = std::conditional_t<Real<Number>, Number, float>;
    // Even braking covers half of speed * time. An eighth more leaves some force for steering.
    constexpr auto braking_factor = Factor(0.5 * 9 / 8);
    return greater(dt, dt * Factor(0.5) + speed / acceleration * braking_factor);
}

// The gap within which agents yield to each other. It widens for a blocked agent, because soft avoidance may
// hold that agent just outside it. It also covers a step.
template <RealOrLanes Number>
Number yield_gap(Number radius, Number blockage, Number max_speed, Number dt) {
    using Factor = std::conditional_t<Real<Number>, Number, float>;
    return radius * (blockage + Factor(1)) * Factor(tuning::yield_gap) + max_speed * dt;
}

// Whether the crowd chooses the agent's velocity. Any other agent is only something to dodge.
template <Vector V>
bool steers(const CrowdAgent<V>& agent) {
    return !agent.scripted && agent.vehicle.max_force > 0 &&
           (agent.vehicle.max_speed > 0 || agent.vehicle.velocity != V(0));
}

// One that is over its top speed, as after a hit, gets down to that within its force.
template <Vector V>
Scalar<V> top_speed_of(const Vehicle<V>& vehicle) {
    constexpr auto rounding = Scalar<V>(1.001);
    return squared(vehicle.velocity) > square(vehicle.max_speed * rounding) ? magnitude(vehicle.velocity)
                                                                            : vehicle.max_speed;
}

// Whether the agent needs over half a radius to brake.
template <Vector V>
bool has_slow_brakes(const Vehicle<V>& vehicle) {
    return square(vehicle.max_speed) * vehicle.mass > vehicle.radius * vehicle.max_force ||
           is_ship_or_plane(vehicle);
}

// Fibonacci hashing: consecutive indices give numbers that are spread well over -1 to 1.
template <Real T>
T jitter_of(std::uint32_t index) {
    constexpr std::uint32_t golden_ratio = 0x9e3779b9U;  // its fraction, in 32 bits
    return static_cast<T>(static_cast<std::int32_t>(index * golden_ratio) >> 8) * T(0x1p-23);
}

// Turns the wish into a preferred velocity. Like `force`, it slows down in time for the wish's stop.
template <Vector V>
void read_wish(SolverAgent<V>& agent, const Steering<V>& wish, Scalar<V> dt) {
    using T = Scalar<V>;
    const T strength = clamped(wish.strength, 0, 1);
    const bool stops = has_stop(wish);

    V velocity = wish.velocity;
    agent.distance_left = stops ? magnitude(*wish.stop) : agent.no_stop;
    agent.is_braking = 0;
    const T braking = strength * braking_share<T> * agent.acceleration;
    const bool may_have_to_brake =
        agent.distance_left * 2 * braking < agent.max_speed * (agent.max_speed + 2 * braking * dt);
    if (stops && (may_have_to_brake || agent.returns)) {
        T top_speed = stopping_speed(agent.distance_left, braking, dt);
        agent.is_braking = greater(squared(velocity), squared(agent.velocity)) >= square(top_speed) ? 1 : 0;
        // An agent that was nudged off its destination returns slowly. If all dashed back, a pack would
        // rattle.
        if (agent.returns && agent.radius > 0) {
            const T radii_left = agent.distance_left / agent.radius + T(0.03);  // never 0, so it gets there
            top_speed = lesser(top_speed, radii_left * agent.max_speed);
        }
        const V toward = unit(*wish.stop);
        velocity -= toward * greater(detail::dot(velocity, toward) - top_speed, 0);
    }
    // At the origin, rounding alone would never end the approach.
    const bool is_there = agent.distance_left < agent.radius * epsilon<T> &&
                          squared(velocity) < square(agent.max_speed * T(tuning::rest_speed));
    agent.preferred = agent.stays || is_there ? V(0) : velocity * strength + agent.velocity * (1 - strength);
}

// The new velocity of an agent that does not steer is worked out first, so that the others dodge that one.
template <Vector V>
STEER_RARE void read_scripted(SolverAgent<V>& agent, const Vehicle<V>& vehicle, const Steering<V>& wish,
                              Scalar<V> dt) {
    agent.velocity = next_velocity(vehicle, wish, dt);
    agent.intent = agent.velocity;
    agent.destination = vehicle.position;
    if (agent.velocity == V(0)) agent.distance_left = 0;
    agent.precedence = {Precedence<V>::top_rank};
}

// It brakes in a straight line, as hard as it can.
template <Vector V>
STEER_RARE void read_excess_speed(SolverAgent<V>& agent, const Vehicle<V>& vehicle, Scalar<V> dt) {
    const bool is_last_step = agent.max_speed - vehicle.max_speed < agent.acceleration * dt;
    agent.preferred = limited(is_last_step ? agent.preferred : agent.velocity, vehicle.max_speed);
    agent.is_too_fast = agent.has_slow_brakes = true;
}

// A ship or a plane looks ahead for as long as it takes to turn. A ship's way to a stop begins with a coast.
template <Vector V>
STEER_RARE void read_turn_lag(SolverAgent<V>& agent, const Vehicle<V>& vehicle, const Steering<V>& wish,
                              Scalar<V> dt) {
    agent.response_time = turn_lag(vehicle) + 2 * dt;
    agent.is_ship = vehicle.has_main_engine;
    agent.is_plane = !agent.is_ship;
    if (agent.is_plane) {
        // It flies on past its stop, so it must dodge all that lies beyond, and never settles among others.
        agent.preferred =
            unit(wish.velocity, vehicle.facing) * greater(magnitude(agent.preferred), vehicle.min_speed);
        // Blockage makes it bolder, and circling its stop is none.
        if (agent.stays || agent.distance_left < 2 * circling_distance(vehicle)) agent.blockage = 0;
        agent.distance_left = agent.no_stop;
        agent.stays = agent.returns = agent.seeks_room = false;
        return;
    }
    agent.braking_time += braking_lag(vehicle);
    if (agent.has_stop())
        agent.preferred = limited(agent.preferred, speed_before_flip(vehicle, agent.distance_left, dt));
}

// It starts over at a multiple of three that fits in a byte.
template <Vector V>
STEER_RARE std::uint8_t count_wedge_times(const SolverAgent<V>& agent, Scalar<V> wedged_for) {
    using T = Scalar<V>;
    const T times = wedged_for / greater(T(tuning::wedge_time) * agent.radius_time(), T(tiny));
    return times >= 0 && times < T(1e9) ? static_cast<std::uint8_t>(static_cast<unsigned>(times) % 255) : 0;
}

template <Vector V>
void read_state(SolverAgent<V>& agent, const Guidance<V>& guidance, const SolverState<V>& state) {
    agent.intent = state.intent;
    agent.yielding = guidance.is_fixed ? V(0) : state.yielding;
    agent.precedence = state.precedence;
    agent.sight = state.sight;
    agent.veer = state.veer;
    agent.blockage = state.blockage;
    agent.corner_offset = state.corner_offset;
    agent.times_wedged = state.wedged_for == 0 ? 0 : count_wedge_times(agent, state.wedged_for);
    agent.is_driven = state.is_driven;
    agent.destination = guidance.destination;
    agent.range = guidance.range;
    agent.corner_side = guidance.corner_side;
    agent.portal_way = guidance.portal_way;
    agent.urgency = guidance.urgency;
    agent.is_fixed = guidance.is_fixed;
    agent.is_obstruction = guidance.is_obstruction;
    agent.stays = guidance.stays;
    agent.returns = guidance.returns;
    agent.seeks_room = guidance.seeks_room;
    agent.has_range = guidance.has_range;
    agent.follows_body = guidance.follows_body;
}

// Fills in `agent`, in place because it is large. `index` is the agent's index in the caller's spans.
template <Vector V>
void read_agent(SolverAgent<V>& agent, const CrowdAgent<V>& source, const Steering<V>& wish,
                const Guidance<V>& guidance, const SolverState<V>& state, std::uint32_t index, Scalar<V> dt) {
    const Vehicle<V>& vehicle = source.vehicle;
    // Clearing it all would take longer than setting each field.
    const bool is_steering = steers(source) && !guidance.has_rig;
    if (!is_steering) agent = SolverAgent<V>();
    agent.position = vehicle.position;
    agent.radius = vehicle.radius;
    agent.layers = guidance.has_rig ? 0 : source.layers;
    agent.tag = static_cast<std::uint16_t>(index);
    if (!is_steering) return read_scripted(agent, vehicle, wish, dt);

    agent.velocity = vehicle.velocity;
    const bool may_be_pushed = is_soft(source) && !vehicle.is_thrown && vehicle.max_speed > 0;
    agent.max_speed = may_be_pushed ? vehicle.max_speed : top_speed_of(vehicle);
    // This cap is enough to reverse twice in a step, and keeps an unlimited force out of the arithmetic.
    agent.acceleration = lesser(vehicle.max_force / vehicle.mass, agent.max_speed * (4 / dt));
    agent.response_time = vehicle.response_time;
    agent.jitter = jitter_of<Scalar<V>>(index);
    agent.braking_time = stopping_time(std::sqrt(squared(vehicle.velocity)), agent.acceleration, dt) - dt;
    agent.has_slow_brakes = has_slow_brakes(vehicle);
    agent.time_gap = source.time_gap;
    agent.obstacle_mask = source.obstacle_mask;
    // Once one that is fixed has stopped, the others do all the dodging, unless a wall moves it.
    const bool stands = guidance.is_fixed && vehicle.velocity == V(0) &&
                        !state.precedence.is_pushed_by_wall() && !guidance.has_way_out;
    agent.mask = stands ? 0 : source.mask;
    agent.priority = source.priority;
    agent.steers = true;
    agent.is_soft = is_soft(source) && !guidance.is_fixed;
    agent.passes_through = agent.is_too_fast = agent.is_ship = agent.is_plane = false;
    agent.detour = V(0);
    read_state(agent, guidance, state);
    read_wish(agent, wish, dt);
    if (is_ship_or_plane(vehicle)) read_turn_lag(agent, vehicle, wish, dt);
    if (agent.max_speed != vehicle.max_speed) read_excess_speed(agent, vehicle, dt);
    if (guidance.stays || guidance.seeks_room || state.meets_pack) agent.way = unit(wish.stop.value_or(V(0)));
}

}  // namespace steer::detail::inline STEER_ISA
