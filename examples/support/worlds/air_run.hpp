// Plays a scene with fliers, as crowd_run.hpp does one on the ground.
#pragma once

#include <utility>
#include <vector>

#include <steer/groups/crowd.hpp>

#include "examples/support/worlds/scene_run.hpp"

namespace sim {

template <steer::Vector3 V = glm::dvec3>
struct AirRun {
    using T = steer::Scalar<V>;

    CrowdPlan plan;
    steer::Crowd<V> crowd{};
    std::vector<steer::AgentHandle> handles{};  ///< By flier. Stale once it has left.
    int steps = 0;

    explicit AirRun(CrowdPlan scene) : plan(std::move(scene)) {
        for (const auto& [center, radius] : plan.spheres)
            crowd.obstacles.add(steer::Sphere<V>{V(center), T(radius)});
        for (const auto& [low, high] : plan.blocks) crowd.obstacles.add(steer::Box<V>{V(low), V(high)});
        for (const auto& [body, goal] : plan.fliers) {
            handles.push_back(crowd.add({.vehicle = {.position = V(body.position),
                                                     .max_speed = T(body.max_speed),
                                                     .max_force = T(body.max_force),
                                                     .radius = T(body.radius),
                                                     .response_time = 0},
                                         .softness = T(plan.softness)}));
            crowd.set_goal(handles.back(), V(goal));
        }
    }

    [[nodiscard]] double time() const { return steps * plan.dt; }

    /// Null once it has left.
    [[nodiscard]] const steer::Vehicle<V>* vehicle(std::size_t flier) const {
        return crowd.find_vehicle(handles[flier]);
    }

    [[nodiscard]] bool has_arrived(std::size_t flier) const {
        return vehicle(flier) == nullptr ||
               glm::distance(glm::dvec3(vehicle(flier)->position), plan.fliers[flier].goal) <= plan.tolerance;
    }

    [[nodiscard]] std::size_t arrivals() const { return count_arrivals(*this); }
    [[nodiscard]] bool is_done() const { return is_all_done(*this); }
    [[nodiscard]] bool is_over() const { return has_ended(*this); }
    void step() { step_run(*this); }
};

}  // namespace sim
