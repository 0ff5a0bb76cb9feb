#pragma once

// The crowds that the benchmarks time, and that the tests share.

#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include <steer/core/random.hpp>
#include <steer/groups/crowd.hpp>

namespace support {

struct Trip {
    glm::vec2 start;
    glm::vec2 goal;
};

// Uniform in a square of which discs of radius 0.5 cover a tenth, and 1.1 apart or more.
inline std::vector<glm::vec2> spaced_points(std::size_t count, steer::Random& random) {
    const float half = std::sqrt(static_cast<float>(count) * steer::pi<float> * 0.25F / 0.1F) / 2;
    std::set<std::pair<int, std::pair<float, float>>> taken;  // by column, then y
    std::vector<glm::vec2> points;
    while (points.size() < count) {
        const glm::vec2 point = random.uniform(glm::vec2(-half), glm::vec2(half));
        const auto column = static_cast<int>(std::floor(point.x / 1.1F));
        bool is_free = true;
        for (int beside = column - 1; beside <= column + 1; ++beside) {
            const auto end = taken.lower_bound({beside, {point.y + 1.1F, half}});
            for (auto at = taken.lower_bound({beside, {point.y - 1.1F, -half}}); at != end; ++at)
                is_free = is_free && glm::distance(point, {at->second.second, at->second.first}) >= 1.1F;
        }
        if (!is_free) continue;
        taken.insert({column, {point.y, point.x}});
        points.push_back(point);
    }
    return points;
}

inline std::vector<Trip> random_trips(std::size_t count) {
    steer::Random random{count};
    const auto starts = spaced_points(count, random);
    const auto goals = spaced_points(count, random);
    std::vector<Trip> trips;
    for (std::size_t i = 0; i < count; ++i) trips.push_back({starts[i], goals[i]});
    return trips;
}

inline std::vector<Trip> circle_trips(int count, float radius) {
    std::vector<Trip> trips;
    for (int i = 0; i < count; ++i) {
        const float angle = 2 * steer::pi<float> * static_cast<float>(i) / static_cast<float>(count);
        const glm::vec2 start = steer::from_angle<glm::vec2>(angle) * radius;
        trips.push_back({start, -start});
    }
    return trips;
}

template <steer::Vector2 V = glm::vec2>
steer::Crowd<V> crowd_of(const std::vector<Trip>& trips) {
    steer::Crowd<V> crowd;
    for (const auto& [start, goal] : trips)
        crowd.set_goal(crowd.add({{.position = V(start), .max_speed = steer::Scalar<V>(1.5)}}), V(goal));
    return crowd;
}

}  // namespace support
