#include <algorithm>
#include <limits>

#include <steer/groups/flock.hpp>

#include "tests/support/common.hpp"
#include "tests/support/threads.hpp"

using glm::vec2;
using support::apart;
using support::xy;

namespace {

template <steer::Vector V>
steer::Flock<V> led_flock(bool avoid) {
    steer::Flock<V> flock({.max_speed = 8, .max_force = 30, .avoid_obstacles = avoid});
    flock.leader = {.velocity = xy<V>(3, 0)};
    steer::Random random{1};
    for (int i = 0; i < 60; ++i) flock.add(random.uniform(V(-7), V(7)));
    return flock;
}

// Leads the flock through a boulder, and returns all contacts.
template <steer::Vector V>
std::vector<steer::BoidContact<V>> lead_past_boulder(steer::Flock<V>& flock,
                                                     steer::ParallelFor threads = {}) {
    const steer::Obstacles<V> level{steer::Sphere<V>{xy<V>(25, 0), 6}};
    const auto step = steer::Scalar<V>(1) / 30;
    std::vector<steer::BoidContact<V>> contacts;
    for (int i = 0; i < 700; ++i) {
        flock.leader->position += flock.leader->velocity * step;
        flock.step(step, level, {}, threads);
        contacts.insert(contacts.end(), flock.contacts().begin(), flock.contacts().end());
    }
    return contacts;
}

}  // namespace

TEST_CASE_TEMPLATE("a flock follows behind its leader, and around an obstacle", V, glm::vec2, glm::dvec3) {
    auto flock = led_flock<V>(true);
    CHECK(lead_past_boulder(flock).empty());
    V middle(0);
    for (const V& boid : flock.positions()) {
        CHECK(apart(boid, flock.leader->position) < 16);
        const auto overlaps = [&](V other) { return apart(boid, other) < 1; };
        CHECK(std::count_if(flock.positions().begin(), flock.positions().end(), overlaps) == 1);  // itself
        middle += boid / steer::Scalar<V>(60);
    }
    CHECK(middle.x < flock.leader->position.x);
}

TEST_CASE("boids and contacts are the same on any number of threads") {
    for (const bool avoid : {false, true}) {
        auto alone = led_flock<vec2>(avoid);
        auto shared = alone;
        const auto expected = lead_past_boulder(alone);
        const auto actual = lead_past_boulder(shared, support::Threads{3});
        CHECK(expected.empty() == avoid);
        const auto same = [](const auto& a, const auto& b) {
            return a.boid == b.boid && a.point == b.point && a.impact_speed == b.impact_speed;
        };
        CHECK(std::equal(expected.begin(), expected.end(), actual.begin(), actual.end(), same));
        CHECK(std::equal(alone.positions().begin(), alone.positions().end(), shared.positions().begin()));
    }
}

TEST_CASE("a resting boid spawned inside a box is put out, with one contact that names it") {
    const steer::Obstacles<vec2> level{steer::Box<vec2>{{-5, -5}, {5, 5}}};
    steer::Flock<vec2> flock;
    flock.add({100, 0});
    const steer::BoidHandle trapped = flock.add({0, 1});
    flock.step(support::dt, level);
    REQUIRE(flock.contacts().size() == 1);
    CHECK(flock.contacts()[0].boid == trapped);
    CHECK(flock.contacts()[0].point == vec2{0, 5});
    for (int i = 0; i < 60; ++i) {
        REQUIRE(flock.positions()[1].y >= 5.5F);
        flock.step(support::dt, level);
        REQUIRE(flock.contacts().empty());
    }
}

TEST_CASE("a boid that wraps around the world does not land in an obstacle") {
    const steer::Obstacles<vec2> level{steer::Circle<vec2>{{0, 10}, 2}};
    steer::Flock<vec2> flock({.wrap = steer::Box<vec2>{{0, 0}, {20, 20}}});
    flock.add({19.99, 11}, {2, 0});
    flock.step(support::dt, level);
    CHECK(flock.contacts().size() == 1);
    CHECK(apart(flock.positions()[0], {0, 10}) >= 2.5);
}

TEST_CASE("a leader that is not finite is ignored") {
    auto flock = led_flock<vec2>(true);
    auto leaderless = flock;
    flock.leader->position.x = std::numeric_limits<float>::quiet_NaN();
    leaderless.leader.reset();
    flock.step(support::dt);
    leaderless.step(support::dt);
    CHECK(std::equal(flock.positions().begin(), flock.positions().end(), leaderless.positions().begin()));
}
