// How well Crowd and DetourCrowd do on the built-in scenes that have no obstacles, and whose agents stay.

#include <cstdio>

#include "examples/support/worlds/crowd_run.hpp"
#include "tests/support/crowd_record.hpp"
#include "tests/support/detour.hpp"

namespace {

template <class Step, class PositionOf>
void play(const std::string& name, const char* engine, const sim::CrowdPlan& plan, const Step& step,
          const PositionOf& position_of) {
    support::CrowdRecord record(plan);
    for (int steps = 1; steps * plan.dt <= 2 * plan.deadline; ++steps) {
        step();
        record.add(steps * plan.dt, position_of);
    }
    std::printf("%s,%s,%s,%zu,%zu,%.1f,%.1f,%.2f\n", name.c_str(), STEER_BENCH_FLAGS, engine,
                plan.walkers.size(), plan.walkers.size() - record.away, record.last_away,
                100 * record.overlap, record.acceleration);
}

}  // namespace

int main() {
    for (const std::string& name : sim::built_in_plans()) {
        const sim::CrowdPlan plan = *sim::read_plan(name);
        if (!plan.obstacles.empty() || plan.leave) continue;

        sim::CrowdRun run(plan);
        play(
            name, "steer", plan, [&] { run.step(); },
            [&](std::size_t i) { return run.vehicle(i)->position; });

        double radius = 0;
        for (const auto& walker : plan.walkers) radius = std::max(radius, walker.vehicle.radius);
        for (const support::DetourRange range : {support::demo_range, support::near_range}) {
            support::Detour detour(plan.walkers.size(), 100, static_cast<float>(radius), range);
            for (const auto& [vehicle, goal] : plan.walkers) detour.add(vehicle, goal);
            play(
                name, range.engine, plan, [&] { detour.step(static_cast<float>(plan.dt)); },
                [&](std::size_t i) { return glm::dvec2(detour.position(i)); });
        }
    }
}
