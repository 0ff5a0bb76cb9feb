#include <steer/geometry/neighbor_grid.hpp>

#include "tests/memory/allocations.hpp"
#include "tests/support/common.hpp"
#include "tests/support/flock_scene.hpp"

TEST_CASE_TEMPLATE("a flock takes at most 128 bytes a boid, and nothing more once warm", V, ALL_VECTORS) {
    const auto before = support::allocations();
    auto flock = support::scattered_flock<V>(10'000);
    flock.step(1);
    const auto warm = support::allocations();
    for (int i = 0; i < 10; ++i) flock.step(1);
    const auto after = support::allocations();
    CHECK(warm.live_bytes - before.live_bytes <= 128 * flock.size());
    CHECK(after.calls == warm.calls);
}

TEST_CASE("species allocate nothing once warm") {
    auto fish = support::scattered_flock<glm::vec2>(500);
    const auto sharks = support::scattered_flock<glm::vec2>(20);
    fish.set_scale(fish.handle_at(0), {.radius = 2});
    const auto step = [&] {
        fish.flee(sharks);
        fish.keep_apart(sharks);
        fish.step(0.1F);
    };
    step();
    const auto warm = support::allocations();
    for (int i = 0; i < 10; ++i) step();
    CHECK(support::allocations().calls == warm.calls);
}

TEST_CASE("a far outlier costs the neighbor grid no memory") {
    std::vector<glm::vec3> points(1000);
    steer::Random random;
    for (glm::vec3& point : points) point = random.uniform(glm::vec3(0), glm::vec3(10));
    steer::NeighborGrid<glm::vec3> grid(1);
    REQUIRE(grid.rebuild(points));
    points[0] = {1e30F, -1e30F, 1e30F};
    const auto before = support::allocations();
    const bool rebuilt = grid.rebuild(points);
    CHECK(support::allocations().calls == before.calls);
    CHECK(rebuilt);
}
