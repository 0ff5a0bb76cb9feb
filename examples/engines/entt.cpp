// With EnTT, steer's plain structs are the components and steering is a few systems. Couriers cross a square
// full of strollers, and are destroyed once they rest on their goals.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <vector>

#include <entt/entity/registry.hpp>

#include <steer/agent/blend.hpp>
#include <steer/agent/motion.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/stay_within.hpp>
#include <steer/behaviors/wander.hpp>
#include <steer/groups/crowd_solver.hpp>

#include "outcome.hpp"

namespace {

using V = glm::vec2;
constexpr float dt = 1.0F / 60;

// All that move have the first three. Which of the others an entity has decides what it does.
using Vehicle = steer::Vehicle<V>;
using Wish = steer::Steering<V>;
using Memory = steer::CrowdMemory<V>;
using Wander = steer::Wander<V>;
struct Goal {
    V point;
};

entt::entity spawn(entt::registry& registry, V position) {
    const entt::entity entity = registry.create();
    registry.emplace<Vehicle>(entity, Vehicle{.position = position});
    registry.emplace<Wish>(entity);
    registry.emplace<Memory>(entity);
    return entity;
}

void head_for_goals(entt::registry& registry) {
    registry.view<const Vehicle, const Goal, Wish>().each(
        [](const Vehicle& vehicle, const Goal& goal, Wish& wish) {
            wish = steer::arrive(vehicle, goal.point);
        });
}

void stroll(entt::registry& registry, const steer::Box<V>& square) {
    registry.view<const Vehicle, Wander, Wish>().each([&](const Vehicle& vehicle, Wander& state, Wish& wish) {
        wish = steer::priority(steer::stay_within(vehicle, square),
                               steer::wander(vehicle, state, dt, {.speed = 1}));
    });
}

// Moves everyone by their wish without overlap. If they may overlap, steer::advance on each is enough.
// EnTT stores components in pages and the solver reads spans, so they are copied through buffers that it
// keeps.
struct Movement {
    steer::CrowdSolver<V> solver;
    std::vector<steer::CrowdAgent<V>> agents;
    std::vector<Wish> wishes;
    std::vector<Memory> memories;
    std::vector<V> velocities;

    void run(entt::registry& registry) {
        const auto movers = registry.view<Vehicle, const Wish, Memory>();
        agents.clear();
        wishes.clear();
        memories.clear();
        movers.each([&](const Vehicle& vehicle, const Wish& wish, const Memory& memory) {
            agents.push_back({vehicle});
            wishes.push_back(wish);
            memories.push_back(memory);
        });
        velocities.resize(agents.size());
        solver.solve({agents, wishes, memories, velocities}, dt);

        std::size_t i = 0;
        movers.each([&](Vehicle& vehicle, const Wish& wish, Memory& memory) {
            memory = memories[i];
            vehicle.velocity = velocities[i];
            vehicle.position += vehicle.velocity * dt;
            steer::turn(vehicle, wish, dt);
            ++i;
        });
    }
};

// Returns how many it destroyed. No component points at another, so nothing else needs to be told.
int destroy_arrived(entt::registry& registry) {
    int count = 0;
    registry.view<const Vehicle, const Goal>().each(
        [&](entt::entity entity, const Vehicle& vehicle, const Goal& goal) {
            if (!steer::has_arrived(vehicle, goal.point)) return;
            registry.destroy(entity);
            ++count;
        });
    return count;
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

    Movement movement;
    int arrived = 0;
    float time = 0;
    float overlap = 0;
    while (time < 60 && arrived < couriers) {
        head_for_goals(registry);
        stroll(registry, {{-8, -8}, {8, 8}});
        movement.run(registry);
        arrived += destroy_arrived(registry);
        time += dt;
        overlap = std::max(overlap, outcome::overlap(movement.agents));
    }

    std::printf("entt: %d of %d arrived in %.1f s among %zu strollers, overlap %.2f%% of a radius\n", arrived,
                couriers, static_cast<double>(time), registry.view<Wander>().size(),
                static_cast<double>(100 * overlap));
    return arrived == couriers && overlap <= outcome::allowed_overlap ? 0 : 1;
}
