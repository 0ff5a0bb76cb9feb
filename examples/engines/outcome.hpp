#pragma once

// How the examples judge a crowd. A game needs none of this.

#include <algorithm>

#include <steer/behaviors/neighbors.hpp>
#include <steer/groups/crowd_agent.hpp>

namespace outcome {

// A crowd keeps its agents apart to within this share of a radius.
inline constexpr float allowed_overlap = 0.002F;

// The deepest overlap of any two entities of a range, as a share of the smaller radius.
template <steer::VehiclesOf<glm::vec2> Entities>
float overlap(const Entities& entities) {
    float deepest = 0;
    for (auto first = entities.begin(); first != entities.end(); ++first) {
        for (auto second = entities.begin(); second != first; ++second) {
            const auto& a = steer::as_vehicle(*first);
            const auto& b = steer::as_vehicle(*second);
            const float depth = a.radius + b.radius - glm::distance(a.position, b.position);
            deepest = std::max(deepest, depth / std::min(a.radius, b.radius));
        }
    }
    return deepest;
}

}  // namespace outcome
