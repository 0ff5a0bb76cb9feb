#pragma once

// What each file of the mixed program runs: a behavior, and a flock and a crowd among obstacles.

#include <steer/behaviors/seek.hpp>
#include <steer/groups/crowd.hpp>
#include <steer/groups/flock.hpp>

// It is in newer.cpp.
bool herd_crosses_with_avx2(const steer::Obstacles<glm::vec2>& rocks, steer::ObstacleHandle rock);

// Each file has its own copy, as it would of a game's own code.
namespace {

// The pointer keeps `seek` out of line, so that the linker has a copy from each file to choose from.
inline bool seeks() {
    auto* volatile const seek = &steer::seek<steer::Vehicle<glm::vec2>>;
    return seek({}, {5, 0}).velocity == glm::vec2(2, 0);
}

// Whether the whole crowd crossed a circle, and no boid got into the rock.
inline bool herd_crosses(const steer::Obstacles<glm::vec2>& rocks) {
    using V = glm::vec2;
    steer::Flock<V> flock;
    steer::Crowd<V> crowd;
    for (const auto& rock : rocks.shapes()) crowd.obstacles.add(rock);
    for (int i = 0; i < 60; ++i) {
        const V start = steer::from_angle<V>(static_cast<float>(i) * steer::pi<float> / 30) * 20.0F;
        flock.add(start, -start / 20.0F);
        crowd.set_goal(crowd.add({{.position = start}}), -start);
    }
    bool is_right = true;
    for (int step = 0; step < 900; ++step) {
        flock.step(0.1F, rocks);
        crowd.step(0.1F);
        for (const V boid : flock.positions()) is_right = is_right && !steer::nearest(rocks, boid, 0);
    }
    for (std::size_t i = 0; i < crowd.size(); ++i)
        is_right = is_right && crowd.status(crowd.handle_at(i)) == steer::CrowdStatus::arrived;
    return is_right;
}

}  // namespace
