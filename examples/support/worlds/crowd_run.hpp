// Plays a crowd's scene: the sim, the tests and the benchmarks share it.
#pragma once

#include <algorithm>
#include <vector>

#include <steer/groups/crowd.hpp>

#include "examples/support/readers/crowd_plan.hpp"

namespace sim {

struct CrowdRun {
    using V = glm::dvec2;

    CrowdPlan plan;
    steer::Crowd<V> crowd{};
    std::vector<steer::AgentHandle> handles{};  ///< By walker. Stale once it has left.
    int steps = 0;

    explicit CrowdRun(CrowdPlan scene) : plan(std::move(scene)) {
        for (const steer::Shape<V>& shape : plan.obstacles) crowd.obstacles.add(shape);
        for (const CrowdPlan::Walker& walker : plan.walkers) {
            handles.push_back(crowd.add({walker.vehicle}));
            crowd.set_goal(handles.back(), walker.goal);
        }
    }

    [[nodiscard]] double time() const { return steps * plan.dt; }

    /// Null once it has left.
    [[nodiscard]] const steer::Vehicle<V>* vehicle(std::size_t walker) const {
        return crowd.find_vehicle(handles[walker]);
    }

    [[nodiscard]] bool has_arrived(std::size_t walker) const {
        const steer::Vehicle<V>* body = vehicle(walker);
        return body == nullptr || glm::distance(body->position, plan.walkers[walker].goal) <= plan.tolerance;
    }

    [[nodiscard]] std::size_t arrivals() const {
        std::size_t count = 0;
        for (std::size_t walker = 0; walker < handles.size(); ++walker)
            count += has_arrived(walker) ? 1U : 0U;
        return count;
    }

    /// Whether all have left, or have arrived and are at rest.
    [[nodiscard]] bool is_done() const {
        const auto rests = [&](const auto& agent) { return plan.leave || agent.vehicle.velocity == V(0); };
        return std::all_of(crowd.agents().begin(), crowd.agents().end(), rests) &&
               arrivals() == handles.size();
    }

    /// After the deadline, there is a little time to come to rest.
    [[nodiscard]] bool is_over() const { return is_done() || time() >= plan.deadline * 1.25; }

    void step() {
        for (std::size_t walker = 0; plan.leave && walker < handles.size(); ++walker) {
            if (has_arrived(walker)) crowd.remove(handles[walker]);
        }
        crowd.step(plan.dt);
        ++steps;
    }
};

}  // namespace sim
