#pragma once

// The pass that moves the agents by the solver's velocities, and turns them.

#include <array>
#include <cstddef>
#include <span>

#include <steer/agent/turning.hpp>
#include <steer/core/detail/dispatch.hpp>
#include <steer/core/detail/prefetch.hpp>
#include <steer/core/detail/vector_lanes.hpp>
#include <steer/groups/detail/crowd/level/crowd_level.hpp>
#include <steer/groups/detail/crowd/solver/turners.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
bool turns_freely(const Agents<V>& agents, std::size_t i) {
    const Vehicle<V>& vehicle = agents.bodies[i].vehicle;
    return (agents.wishes.empty() || agents.wishes[i].facing_strength == 0) &&
           !is_finite(lesser(vehicle.max_turn_rate, vehicle.max_turn_acceleration));
}

// A wish that was not kept has no facing, so all that counts is whether it has reached its stop.
template <Vector V>
STEER_RARE void turn_in_full(Agents<V>& agents, std::size_t i, Scalar<V> dt) {
    Steering<V> wish;
    if (agents.orders[i].outcome.is_at_stop) wish.stop = V(0);
    turn(agents.bodies[i].vehicle, agents.wishes.empty() ? wish : agents.wishes[i], dt);
}

STEER_BEGIN_LANE_CODE

// `turn` at a small part of its cost, for as many agents as there are lanes, or fewer. With no turn limit and
// no wish about the facing, the facing eases toward the direction of travel along a straight line, which
// needs no trigonometry.
template <Lanes L, Vector V>
void turn_quickly(Agents<V>& agents, std::size_t first, std::size_t count, Scalar<V> dt) {
    using Vectors = VectorLanes<V, L>;
    const auto vehicle_in = [&](std::size_t lane) -> Vehicle<V>& {
        return agents.bodies[first + lesser(lane, count - 1)].vehicle;
    };
    const auto vectors = [&](V Vehicle<V>::*field) {
        return vector_lanes_of<L, V>([&](std::size_t lane) -> const V& { return vehicle_in(lane).*field; });
    };
    const Vectors velocity = vectors(&Vehicle<V>::velocity);
    const Vectors facing = vectors(&Vehicle<V>::facing);
    const L max_speed = lanes_of<L>([&](std::size_t lane) { return vehicle_in(lane).max_speed; });
    const L response_time = lanes_of<L>([&](std::size_t lane) { return vehicle_in(lane).response_time; });

    const L speed = magnitude(velocity);
    const Vectors travel = velocity * (1.0F / speed);
    const Vectors turning = (travel - facing) * (1.0F / at_least(response_time, dt));
    const Vectors eased = facing + turning * L::all(dt);
    const L length = magnitude(eased);
    // The line must not pass near zero. See `travel_direction` for the least speed.
    unsigned is_eased = L::bits(L::both(L::both(max_speed * 0.01F < speed, L::all(0) < dot(travel, facing)),
                                        L::both(L::all(Scalar<V>(0.5)) < length, length < L::all(2))));
    const VectorPerLane<V, L> turnings(turning);
    const Vectors ahead = eased * (1.0F / length);
    const VectorPerLane<V, L> facings(ahead);
    // In space, up stays as near to what it was as it can.
    Vectors up;
    if constexpr (Vector3<V>) {
        up = vectors(&Vehicle<V>::up);
        up = up - ahead * dot(up, ahead);
        is_eased &= L::bits(L::all(Scalar<V>(0.25)) < magnitude(up));
        up = up * (1.0F / magnitude(up));
    }
    const VectorPerLane<V, L> ups(up);
    for (std::size_t lane = 0; lane < count; ++lane) {
        Vehicle<V>& vehicle = vehicle_in(lane);
        const bool is_free = turns_freely(agents, first + lane);
        const bool is_at_stop = agents.orders[first + lane].outcome.is_at_stop;
        if (is_free && (is_eased >> lane & 1) != 0 && !is_at_stop) {
            vehicle.turning = turnings.get(lane);
            vehicle.facing = facings.get(lane);
            vehicle.up = Vector2<V> ? perpendicular(facings.get(lane)) : ups.get(lane);
        } else if (is_free && (vehicle.velocity == V(0) || is_at_stop)) {
            vehicle.turning = V(0);
        } else {
            turn_in_full(agents, first + lane, dt);
        }
    }
}

// The same where some have their facings already.
template <Lanes L, Vector V>
void turn_quickly(Agents<V>& agents, std::size_t first, std::size_t count, std::span<const V> facings,
                  Scalar<V> dt) {
    std::array<V, L::width> before{};
    std::array<V, L::width> ups{};
    for (std::size_t lane = 0; lane < count && !facings.empty(); ++lane) {
        before[lane] = agents.bodies[first + lane].vehicle.facing;
        ups[lane] = agents.bodies[first + lane].vehicle.up;
    }
    turn_quickly<L, V>(agents, first, count, dt);
    for (std::size_t i = first; i < first + count && !facings.empty(); ++i) {
        if (facings[i] == V(0)) continue;
        agents.bodies[i].vehicle.up = ups[i - first];
        set_facing(agents.bodies[i].vehicle, before[i - first], facings[i], dt);
    }
}

STEER_END_LANE_CODE

// Returns how far any of them has moved along either axis. The facings are zero for those that turn freely,
// or empty if all do.
template <Vector V>
Scalar<V> move_agents(Agents<V>& agents, const CrowdLevel<V>& level, std::span<const V> velocities,
                      std::span<const V> facings, Scalar<V> dt, std::size_t begin, std::size_t end) {
    Scalar<V> farthest = 0;
    const auto move = [&](std::size_t i) {
        prefetch_ahead(i, agents.bodies, agents.orders, agents.memories);
        CrowdAgent<V>& agent = agents.bodies[i];
        const V before = agent.vehicle.position;
        const bool overflows = !is_finite(agent.vehicle.position + velocities[i] * dt);
        agent.vehicle.velocity = overflows ? V(0) : velocities[i];
        agent.vehicle.position += agent.vehicle.velocity * dt;
        end_throw(agent.vehicle);
        if constexpr (Vector2<V>) {
            if (agents.uses_path(i) && agents.paths[i].footing.spot.face != mesh::none && !agent.scripted)
                agents.paths[i].footing.keep_on(level.ground_for(agent.obstacle_mask),
                                                agents.paths[i].costs(), agent);
        }
        farthest = greater(farthest, largest_component(agent.vehicle.position - before));
    };
    dispatch<Scalar<V>>([&]<Lanes L>() {
        for (std::size_t first = begin; first < end; first += L::width) {
            const std::size_t count = lesser(end - first, L::width);
            for (std::size_t i = first; i < first + count; ++i) move(i);
            turn_quickly<L, V>(agents, first, count, facings, dt);
        }
    });
    return farthest;
}

}  // namespace steer::detail::inline STEER_ISA
