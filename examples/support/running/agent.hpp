// What a sim tells the run loop about each of its agents.
#pragma once

#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "examples/support/drawing/color.hpp"

namespace sim {

struct Agent {
    int id = 0;  ///< Names it in the trace, and ties it to its trail.
    glm::dvec3 position{0};
    glm::dvec3 heading{0};  ///< Of any length.
    double radius = 0;
    Color color = colors::white;
    double height = 0;  ///< In 3D, for one that stands on its position.
};

template <class V>
concept Vector = V::length()
== 2 || V::length() == 3;

/// Any 2D or 3D glm vector, with z = 0 if it has none.
template <Vector V>
glm::dvec3 to_3d(V v) {
    if constexpr (V::length() == 2) {
        return {glm::dvec2(v), 0};
    } else {
        return glm::dvec3(v);
    }
}

template <class T>
concept Body = requires(const T& body) {
    to_3d(body.position);
    to_3d(body.facing);
    static_cast<double>(body.radius);
};

/// The agent that shows a steer::Vehicle, or any body like it.
Agent agent(int id, const Body auto& body, Color color) {
    return {id, to_3d(body.position), to_3d(body.facing), static_cast<double>(body.radius), color};
}

template <class T>
concept Cast = requires(const T& cast) {
    agent(0, cast[0].body, cast[0].color);
    cast.size();
};

/// The agents for a list of things that each have a `body` and a `color`, numbered in order.
std::vector<Agent> agents_of(const Cast auto& cast) {
    std::vector<Agent> agents;
    agents.reserve(cast.size());
    for (int id = 0; const auto& each : cast) agents.push_back(agent(id++, each.body, each.color));
    return agents;
}

}  // namespace sim
