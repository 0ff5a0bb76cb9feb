// How Flock and Crowd hold up with two threads, after a minute of clustering, and at a million boids.

#include <limits>

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "tests/support/crowd_scenes.hpp"
#include "tests/support/flock_scene.hpp"
#include "tests/support/generated_maps.hpp"
#include "tests/support/glm_flock.hpp"
#include "tests/support/level_scene.hpp"
#include "tests/support/race.hpp"

namespace {

constexpr float frame_dt = 1.0F / 60;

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
    for (int i = 0; i < warm_steps; ++i) flock.step(frame_dt, {}, with_tbb);
    const auto alone = [](auto& world) { world.step(frame_dt); };
    support::race(
        workload, rounds,
        {engine("steer", flock, count, alone),
         engine("steer_2_threads", flock, count, [](auto& world) { world.step(frame_dt, {}, with_tbb); }),
         engine("glm_grid", support::GlmGrid<V>(support::boids_of<V>(flock)), count, alone)});
}

// Agents on random trips among the blocks of a generated map, once all have a route.
steer::Crowd<glm::vec2> crowd_in_level(std::size_t count) {
    const steer::TileGrid grid = support::blocks_map(512);
    steer::Random random{1};
    const auto cells = support::shuffled_main_region(grid, random);
    steer::Crowd<glm::vec2> crowd;
    for (const support::Rectangle& wall : support::walls_of(grid)) crowd.obstacles.add(wall);
    for (std::size_t i = 0; i < count; ++i) {
        const auto agent =
            crowd.add({{.position = support::cell_center(cells[i]), .max_speed = 3, .radius = 0.4F}});
        crowd.set_goal(agent, support::cell_center(cells[count + i]));
    }
    crowd.search_budget = std::numeric_limits<std::size_t>::max();
    crowd.step(frame_dt);
    crowd.search_budget.reset();
    return crowd;
}

void race_crowd(const std::string& workload, steer::Crowd<glm::vec2> crowd, float dt, int warm_steps) {
    for (int i = 0; i < warm_steps; ++i) crowd.step(dt, with_tbb);
    support::race(
        workload, 15,
        {engine("steer", crowd, crowd.size(), [=](auto& world) { world.step(dt); }),
         engine("steer_2_threads", crowd, crowd.size(), [=](auto& world) { world.step(dt, with_tbb); })});
}

}  // namespace

int main() {
    tbb::task_arena(2).execute([] {
        race_flock<glm::vec2>("flock2d_100k", 100'000, 2, 9);
        race_flock<glm::vec3>("flock3d_100k", 100'000, 2, 5);
        race_flock<glm::vec2>("flock2d_10k_after_60s", 10'000, 3600, 15);
        race_flock<glm::vec3>("flock3d_10k_after_60s", 10'000, 3600, 15);
        race_flock<glm::vec2>("flock2d_1m", 1'000'000, 2, 3);
        race_crowd("crowd_100k", support::crowd_of(support::random_trips(100'000)), 0.1F, 20);
        race_crowd("level_10k", crowd_in_level(10'000), frame_dt, 120);
    });
}
