#pragma once

// Sets up small games with a crowd, and plays them.

#include <algorithm>
#include <cmath>
#include <vector>

#include <steer/groups/crowd.hpp>

#include "tests/support/common.hpp"

namespace crowd_play {

using glm::vec2;
using steer::AgentHandle;
using steer::CrowdStatus;
using steer::Delay;
using Crowd = steer::Crowd<vec2>;
using Box = steer::Box<vec2>;
using Handles = std::vector<AgentHandle>;

inline constexpr float step_time = 1.0F / 30;

template <std::invocable Watch>
void play(Crowd& crowd, float seconds, const Watch& watch) {
    for (int step = 0; static_cast<float>(step) * step_time < seconds; ++step) {
        crowd.step(step_time);
        watch();
    }
}

inline void play(Crowd& crowd, float seconds) {
    play(crowd, seconds, [] {});
}

inline vec2 where(const Crowd& crowd, AgentHandle agent) { return crowd.find_vehicle(agent)->position; }

inline AgentHandle send(Crowd& crowd, vec2 from, vec2 to) {
    const AgentHandle agent = crowd.add({{.position = from}});
    REQUIRE(crowd.set_goal(agent, to));
    return agent;
}

// In columns of `rows`, from a corner toward -x and +y.
inline Handles block(Crowd& crowd, vec2 corner, int count, int rows) {
    Handles agents;
    for (int i = 0; i < count; ++i)
        agents.push_back(crowd.add({{.position = corner + vec2(glm::ivec2(-(i / rows), i % rows)) * 1.3F}}));
    return agents;
}

inline std::ptrdiff_t count_arrived(const Crowd& crowd, const Handles& agents) {
    return std::count_if(agents.begin(), agents.end(),
                         [&](AgentHandle agent) { return crowd.status(agent) == CrowdStatus::arrived; });
}

inline bool is_at_rest(const Crowd& crowd) {
    return std::all_of(crowd.agents().begin(), crowd.agents().end(),
                       [](const auto& agent) { return glm::length(agent.vehicle.velocity) < 0.02F; });
}

// A wall along x = 0, with a door of this width at each y.
inline void build_wall(Crowd& crowd, std::initializer_list<float> doors, float width) {
    float from = -200;
    for (const float door : doors) {
        crowd.obstacles.add(Box{{-0.25F, from}, {0.25F, door - width / 2}});
        from = door + width / 2;
    }
    crowd.obstacles.add(Box{{-0.25F, from}, {0.25F, 200}});
}

// The deepest overlap of any two agents on one floor, as a share of their radii.
inline float deepest_overlap(const Crowd& crowd) {
    float deepest = 0;
    const auto agents = crowd.agents();
    for (std::size_t i = 0; i < agents.size(); ++i) {
        for (std::size_t k = 0; k < i; ++k) {
            if (std::abs(agents[i].elevation - agents[k].elevation) >= agents[i].height) continue;
            const float distance = glm::distance(agents[i].vehicle.position, agents[k].vehicle.position);
            deepest = std::max(deepest, 1 - distance / (agents[i].vehicle.radius + agents[k].vehicle.radius));
        }
    }
    return deepest;
}

// Plays until all have arrived, and returns how long that took. It gives up after `seconds`.
template <std::invocable Watch>
float time_to_arrive(Crowd& crowd, const Handles& agents, float seconds, const Watch& watch) {
    float time = 0;
    for (; time < seconds && count_arrived(crowd, agents) < std::ssize(agents); time += step_time) {
        crowd.step(step_time);
        watch();
    }
    return time;
}

inline float time_to_arrive(Crowd& crowd, const Handles& agents, float seconds) {
    return time_to_arrive(crowd, agents, seconds, [] {});
}

// The recipe of version 0.2's manual.
inline void finish_links(Crowd& crowd) {
    for (std::size_t i = 0; i < crowd.size(); ++i) {
        const auto now = *crowd.progress(crowd.handle_at(i));
        if (now.delay == Delay::at_link && crowd.has_room(now.link_end, 1))
            crowd.finish_link(crowd.handle_at(i));
    }
}

inline bool has_event(const Crowd& crowd, AgentHandle agent, steer::CrowdEventKind kind) {
    return std::count(crowd.events().begin(), crowd.events().end(), steer::CrowdEvent{agent, kind}) > 0;
}

}  // namespace crowd_play
