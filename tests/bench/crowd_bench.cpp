// Crowd against DetourCrowd: a whole step, from the goal to the new position.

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

void race(const Workload& workload, bool with_detour) {
    auto crowd = support::crowd_of(workload.trips);
    std::vector engines{engine("steer", crowd, workload)};
    support::Detour detour(with_detour ? workload.trips.size() : 1, 300, 0.5F);
    if (with_detour) {
        for (const auto& [start, goal] : workload.trips)
            detour.add<glm::vec2>({.position = start, .max_speed = 1.5F}, goal);
        engines.push_back(engine("detour", detour, workload));
    }
    support::race(workload.name, workload.timed_steps, engines);
}

}  // namespace

int main() {
    race({"crowd_10k", support::random_trips(10'000), 20, 40}, true);
    race({"crowd_100k", support::random_trips(100'000), 20, 40}, false);
    race({"jam_1k", support::circle_trips(1000, 240), 1700, 100}, true);
}
