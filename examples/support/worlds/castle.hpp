// A castle with y up, and its garrison. Guards of three sizes patrol the yard, the stairs and the
// battlements, and drop from the walls to chase a thief who runs through.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <steer/baking/bake.hpp>
#include <steer/core/random.hpp>
#include <steer/groups/crowd.hpp>

#include "examples/support/worlds/blocks.hpp"

namespace sim {

/// With a breach, the west wall has a hole that the largest guard fits through.
inline steer::LevelGeometry<float> castle_level(bool has_breach) {
    constexpr float quarter = steer::pi<float> / 2;
    Blocks castle;
    castle.block({-19, -0.5F, -19}, {19, 0, 19});
    // Each side has a walk 3 high behind its parapet, and a corner tower. They are east, south, west and
    // north.
    const std::array<glm::vec2, 4> doors{{{0.7F, 1.3F}, {3, 2.6F}, {0, 0}, {1.1F, 2}}};
    for (std::size_t side = 0; side < 4; ++side) {
        castle.turn = quarter * static_cast<float>(side);
        const glm::vec2 door = side == 2 && has_breach ? glm::vec2(4, 2.7F) : doors[side];
        castle.doorway({11, 0, -11}, {14, 3, 11}, door.x, door.y);
        for (int merlon = -5; merlon < 5; ++merlon) {
            const float z = 2.2F * static_cast<float>(merlon);
            castle.block({13.7F, 3, z}, {14, 3.8F, z + 2.2F});
            castle.block({13.7F, 3.8F, z + 0.5F}, {14, 4.4F, z + 1.7F});
        }
        castle.block({11, 0, 11}, {15, 3.4F, 15});
        if (side % 2 == 0) continue;
        castle.turn += quarter;
        castle.stairs({2.5F, 0, -11}, {8.5F, 3, -9}, 12);
        castle.block({8.5F, 0, -11}, {11, 3, -9});
    }
    // The yard has a stage with a ramp, a long table that a hound runs under, and a few crates.
    castle.turn = 0.3F;
    castle.block({-2, 0, -5}, {3, 1.2F, -1});
    castle.block({-6, -0.1F, -4.2F}, {-2, 0, -1.8F}, 1.2F);
    castle.turn = 0;
    castle.block({-6, 1, 3}, {2, 1.1F, 4.2F});
    for (const float x : {-5.9F, -2.1F, 1.7F}) castle.block({x, 0, 3.1F}, {x + 0.2F, 1, 4.1F});
    for (const float z : {1.0F, 2.3F}) castle.block({6, 0, z}, {7.2F, 0.9F + z / 5, z + 1.2F});
    return castle.level;
}

class Garrison {
public:
    using V = glm::vec2;
    static constexpr float dt = 1.0F / 60;

    struct Guard {
        steer::AgentHandle handle;
        std::size_t kind = 0;  ///< A hound, a man or an ogre.
        std::size_t post = 0;  ///< The one that it is on its way to.
        bool is_chasing = false;
        bool is_dropping = false;
    };

    steer::LevelGeometry<float> level = castle_level(false);
    steer::Bake<V> bake{level, {.max_drop = 3.5F, .max_climb = 1.3F}};
    steer::Crowd<V> crowd;
    std::vector<Guard> guards;
    steer::AgentHandle thief;
    int drops = 0;
    int catches = 0;

    Garrison(int guard_count, std::uint64_t seed) : random_{seed} {
        crowd.mesh.update(bake);
        const std::array<glm::vec3, 3> builds{
            {{0.25F, 0.8F, 3.2F}, {0.4F, 1.8F, 2.6F}, {0.7F, 2.4F, 2}}};  // radius, height, speed
        for (int i = 0; i < guard_count; ++i) {
            const std::size_t kind = i % 6 == 5 ? 2 : i % 3 == 0 ? 0 : 1;
            const V start(-8 + 1.6F * static_cast<float>(i % 10),
                          5.6F + 1.5F * static_cast<float>(i / 10));  // NOLINT(bugprone-integer-division)
            const glm::vec3 build = builds[kind];
            guards.push_back(
                {crowd.add({.vehicle =
                                {.position = start, .max_speed = build.z, .max_force = 10, .radius = build.x},
                            .height = build.y}),
                 kind, static_cast<std::size_t>(i) * 3 % posts.size()});
            send_to_post(guards.back());
        }
        start_raid();
    }

    void step() {
        crowd.step(dt);
        const V quarry = crowd.find_vehicle(thief)->position;
        const bool is_seen = steer::contains(steer::Box<V>{V(-11), V(11)}, quarry);
        bool is_caught = false;
        for (Guard& guard : guards) {
            const bool is_dropping =
                crowd.mesh.link_kind(crowd.progress(guard.handle)->link) == steer::LinkKind::drop;
            if (!std::exchange(guard.is_dropping, is_dropping) && is_dropping) ++drops;
            const bool is_there = crowd.status(guard.handle) == steer::CrowdStatus::arrived;
            is_caught = is_caught || (guard.is_chasing && is_there);
            if (is_seen && !guard.is_chasing &&
                glm::distance(crowd.find_vehicle(guard.handle)->position, quarry) < 12) {
                guard.is_chasing = crowd.approach_agent(guard.handle, thief, 0.3F);
            } else if (!guard.is_chasing && is_there) {
                guard.post = (guard.post + 1) % posts.size();
                send_to_post(guard);
            }
        }
        catches += is_caught ? 1 : 0;
        if (is_caught || crowd.status(thief) == steer::CrowdStatus::arrived) start_raid();
    }

    /// Opens the west wall or closes it. Returns how many chunks were baked again.
    std::size_t toggle_breach() {
        has_breach_ = !has_breach_;
        level = castle_level(has_breach_);
        bake.update(level);
        crowd.mesh.update(bake);
        return bake.result().chunks;
    }

private:
    static inline const std::array<glm::vec3, 7> posts{{{-12.3F, 3, 4},
                                                        {-13, 3.4F, -13},
                                                        {13, 3.4F, -13},
                                                        {12.3F, 3, 0},
                                                        {13, 3.4F, 13},
                                                        {0, 3, 12.3F},
                                                        {1, 1.2F, -2.8F}}};

    void send_to_post(const Guard& guard) {
        const steer::Place<V> post = crowd.mesh.to_place(posts[guard.post]);
        crowd.approach_point(guard.handle, post.point, 1, post.elevation);
    }

    // A new thief comes around from behind the west wall, and makes for the far side.
    void start_raid() {
        crowd.remove(thief);
        for (Guard& guard : guards) {
            if (std::exchange(guard.is_chasing, false)) send_to_post(guard);
        }
        const float side = random_.uniform(0.0F, 1.0F) < 0.5F ? -1 : 1;
        thief = crowd.add({.vehicle = {.position = {-17.5F, -17.5F * side},
                                       .max_speed = 2.4F,
                                       .max_force = 10,
                                       .radius = 0.3F},
                           .height = 1.6F});
        crowd.set_goal(thief, {-17, 17 * side});
        crowd.queue_goal(thief, {0, 16 * side});
        crowd.queue_goal(thief, random_.uniform(V(-8, -0.5F), V(4, 2)));
        crowd.queue_goal(thief, {0, -17 * side});
    }

    steer::Random random_;
    bool has_breach_ = false;
};

}  // namespace sim
