#include <algorithm>

#include <steer/geometry/obstacles.hpp>
#include <steer/groups/flock.hpp>

#include "tests/geometry/moved_from.hpp"
#include "tests/support/common.hpp"

using glm::vec2;

namespace {

// A flock that has just been put out of a rock, so that it has contacts and a sorted copy of its boids.
steer::Flock<vec2> used_flock() {
    steer::Flock<vec2> flock;
    steer::Random random{4};
    for (int i = 0; i < 40; ++i) flock.add(random.uniform(vec2(-5), vec2(5)), random.direction<vec2>());
    flock.step(support::dt, steer::Obstacles<vec2>{steer::Circle<vec2>{{0, 0}, 4}});
    REQUIRE_FALSE(flock.contacts().empty());
    return flock;
}

// Refills an emptied flock where the rock was, and steps it beside a new flock, among other obstacles.
void check_flies_as_new(steer::Flock<vec2>& flock) {
    REQUIRE(flock.size() == 0);
    const steer::Obstacles<vec2> elsewhere{steer::Circle<vec2>{{100, 0}, 4}};
    steer::Flock<vec2> fresh;
    for (auto* each : {&flock, &fresh}) {
        for (int i = 0; i < 5; ++i) REQUIRE(each->add({i, 0}, {0, 1}));
        each->step(support::dt, elsewhere);
    }
    CHECK(flock.contacts().empty());
    CHECK(flock.index_of(flock.handle_at(4)) == 4);
    CHECK(std::equal(fresh.positions().begin(), fresh.positions().end(), flock.positions().begin()));
}

}  // namespace

TEST_CASE("a moved-from flock is empty and works") {
    reference::for_each_moved_from(used_flock(), [](steer::Flock<vec2>& flock) {
        CHECK(flock.contacts().empty());
        flock.step(support::dt);
        check_flies_as_new(flock);
    });
}

TEST_CASE("a flock keeps nothing of its former boids or obstacles") {
    auto flock = used_flock();
    while (flock.size() > 0) flock.remove(flock.handle_at(0));
    check_flies_as_new(flock);
}

TEST_CASE("a flock can be given its own positions and velocities") {
    steer::Flock<vec2> flock;
    const steer::BoidHandle first = flock.add({1, 2}, {3, 4});
    for (int i = 0; i < 5000; ++i) flock.add(flock.positions().back(), flock.velocities().back());
    CHECK(std::count(flock.positions().begin(), flock.positions().end(), vec2(1, 2)) == 5001);
    CHECK(std::count(flock.velocities().begin(), flock.velocities().end(), vec2(3, 4)) == 5001);
    flock.move(first, flock.velocities()[0], flock.positions()[0]);
    CHECK(flock.positions()[0] == vec2(3, 4));
    CHECK(flock.velocities()[0] == vec2(1, 2));
}

TEST_CASE("a boid that is added or moved without a velocity is at rest") {
    steer::Flock<vec2> flock;
    const steer::BoidHandle boid = flock.add({1, 1});
    CHECK(flock.velocities()[0] == vec2(0));
    flock.move(boid, {1, 1}, {1, 0});
    CHECK(flock.velocities()[0] == vec2(1, 0));
    flock.move(boid, {2, 2});
    CHECK(flock.velocities()[0] == vec2(0));
}
