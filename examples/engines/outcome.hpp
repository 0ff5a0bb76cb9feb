#pragma once

// How the examples judge a crowd. A game needs none of this.

#include <algorithm>
#include <cstddef>
#include <span>

#include <steer/groups/crowd_agent.hpp>

namespace outcome {

// A crowd keeps its agents apart to within this share of a radius.
inline constexpr float allowed_overlap = 0.002F;

// The deepest overlap of any two agents, as a share of the smaller radius.
inline float overlap(std::span<const steer::CrowdAgent<glm::vec2>> agents) {
    float deepest = 0;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const auto& a = agents[i].vehicle;
            const auto& b = agents[j].vehicle;
            const float depth = a.radius + b.radius - glm::distance(a.position, b.position);
            deepest = std::max(deepest, depth / std::min(a.radius, b.radius));
        }
    }
    return deepest;
}

}  // namespace outcome
