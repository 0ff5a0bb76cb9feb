// What playing a scene takes on the ground and in the air alike.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>

#include "examples/support/readers/crowd_plan.hpp"

namespace sim {

template <class Run>
concept SceneRun = requires(const Run& run) {
    CrowdPlan(run.plan);
    { run.has_arrived(run.handles.size()) } -> std::same_as<bool>;
};

std::size_t count_arrivals(const SceneRun auto& run) {
    std::size_t count = 0;
    for (std::size_t agent = 0; agent < run.handles.size(); ++agent)
        count += run.has_arrived(agent) ? 1U : 0U;
    return count;
}

/// Whether all have left, or have arrived and are at rest.
bool is_all_done(const SceneRun auto& run) {
    const auto rests = [&](const auto& each) {
        return run.plan.leave || steer::magnitude(each.vehicle.velocity) == 0;
    };
    return std::all_of(run.crowd.agents().begin(), run.crowd.agents().end(), rests) &&
           count_arrivals(run) == run.handles.size();
}

/// After the deadline, there is a little time to come to rest.
bool has_ended(const SceneRun auto& run) {
    return is_all_done(run) || run.time() >= run.plan.deadline * 1.25;
}

template <SceneRun Run>
void step_run(Run& run) {
    for (std::size_t agent = 0; run.plan.leave && agent < run.handles.size(); ++agent) {
        if (run.has_arrived(agent)) run.crowd.remove(run.handles[agent]);
    }
    run.crowd.step(static_cast<typename Run::T>(run.plan.dt));
    ++run.steps;
}

}  // namespace sim
