// Crowd: agents walk to their goals through each other, and around walls. Every scene gets the same defaults.

#include <steer/debug/draw.hpp>
#include <steer/steer.hpp>

#include "examples/support/drawing/obstacle_picture.hpp"
#include "examples/support/running/run.hpp"
#include "examples/support/worlds/crowd_run.hpp"

namespace {

sim::View view_of(const sim::CrowdPlan& plan) {
    std::vector<sim::Point> points;
    double radius = 0;
    for (const auto& [vehicle, goal] : plan.walkers) {
        points.insert(points.end(), {vehicle.position, goal});
        radius = std::max(radius, vehicle.radius);
    }
    return sim::view_around(points, 6 * radius);
}

/// Colored by the way from start to goal.
std::vector<sim::Agent> agents_of(const sim::CrowdRun<>& run) {
    std::vector<sim::Agent> agents;
    for (std::size_t i = 0; i < run.handles.size(); ++i) {
        const auto& [start, goal] = run.plan.walkers[i];
        const double hue = steer::angle_of(goal - start.position) / (2 * steer::pi<double>);
        const sim::Color color = goal == start.position ? sim::colors::white : sim::rainbow(hue + 1);
        if (const auto* body = run.vehicle(i))
            agents.push_back(sim::agent(static_cast<int>(i), *body, color));
    }
    return agents;
}

std::string status_of(const sim::CrowdRun<>& run) {
    int blocked = 0;
    for (const steer::AgentHandle agent : run.handles)
        blocked += run.crowd.status(agent) == steer::CrowdStatus::blocked ? 1 : 0;
    return sim::significant(run.time(), 4) + " s of " + sim::significant(run.plan.deadline, 4) +
           ", arrived " + std::to_string(run.arrivals()) + "/" + std::to_string(run.handles.size()) +
           ", blocked " + std::to_string(blocked);
}

}  // namespace

int main(int argc, char** argv) {
    std::string about = "A crowd walks to its goals without touching. The built-in scenes are:";
    for (const std::string& name : sim::built_in_plans()) about += "\n  " + name;
    std::string scene = "crossing";
    const sim::Options options = sim::parse_options(
        argc, argv, {"crowd", about}, {sim::flag("scene", scene, "a scene's file, or a built-in name")});
    const auto plan = sim::read_plan(scene);
    if (!plan) return sim::fail(options.program, plan.error());

    sim::CrowdRun run(*plan);
    const auto debug = [&](sim::DebugSink& sink) {
        for (std::size_t i = 0; i < run.handles.size(); i += 1 + run.handles.size() / 12) {
            if (const auto* body = run.vehicle(i))
                steer::draw_limits(sink, *body, run.crowd.limits(run.handles[i]));
        }
    };
    return sim::run(
        options, {.view = view_of(*plan),
                  .step_seconds = std::min(plan->dt, 0.1),
                  .trail_steps = 45,
                  .step = [&] { run.step(); },
                  .agents = [&] { return agents_of(run); },
                  .draw = [&](sim::Picture& picture) { sim::draw_obstacles(picture, run.crowd.obstacles); },
                  .status = [&] { return status_of(run); },
                  .finished = [&] { return run.is_over(); },
                  .debug = debug});
}
