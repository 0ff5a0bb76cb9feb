// Crowd against DetourCrowd: a whole step, from the goal to the new position.

#include <list>

#include "tests/support/crowd_scenes.hpp"
#include "tests/support/detour.hpp"
#include "tests/support/race.hpp"

namespace {

constexpr float dt = 0.1F;

struct Workload {
    std::string name;
    std::vector<support::Trip> trips;
    int warm_steps;
    int timed_steps;
};

// The engines take turns step by step. Neither is reset, so that the warm-up is paid for once.
template <class Crowd>
support::Engine engine(const std::string& name, Crowd& crowd, const Workload& workload) {
    for (int i = 0; i < workload.warm_steps; ++i) crowd.step(dt);
    const auto count = static_cast<double>(workload.trips.size());
    return {name, [&crowd, count] { return support::nanoseconds([&] { crowd.step(dt); }) / count; }};
}

void race(const Workload& workload, const std::vector<support::DetourRange>& ranges) {
    auto crowd = support::crowd_of(workload.trips);
    std::vector engines{engine("steer", crowd, workload)};
    std::list<support::Detour> rivals;  // the engines refer to them, so they must not move
    for (const support::DetourRange range : ranges) {
        support::Detour& detour = rivals.emplace_back(workload.trips.size(), 300.0F, 0.5F, range);
        for (const auto& [start, goal] : workload.trips)
            detour.add<glm::vec2>({.position = start, .max_speed = 1.5F}, goal);
        engines.push_back(engine(range.engine, detour, workload));
    }
    support::race(workload.name, workload.timed_steps, engines);
}

}  // namespace

int main() {
    const std::vector both{support::demo_range, support::near_range};
    race({"crowd_10k", support::random_trips(10'000), 20, 40}, both);
    race({"crowd_100k", support::random_trips(100'000), 20, 40}, {});
    race({"jam_1k", support::circle_trips(1000, 240), 1700, 100}, both);
}
