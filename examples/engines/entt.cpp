// With EnTT, a component of the game's own is the one who steers, and steering is a few systems. Couriers
// cross a square full of strollers, and are destroyed once they rest on their goals.

#include <algorithm>
#include <cstdint>
#include <cstdio>

#include <entt/entity/registry.hpp>

#include <steer/agent/blend.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/stay_within.hpp>
#include <steer/behaviors/wander.hpp>
#include <steer/groups/crowd_solver.hpp>

#include "outcome.hpp"

using V = glm::vec2;
constexpr float frame_time = 1.0F / 60;

// All that move have a Walker. Whether an entity also has a Goal or a Wander decides what it does.
struct Walker {
    V at;
    V speed{0};
    steer::Steering<V> wish{};
    steer::CrowdMemory<V> memory{};
};
struct Goal {
    V point;
};
using Wander = steer::Wander<V>;

template <>
struct steer::EntityTraits<Walker> {
    static Vehicle<V> get(const Walker& walker) { return {.position = walker.at, .velocity = walker.speed}; }
    static void set(Walker& walker, const Vehicle<V>& moved) {
        walker.at = moved.position;
        walker.speed = moved.velocity;
    }
};

namespace {

entt::entity spawn(entt::registry& registry, V position) {
    const entt::entity entity = registry.create();
    registry.emplace<Walker>(entity, position);
    return entity;
}

void stroll(entt::registry& registry, const steer::Box<V>& square) {
    registry.view<Walker, Wander>().each([&](Walker& walker, Wander& state) {
        walker.wish = steer::priority(steer::stay_within(walker, square),
                                      steer::wander(walker, state, frame_time, {.speed = 1}));
    });
}

// No component points at another, so nothing needs to be told of those that are destroyed.
void deliver(entt::registry& registry) {
    registry.view<Walker, const Goal>().each([&](entt::entity entity, Walker& walker, const Goal& goal) {
        walker.wish = steer::arrive(walker, goal.point);
        if (steer::has_arrived(walker, goal.point)) registry.destroy(entity);
    });
}

}  // namespace

int main() {
    entt::registry registry;
    constexpr int couriers = 24;
    for (int i = 0; i < couriers; ++i) {
        const V way = steer::from_angle<V>(2 * steer::pi<float> * static_cast<float>(i) / couriers);
        registry.emplace<Goal>(spawn(registry, 15.0F * way), Goal{-15.0F * way});
        const auto seed = static_cast<std::uint64_t>(i);
        if (i % 2 == 0) registry.emplace<Wander>(spawn(registry, 5.0F * way), Wander{.random = {seed}});
    }

    steer::CrowdSolver<V> solver;
    float time = 0;
    float overlap = 0;
    while (time < 60 && !registry.storage<Goal>().empty()) {
        deliver(registry);
        stroll(registry, {{-8, -8}, {8, 8}});
        // This moves everyone without overlap. If they may overlap, steer::advance on each is enough.
        solver.step(registry.storage<Walker>(), &Walker::wish, &Walker::memory, frame_time);
        time += frame_time;
        overlap = std::max(overlap, outcome::overlap(registry.storage<Walker>()));
    }

    const int arrived = couriers - static_cast<int>(registry.storage<Goal>().size());
    std::printf("entt: %d of %d arrived in %.1f s among %zu strollers, overlap %.2f%% of a radius\n", arrived,
                couriers, static_cast<double>(time), registry.view<Wander>().size(),
                static_cast<double>(100 * overlap));
    return arrived == couriers && overlap <= outcome::allowed_overlap ? 0 : 1;
}
