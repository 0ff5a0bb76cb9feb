#include <cstddef>
#include <optional>

#include <steer/groups/flock.hpp>

#include "tests/support/common.hpp"
#include "tests/support/threads.hpp"

using glm::vec2;

namespace {

// A world that counts the casts that go farther than a boid looks ahead.
struct LongCastCounter {
    const steer::Obstacles<vec2>& obstacles;
    int& long_casts;

    friend std::optional<steer::Hit<vec2>> cast(const LongCastCounter& world,
                                                const steer::Sweep<vec2>& sweep) {
        if (glm::distance(sweep.from, sweep.to) > 20) ++world.long_casts;
        return steer::cast(world.obstacles, sweep);
    }
    friend std::optional<steer::Hit<vec2>> nearest(const LongCastCounter& world, vec2 point, float reach) {
        return steer::nearest(world.obstacles, point, reach);
    }
};

}  // namespace

TEST_CASE("few boids of a large flock cast across the level in any one step") {
    steer::Random random{1};
    steer::Obstacles<vec2> forest;
    for (int i = 0; i < 1000; ++i) forest.add(steer::Circle<vec2>{random.uniform(vec2(-200), vec2(200)), 1});
    steer::Flock<vec2> flock;
    for (int i = 0; i < 10000; ++i) flock.add(random.uniform(vec2(-200), vec2(200)));
    flock.leader = {.position = {200, 0}};
    for (int step = 0; step < 3; ++step) {
        int long_casts = 0;
        flock.step(support::dt, LongCastCounter{forest, long_casts});
        // One boid in 84 has its turn, and casts at most 17 times.
        CHECK(long_casts > 0);
        CHECK(long_casts <= 120 * 17);
    }
}

TEST_CASE("a flock that takes turns to look gets around a wide wall, the same on any number of threads") {
    const steer::Obstacles<vec2> wall{steer::Segment<vec2>{{25, -25}, {25, 25}}};
    steer::Flock<vec2> flock({.max_speed = 8, .max_force = 30});
    steer::Random random{2};
    for (int i = 0; i < 300; ++i) flock.add(random.uniform(vec2(-12), vec2(12)));
    flock.leader = {.position = {60, 0}};
    const float dt = 1.0F / 30;
    for (int step = 0; step < 600; ++step) {
        auto copy = step % 100 == 1 ? std::optional(flock) : std::nullopt;
        flock.step(dt, wall);
        REQUIRE(flock.contacts().empty());
        if (!copy) continue;
        copy->step(dt, wall, {}, support::Threads{3});
        for (std::size_t i = 0; i < flock.size(); ++i) REQUIRE(copy->positions()[i] == flock.positions()[i]);
    }
    for (const vec2& boid : flock.positions()) CHECK(boid.x > 25);
}

TEST_CASE("a detour stays with its boid when others are removed") {
    steer::detail::Detours<vec2> detours;
    const auto numbered = [](std::size_t index) { return vec2(static_cast<float>(index), 1); };
    detours.update(3, 1, 1, numbered, {});
    const auto direction = [&](std::size_t index) {
        return detours.wish(index, {.max_speed = 1}, {100, 0}, 1).velocity;
    };
    detours.remove(0, 2);
    CHECK(direction(0) == vec2(2, 1));
    CHECK(direction(2) == vec2(0));
    // A boid that was added since the update has no detour, wherever it goes.
    detours.remove(1, 2);
    CHECK(direction(1) == vec2(0));
}
