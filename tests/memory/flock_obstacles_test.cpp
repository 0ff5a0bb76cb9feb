#include <doctest/doctest.h>

#include "tests/memory/allocations.hpp"
#include "tests/support/flock_scene.hpp"

TEST_CASE("a led flock among obstacles allocates nothing once warm, however many boids hit") {
    auto flock = support::scattered_flock<glm::vec2>(500);
    flock.leader = {.position = {40, 5}};
    const steer::Obstacles<glm::vec2> none;
    const steer::Obstacles<glm::vec2> level{steer::Circle<glm::vec2>{{5, 5}, 3}};
    flock.step(0.1F, none);
    const auto warm = support::allocations();
    std::size_t contacts = 0;
    for (int i = 0; i < 10; ++i) {
        flock.step(0.1F, level);
        contacts += flock.contacts().size();
    }
    CHECK(support::allocations().calls == warm.calls);
    CHECK(contacts > 100);
}
