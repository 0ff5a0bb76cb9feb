#include <algorithm>
#include <limits>

#include <steer/behaviors/seek.hpp>

#include "tests/support/common.hpp"
#include "tests/support/flock_scene.hpp"
#include "tests/support/glm_flock.hpp"
#include "tests/support/threads.hpp"

using glm::vec2;
using support::apart;

TEST_CASE_TEMPLATE("the flock and the benchmark's grid agree with all pairs", V, ALL_VECTORS) {
    const auto step = static_cast<steer::Scalar<V>>(support::dt);
    auto flock = support::scattered_flock<V>(700);
    const auto start = support::boids_of<V>(flock);
    support::GlmGrid<V> grid(start);
    flock.step(step);
    grid.step(step);
    for (const auto& from_grid : grid.boids) {
        const auto& boid = start[from_grid.id];
        support::BoidSums<V> sums;
        for (const auto& other : start) {
            const V offset = other.position - boid.position;
            if (glm::dot(offset, offset) < 1) sums.add(offset, glm::dot(offset, offset), other.velocity);
        }
        const auto expected = sums.advance(boid, step);
        REQUIRE(apart(from_grid.velocity, expected.velocity) < 1e-5);
        REQUIRE(apart(flock.velocities()[boid.id], expected.velocity) < 1e-5);
        REQUIRE(apart(flock.positions()[boid.id], expected.position) < 1e-5);
    }
}

TEST_CASE_TEMPLATE("boids keep within their force and speed limits, whatever they wish", V, ALL_VECTORS) {
    using T = steer::Scalar<V>;
    auto flock = support::scattered_flock<V>(200);
    const auto wild = [](std::size_t i, const steer::Vehicle<V>&) {
        return steer::Steering<V>{V(i % 2 == 0 ? T(1e30) : std::numeric_limits<T>::quiet_NaN()), T(i % 3)};
    };
    for (int step = 0; step < 30; ++step) {
        const auto before = flock;
        flock.step(T(0.1), wild);
        for (std::size_t i = 0; i < flock.size(); ++i) {
            REQUIRE(apart(flock.velocities()[i], before.velocities()[i]) <= 0.3 * 1.0001);
            REQUIRE(apart(flock.velocities()[i], V(0)) <= 2 * 1.0001);
        }
    }
}

TEST_CASE("NaN when coincident: two boids on one spot part in opposite directions") {
    steer::Flock<vec2> flock;
    flock.add({3, 3});
    flock.add({3, 3});
    flock.step(support::dt);
    CHECK(apart(flock.velocities()[0], {0, 0}) > 0.01);
    CHECK(flock.velocities()[0] == -flock.velocities()[1]);
}

TEST_CASE("boids spawned on one point spread out until their bodies are apart") {
    steer::Flock<vec2> flock;
    for (int i = 0; i < 60; ++i) flock.add({3, 3});
    for (int step = 0; step < 1200; ++step) flock.step(support::dt);
    for (std::size_t i = 0; i < flock.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) REQUIRE(apart(flock.positions()[i], flock.positions()[j]) > 1);
    }
}

TEST_CASE("drifts toward the origin: a shifted flock feels the same forces") {
    auto flock = support::scattered_flock<glm::dvec2>(300);
    steer::Flock<glm::dvec2> shifted(flock.options);
    for (std::size_t i = 0; i < flock.size(); ++i)
        shifted.add(flock.positions()[i] + 100.0, flock.velocities()[i]);
    flock.step(0.1);
    shifted.step(0.1);
    for (std::size_t i = 0; i < flock.size(); ++i)
        REQUIRE(apart(flock.velocities()[i], shifted.velocities()[i]) < 1e-6);
}

TEST_CASE("tears at the wrap: boids attract across the seam as they do in the open") {
    const steer::FlockOptions<vec2> options{.separation_radius = 1, .wrap = {{{0, 0}, {100, 100}}}};
    steer::Flock<vec2> seam(options);
    steer::Flock<vec2> open(options);
    seam.add({99, 50});
    seam.add({1, 50});
    open.add({49, 50});
    open.add({51, 50});
    seam.step(support::dt);
    open.step(support::dt);
    CHECK(seam.velocities()[0].x > 0);
    CHECK(seam.velocities()[1].x < 0);
    CHECK(apart(seam.velocities()[0], open.velocities()[0]) < 1e-5);
}

TEST_CASE("a wrapped flock in 3D feels the same forces wherever the seams fall") {
    using glm::vec3;
    const auto open = support::scattered_flock<vec3>(1000);  // in a cube with a side of 5.9
    auto options = open.options;
    options.wrap = {vec3(0), vec3(6)};
    steer::Flock<vec3> flock(options);
    steer::Flock<vec3> shifted(options);
    for (std::size_t i = 0; i < open.size(); ++i) {
        // Multiples of 1/1024 shift without rounding.
        const vec3 position = glm::round(open.positions()[i] * 1024.0F) / 1024.0F;
        flock.add(position, open.velocities()[i]);
        shifted.add(glm::mod(position + vec3(3, 2, 1), 6.0F), open.velocities()[i]);
    }
    flock.step(support::dt);
    shifted.step(support::dt);
    for (std::size_t i = 0; i < flock.size(); ++i)
        REQUIRE(apart(flock.velocities()[i], shifted.velocities()[i]) < 1e-4);
}

