#pragma once

// Tanks, cars and boats for the tests that play with a crowd.

#include "tests/support/crowd_play.hpp"
#include "tests/support/vehicle_record.hpp"

namespace vehicle_play {

using namespace crowd_play;
using Agent = steer::CrowdAgent<vec2>;
using Record = support::VehicleRecord<vec2>;

inline Agent tank(vec2 position, vec2 facing = {1, 0}) {
    return {.vehicle = {.position = position,
                        .max_speed = 6,
                        .max_force = 4,
                        .facing = facing,
                        .max_turn_rate = 0.7F},
            .box = {3.5F, 3.5F, 3.4F}};
}

inline Agent car(vec2 position, vec2 facing = {1, 0}) {
    return {.vehicle = {.position = position, .max_speed = 10, .max_force = 4, .facing = facing},
            .turn_radius = 4.5F,
            .box = {3.6F, 0.9F, 2}};
}

inline Agent boat(vec2 position, vec2 facing = {1, 0}) {
    Agent agent = car(position, facing);
    agent.max_reverse_speed = 0;
    return agent;
}

inline AgentHandle send(Crowd& crowd, const Agent& agent, vec2 goal, vec2 facing = vec2(0)) {
    const AgentHandle handle = crowd.add(agent);
    REQUIRE(crowd.set_goal(handle, goal));
    REQUIRE(crowd.set_goal_facing(handle, facing));
    return handle;
}

// All must arrive in time, with no fault in their motion.
inline Record drive(Crowd& crowd, const Handles& agents, float seconds) {
    Record record;
    record.add(crowd.agents(), crowd.obstacles, step_time);
    time_to_arrive(crowd, agents, seconds, [&] { record.add(crowd.agents(), crowd.obstacles, step_time); });
    CHECK(count_arrived(crowd, agents) == std::ssize(agents));
    CHECK(record.overlap < 0.002F);
    CHECK(record.slip < 0.01F);
    CHECK(record.swerve < 1.02F);
    CHECK(record.jolt < 1.02F);
    return record;
}

}  // namespace vehicle_play
