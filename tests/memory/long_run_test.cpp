#include <array>

#include <steer/behaviors/orbit.hpp>
#include <steer/geometry/neighbor_grid.hpp>
#include <steer/geometry/path_progress.hpp>
#include <steer/groups/crowd.hpp>
#include <steer/groups/flock.hpp>

#include "tests/memory/allocations.hpp"
#include "tests/support/common.hpp"

namespace {

// Replaces one of a few members a million times. `add` takes a place and gives a handle.
template <class Container, class Add>
void churn(Container& container, const Add& add) {
    steer::Random random{3};
    const auto add_one = [&] { return add(random.uniform(glm::vec2(-50), glm::vec2(50))); };
    std::array<decltype(add_one()), 8> live{};
    for (auto& handle : live) handle = add_one();
    const auto first = live[0];
    std::size_t warm = 0;
    int wrong = 0;
    for (int i = 0; i < 1'000'000; ++i) {
        if (i == 1000) warm = support::allocations().calls;
        auto& handle = live[i == 0 ? 0 : random.next() % live.size()];
        if (!container.remove(handle)) ++wrong;
        handle = add_one();
        if (container.index_of(first)) ++wrong;
    }
    CHECK(support::allocations().calls == warm);
    CHECK(wrong == 0);
}

}  // namespace

TEST_CASE("a million adds and removes take no more memory and revive no handle") {
    steer::Flock<glm::vec2> flock;
    churn(flock, [&](glm::vec2 place) { return flock.add(place); });
    steer::Crowd<glm::vec2> crowd;
    churn(crowd, [&](glm::vec2 place) { return crowd.add({{.position = place}}); });
    steer::Obstacles<glm::vec2> rocks;
    churn(rocks, [&](glm::vec2 place) { return rocks.add(steer::Circle<glm::vec2>{place, 1}); });
}

TEST_CASE("a million points in and out of a neighbor grid take no more memory") {
    steer::Random random{4};
    std::vector<glm::vec2> points(200);
    steer::NeighborGrid<glm::vec2> grid(1);
    grid.rebuild(points);
    const auto warm = support::allocations().calls;
    for (std::size_t i = 0; i < 10'000; ++i) {
        points.resize(i % 201);
        for (glm::vec2& point : points) point = random.direction<glm::vec2>() * static_cast<float>(i);
        grid.rebuild(points);
    }
    CHECK(support::allocations().calls == warm);
    CHECK(grid.size() == points.size());
}

TEST_CASE("a million steps neither drift nor grow") {
    steer::Vehicle<glm::vec3> moon{.position = {10, 0, 0}, .velocity = {0, 1, 1}};
    steer::Vehicle<glm::vec2> resting;
    const steer::Path<glm::vec2> square({{0, 0}, {6, 0}, {6, 6}, {0, 6}}, {.closed = true});
    steer::PathProgress<float> progress;
    glm::vec2 on_rails(0);
    float settled = 0;
    const auto before = support::allocations().calls;
    for (int step = 0; step < 1'000'000; ++step) {
        if (step == 1000) settled = glm::length(moon.position);
        steer::advance(moon, steer::orbit(moon, {0, 0, 0}, 10), support::dt);
        steer::advance(resting, steer::arrive(resting, {3, 4}), support::dt);
        on_rails = steer::move_along(square, progress, 0.125F);
    }
    CHECK(support::allocations().calls == before);
    CHECK(std::abs(settled - 10) < 0.05F);
    CHECK(std::abs(glm::length(moon.position) - settled) < 1e-3F);
    CHECK(std::abs(glm::length(moon.facing) - 1) < 1e-6F);
    CHECK(std::abs(glm::dot(moon.facing, moon.up)) < 1e-6F);
    CHECK(resting.velocity == glm::vec2(0));
    CHECK(support::apart(resting.position, {3, 4}) < 1e-5);
    // 125,000 is 5,208 laps of 24, and 8 more.
    CHECK(progress.laps == 5208);
    CHECK(support::apart(on_rails, {6, 2}) < 1e-5);
}

TEST_CASE("a flock and a crowd neither drift nor grow in a million agent steps") {
    const steer::Box<glm::vec2> world{{0, 0}, {20, 20}};
    steer::Flock<glm::vec2> flock({.wrap = world});
    steer::Crowd<glm::vec2> crowd;
    for (const float x : {0.0F, 2.0F, 4.0F, 6.0F}) {
        flock.add({x, x}, {1, x / 6});
        crowd.set_goal(crowd.add({{.position = {x, 0}}}), {6 - x, 9});
    }
    std::size_t warm = 0;
    glm::vec2 settled(0);
    for (int step = 0; step < 125'000; ++step) {
        if (step == 2000) {
            warm = support::allocations().calls;
            settled = crowd.vehicle(0).position;
        }
        flock.step(support::dt);
        crowd.step(support::dt);
    }
    CHECK(support::allocations().calls == warm);
    CHECK(support::apart(settled, {6, 9}) < 0.01);
    CHECK(crowd.vehicle(0).position == settled);
    CHECK(steer::contains(world, flock.positions()[0]));
    CHECK(glm::length(flock.velocities()[0]) == doctest::Approx(1.5).epsilon(0.05));
}