TEST_CASE("freezes into a lattice: a wrapped flock keeps moving and lines up") {
    for (const float step : {1.0F / 240, support::dt, 0.1F}) {
        for (const float view : {7.0F, 4.0F}) {
            steer::Flock<vec2> flock({.field_of_view = view, .wrap = {{{0, 0}, {20, 20}}}});
            steer::Random random{3};
            for (int i = 0; i < 50; ++i) {
                const vec2 position = random.uniform(vec2(0), vec2(20));
                flock.add(position, random.direction<vec2>());
            }
            for (int i = 0; i < static_cast<int>(20 / step); ++i) flock.step(step);
            vec2 headings(0);
            float speeds = 0;
            for (const vec2 velocity : flock.velocities()) {
                headings += glm::normalize(velocity);
                speeds += glm::length(velocity);
            }
            CAPTURE(step);
            CAPTURE(view);
            CHECK(speeds / 50 >= 1);
            CHECK(glm::length(headings) / 50 >= 0.8F);
        }
    }
}

TEST_CASE("a boid does not follow one behind its field of view") {
    steer::Flock<vec2> flock({.cruise_speed = 1, .separation_radius = 1, .field_of_view = 3});
    flock.add({0, 0}, {1, 0});
    flock.add({-2, 1}, {1, 0});
    flock.step(support::dt);
    CHECK(apart(flock.velocities()[0], {1, 0}) < 1e-6);
    CHECK(flock.velocities()[1].y < 0);
}

TEST_CASE("a flock that wishes to go somewhere gets there") {
    steer::Flock<vec2> flock;
    for (int i = 0; i < 20; ++i) flock.add({i, i % 3});
    for (int step = 0; step < 2400; ++step) {
        flock.step(support::dt, [](std::size_t, const steer::Vehicle<vec2>& boid) {
            return steer::seek(boid, {0, 40});
        });
    }
    for (const vec2 position : flock.positions()) CHECK(apart(position, {0, 40}) < 6);
}

TEST_CASE("same seed diverges: any thread count and a restored copy give the same bits") {
    auto alone = support::scattered_flock<vec2>(200);
    auto threaded = alone;
    for (int step = 0; step < 1000; ++step) {
        if (step == 500) threaded = steer::Flock<vec2>(threaded);
        alone.step(support::dt);
        threaded.step(support::dt, {}, support::Threads{4});
    }
    CHECK(std::equal(alone.positions().begin(), alone.positions().end(), threaded.positions().begin()));
}

TEST_CASE("boids come and go by handle, and bad ones are refused") {
    steer::Flock<vec2> flock;
    flock.step(support::dt);
    const auto first = flock.add({1, 0});
    const auto second = flock.add({2, 0});
    CHECK_FALSE(flock.add({std::numeric_limits<float>::quiet_NaN(), 0}));
    CHECK(flock.remove(first));
    CHECK(flock.add({1e30F, 0}, {1.5F, 0}) != first);
    CHECK_FALSE(flock.remove(first));
    CHECK_FALSE(flock.move(first, {0, 0}, {0, 0}));
    CHECK(flock.index_of(second) == 0);
    CHECK(flock.handle_at(0) == second);
    CHECK(flock.move(second, {5, 5}, {1.5F, 0}));
    flock.step(1);
    CHECK(apart(flock.positions()[0], {6.5F, 5}) < 1e-5);
    CHECK(flock.positions()[1] == vec2(1e30F, 0));
}

TEST_CASE("fault: boids that are added at rest, far apart, never fly") {
    steer::Flock<vec2> flock;
    for (int i = 0; i < 50; ++i) flock.add(vec2(i % 10, i / 10) * 100.0F);
    for (int step = 0; step < 300; ++step) flock.step(support::dt);
    for (const vec2 velocity : flock.velocities()) CHECK(glm::length(velocity) > flock.options.max_speed / 4);
}

TEST_CASE("fault: boids lose a leader that crosses the edge of a world that wraps") {
    const steer::Box<vec2> world{{0, 0}, {160, 90}};
    steer::Flock<vec2> flock({.wrap = world});
    for (int i = 0; i < 30; ++i) flock.add(vec2(135 + i % 6, 43 + i / 6));
    flock.leader = {.position = {140, 45}, .velocity = {flock.options.max_speed / 2, 0}};
    for (int step = 0; step < 3600; ++step) {
        flock.leader->position += flock.leader->velocity * support::dt;
        steer::wrap(*flock.leader, world);
        flock.step(support::dt);
        for (const vec2 position : flock.positions()) {
            const float behind = std::abs(position.x - flock.leader->position.x);
            REQUIRE(std::min(behind, 160 - behind) < 15);
        }
    }
}
