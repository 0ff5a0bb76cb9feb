// How Flock and Crowd hold up with two threads, after a minute of clustering, and at a million boids.

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "tests/support/crowd_scenes.hpp"
#include "tests/support/flock_scene.hpp"
#include "tests/support/glm_flock.hpp"
#include "tests/support/race.hpp"

namespace {

constexpr float flock_dt = 1.0F / 60;

constexpr auto with_tbb = [](std::size_t count, steer::Work work) {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, 512),
                      [&](const auto& range) { work(range.begin(), range.end()); });
};

// Each engine steps its own copy on, and a round is five steps.
template <class World, class Step>
support::Engine engine(std::string name, World world, std::size_t count, Step step) {
    return {std::move(name), [world = std::move(world), count, step]() mutable {
                const auto steps = [&] {
                    for (int i = 0; i < 5; ++i) step(world);
                };
                return support::nanoseconds(steps) / 5 / static_cast<double>(count);
            }};
}

template <class V>
void race_flock(const std::string& workload, std::size_t count, int warm_steps, int rounds) {
    auto flock = support::scattered_flock<V>(count);
    for (int i = 0; i < warm_steps; ++i) flock.step(flock_dt, {}, with_tbb);
    const auto alone = [](auto& world) { world.step(flock_dt); };
    support::race(
        workload, rounds,
        {engine("steer", flock, count, alone),
         engine("steer_2_threads", flock, count, [](auto& world) { world.step(flock_dt, {}, with_tbb); }),
         engine("glm_grid", support::GlmGrid<V>(support::boids_of<V>(flock)), count, alone)});
}

void race_crowd(const std::string& workload, std::size_t count) {
    auto crowd = support::crowd_of(support::random_trips(count));
    for (int i = 0; i < 20; ++i) crowd.step(0.1F, with_tbb);
    support::race(workload, 9,
                  {engine("steer", crowd, count, [](auto& world) { world.step(0.1F); }),
                   engine("steer_2_threads", crowd, count, [](auto& world) { world.step(0.1F, with_tbb); })});
}

}  // namespace

int main() {
    tbb::task_arena(2).execute([] {
        race_flock<glm::vec2>("flock2d_100k", 100'000, 2, 9);
        race_flock<glm::vec3>("flock3d_100k", 100'000, 2, 5);
        race_flock<glm::vec2>("flock2d_10k_after_60s", 10'000, 3600, 15);
        race_flock<glm::vec3>("flock3d_10k_after_60s", 10'000, 3600, 15);
        race_flock<glm::vec2>("flock2d_1m", 1'000'000, 2, 3);
        race_crowd("crowd_100k", 100'000);
    });
}
