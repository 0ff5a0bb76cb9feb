#pragma once

// A horde of three sizes that chases a faster quarry among pillars, and a record of how well it moves.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include <glm/trigonometric.hpp>
#include <steer/core/random.hpp>

#include "examples/support/readers/crowd_plan.hpp"

namespace support {

// It has 4,000 agents within 75 of the origin, and grows in all directions with their number.
inline sim::CrowdPlan horde_plan(int count) {
    const double scale = std::sqrt(count / 4000.0);
    steer::Random random{1};
    sim::CrowdPlan plan{.deadline = 30, .softness = 0.5, .quarry = {{25 * scale, 4}}};
    std::vector<steer::Circle<glm::dvec2>> pillars(static_cast<std::size_t>(count / 200));
    for (auto& pillar : pillars)
        pillar = {random.uniform(glm::dvec2(-35 * scale), glm::dvec2(35 * scale)), random.uniform(0.5, 1.5)};
    plan.obstacles.assign(pillars.begin(), pillars.end());
    for (int i = 0; std::ssize(plan.walkers) < count; ++i) {
        // A sunflower's spiral covers the disc evenly.
        const double turn = 2 * std::numbers::pi * (2 - std::numbers::phi);
        const glm::dvec2 place = steer::from_angle<glm::dvec2>(i * turn) * (1.18 * std::sqrt(i + 0.5));
        const double radius = std::array{0.25, 0.3, 0.3, 0.45}[random.next() % 4];
        const auto covers = [&](const auto& pillar) {
            return steer::nearest(pillar, place).distance < radius;
        };
        if (std::any_of(pillars.begin(), pillars.end(), covers)) continue;
        plan.walkers.push_back({{.position = place,
                                 .max_speed = random.uniform(2.0, 3.0),
                                 .max_force = 20,
                                 .radius = radius,
                                 .response_time = 0}});
    }
    return plan;
}

// Each body's deepest overlap, as a share of the two radii.
inline std::vector<float> overlaps_of(std::span<const steer::Vehicle<glm::vec2>> bodies) {
    std::vector<std::size_t> order(bodies.size());
    float widest = 0;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        order[i] = i;
        widest = std::max(widest, 2 * bodies[i].radius);
    }
    std::sort(order.begin(), order.end(),
              [&](std::size_t a, std::size_t b) { return bodies[a].position.x < bodies[b].position.x; });
    std::vector<float> deepest(bodies.size());
    for (auto first = order.begin(); first != order.end(); ++first) {
        const auto& a = bodies[*first];
        for (auto other = first + 1;
             other != order.end() && bodies[*other].position.x < a.position.x + widest; ++other) {
            const auto& b = bodies[*other];
            const float depth = 1 - glm::distance(a.position, b.position) / (a.radius + b.radius);
            deepest[*first] = std::max(deepest[*first], depth);
            deepest[*other] = std::max(deepest[*other], depth);
        }
    }
    return deepest;
}

class HordeRecord {
public:
    // Takes the bodies before and after a step.
    void add(std::span<const steer::Vehicle<glm::vec2>> before,
             std::span<const steer::Vehicle<glm::vec2>> after, glm::vec2 quarry, float seconds) {
        for (std::size_t i = 0; i < after.size(); ++i) {
            const glm::vec2 pace = after[i].velocity / after[i].max_speed;
            closing_ += glm::dot(pace, steer::unit(quarry - after[i].position));
            if (glm::length(pace) <= 0.2F) continue;
            ++moving_;
            turning_ += glm::degrees(steer::angle_between(before[i].velocity, pace)) / seconds;
        }
        for (const float depth : overlaps_of(after)) overlaps_.push_back(depth);
    }

    [[nodiscard]] float stalled() const { return 1 - moving_ / count(); }
    [[nodiscard]] float turning() const { return turning_ / moving_; }  // degrees a second
    [[nodiscard]] float closing() const { return closing_ / count(); }  // a share of the top speed

    // That of the worst hundredth.
    [[nodiscard]] float overlap() {
        std::sort(overlaps_.begin(), overlaps_.end());
        return overlaps_[overlaps_.size() * 99 / 100];
    }

    [[nodiscard]] bool is_good(float softness) {
        return stalled() <= 0.05F && turning() <= 45 && closing() >= 0.6F && overlap() <= softness;
    }

private:
    [[nodiscard]] float count() const { return static_cast<float>(overlaps_.size()); }

    float moving_ = 0;
    float turning_ = 0;
    float closing_ = 0;
    std::vector<float> overlaps_;
};

}  // namespace support
