// `arrive` under `priority` with `avoid_obstacles`, against the same rule written by hand in glm for circles.

#include <cmath>
#include <cstdlib>

#include <steer/agent/motion.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/avoid_obstacles.hpp>

#include "tests/support/glm_avoidance.hpp"
#include "tests/support/race.hpp"

namespace {

using V = glm::vec2;

struct Scene {
    std::vector<steer::Circle<V>> rocks;
    std::vector<steer::Vehicle<V>> agents;
    std::vector<V> goals;

    template <class Rocks>
    [[nodiscard]] steer::Steering<V> wish(std::size_t i, const Rocks& obstacles) const {
        return steer::priority(steer::avoid_obstacles(agents[i], obstacles),
                               steer::arrive(agents[i], goals[i]));
    }
};

// 10,000 agents, five seconds into trips among 16 rocks.
Scene scene_under_way() {
    Scene scene;
    steer::Random random{1};
    for (int i = 0; i < 16; ++i) {
        const V center = V(i % 4, i / 4) * 15.0F - 22.5F + random.uniform(V(-3), V(3));
        scene.rocks.push_back({center, random.uniform(1.0F, 3.0F)});
    }
    while (scene.agents.size() < 10'000) {
        const V start = random.uniform(V(-30), V(30));
        const V goal = random.uniform(V(-30), V(30));
        if (steer::nearest(scene.rocks, start, 1) || steer::nearest(scene.rocks, goal, 1)) continue;
        scene.agents.push_back({.position = start, .max_speed = 4});
        scene.goals.push_back(goal);
    }
    for (int step = 0; step < 150; ++step) {
        for (std::size_t i = 0; i < scene.agents.size(); ++i)
            steer::advance(scene.agents[i], scene.wish(i, scene.rocks), 1.0F / 30);
    }
    return scene;
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): a throw should end the benchmark
    const Scene scene = scene_under_way();
    steer::Obstacles<V> set;
    for (const auto& rock : scene.rocks) set.add(rock);
    const std::size_t count = scene.agents.size();
    const auto time = [&](std::vector<V>& velocities, const auto& velocity_of) {
        velocities.resize(count);
        const double total = support::nanoseconds([&] {
            for (std::size_t i = 0; i < count; ++i) velocities[i] = velocity_of(i);
        });
        return total / static_cast<double>(count);
    };
    std::vector<V> ours;
    std::vector<V> by_hand;
    support::race(
        "arrive_avoid", 41,
        {{"steer",
          [&] { return time(ours, [&](std::size_t i) { return scene.wish(i, scene.rocks).velocity; }); }},
         {"steer_set",
          [&] { return time(ours, [&](std::size_t i) { return scene.wish(i, set).velocity; }); }},
         {"glm", [&] {
              return time(by_hand, [&](std::size_t i) {
                  return support::glm_wish(scene.agents[i], scene.goals[i], scene.rocks);
              });
          }}});

    // Rounding may decide a tie between two sides the other way.
    std::size_t differing = 0;
    for (std::size_t i = 0; i < count; ++i) differing += glm::distance(ours[i], by_hand[i]) > 0.05F ? 1U : 0U;
    if (differing <= count / 200) return 0;
    std::fprintf(stderr, "behaviors: the engines disagree on %zu agents\n", differing);
    return 1;
}
