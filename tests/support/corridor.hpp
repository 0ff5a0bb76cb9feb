#pragma once

// People's speed in a corridor at each density, and a crowd's in the same place.

#include <algorithm>
#include <array>

#include <steer/core/random.hpp>
#include <steer/groups/crowd.hpp>

namespace support {

struct WalkingSpeed {
    float density;  // people per square meter
    float speed;    // meters per second
};

// Said to be from the one-way corridor experiments of Forschungszentrum Jülich. These numbers are
// unconfirmed: no publication that lists them has been found.
inline constexpr std::array<WalkingSpeed, 5> measured_speeds{
    {{0.48F, 1.34F}, {1.13F, 1.18F}, {1.64F, 0.97F}, {2.08F, 0.63F}, {2.96F, 0.31F}}};

inline constexpr float walkers_time_gap = 1;  // as in the manual

// Fills a corridor 1.8 wide at random, and gives the mean speed along it from 10 to 20 s. Only those count
// who start in the middle third, which the thinning at the front has not reached by then.
inline float corridor_speed(float density, float time_gap, std::uint64_t seed = 1) {
    using V = glm::vec2;
    constexpr V size(60, 1.8F);
    constexpr float radius = 0.2F;
    steer::Crowd<V> crowd;
    crowd.obstacles = {steer::Segment<V>{{-10, 0}, {1000, 0}},
                       steer::Segment<V>{{-10, size.y}, {1000, size.y}}};
    steer::Random random{seed};
    while (static_cast<float>(crowd.size()) < density * size.x * size.y) {
        const V start = random.uniform(V(radius + 0.01F), size - radius - 0.01F);
        const auto touches = [&](const auto& other) {
            return glm::distance(start, other.vehicle.position) < 2.05F * radius;
        };
        if (std::any_of(crowd.agents().begin(), crowd.agents().end(), touches)) continue;
        const auto walker =
            crowd.add({.vehicle = {.position = start, .max_speed = 1.34F, .max_force = 5, .radius = radius},
                       .time_gap = time_gap});
        crowd.set_goal(walker, start + V(900, 0));
    }
    const std::vector starts(crowd.agents().begin(), crowd.agents().end());
    float sum = 0;
    float count = 0;
    for (int step = 0; step < 600; ++step) {
        crowd.step(1.0F / 30);
        for (std::size_t i = 0; step >= 300 && i < crowd.size(); ++i) {
            if (std::abs(starts[i].vehicle.position.x - size.x / 2) > size.x / 6) continue;
            sum += crowd.vehicle(i).velocity.x;
            ++count;
        }
    }
    return sum / count;
}

}  // namespace support
