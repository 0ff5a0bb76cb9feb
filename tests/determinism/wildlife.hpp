#pragma once

// Two species among drifting rocks, with a ship and a drone that steers by context.

#include <steer/steer.hpp>

#include "tests/determinism/record.hpp"

namespace determinism {

inline Record wildlife(steer::ParallelFor parallel_for) {
    using V = glm::vec3;
    constexpr float tick = 1.0F / 30;
    steer::Random random{4};
    steer::Obstacles<V> rocks;
    steer::Flock<V> fish;
    steer::Flock<V> sharks({.max_speed = 3, .radius = 1});
    for (int i = 0; i < 60; ++i) {
        const V place = random.uniform(V(-8), V(8));
        const float size = random.uniform(0.5F, 1.5F);
        if (i % 10 == 0)
            rocks.set_velocity(rocks.add(steer::Sphere<V>{place * 2.0F, 2 * size}), place / -16.0F);
        if (i % 10 == 1) sharks.add(place);
        if (i % 10 > 1) fish.set_scale(fish.add(place), {size, size});
    }
    const V dock(20, 3, 1);
    steer::Vehicle<V> ship{.position = V(-9), .max_speed = 30, .max_turn_rate = 3};
    steer::Vehicle<V> drone{.position = -dock, .max_speed = 8};
    steer::Context<V> context;

    Record record;
    for (int step = 0; step < 240; ++step) {
        fish.flee(sharks, {}, parallel_for);
        sharks.pursue(fish, {}, parallel_for);
        sharks.keep_apart(fish, {.weight = 0.25F}, parallel_for);
        fish.step(tick, rocks, {}, parallel_for);
        sharks.step(tick, rocks, {}, parallel_for);
        steer::advance_by_thrust(ship, steer::arrive(ship, dock), tick);
        context.add_interest(steer::arrive(drone, dock));
        steer::mark_obstacles(drone, rocks, context);
        steer::mark_agents(drone, sharks, context);
        steer::advance(drone, context.decide(), tick);
        rocks.step(tick);
        for (const auto& body : {ship, drone, sharks.vehicle(0), fish.vehicle(0)}) record.add(body);
    }
    record.expect(steer::has_arrived(ship, dock), "the ship docks");
    return record;
}

}  // namespace determinism
