#include "tests/memory/allocations.hpp"
#include "tests/support/common.hpp"
#include "tests/support/crowd_scenes.hpp"

TEST_CASE("a crowd takes at most 512 bytes an agent, and nothing more once warm") {
    const auto trips = support::random_trips(10'000);
    const auto before = support::allocations();
    auto crowd = support::crowd_of(trips);
    crowd.step(0.1F);
    const auto warm = support::allocations();
    for (int i = 0; i < 10; ++i) crowd.step(0.1F);
    CHECK(support::allocations().calls == warm.calls);
    CHECK(warm.live_bytes - before.live_bytes <= 512 * crowd.size());
}

TEST_CASE("a crowd among obstacles does not allocate as it plans again") {
    auto crowd = support::crowd_of(support::circle_trips(100, 20));
    crowd.obstacles = {steer::Segment<glm::vec2>{{-4, -4}, {-4, 4}}};
    crowd.step(0.1F);
    const auto warm = support::allocations();
    for (int i = 0; i < 400; ++i) crowd.step(0.1F);
    CHECK(support::allocations().calls == warm.calls);
}
