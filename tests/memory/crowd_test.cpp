#include <steer/navigation/volume_search.hpp>

#include "tests/memory/allocations.hpp"
#include "tests/support/common.hpp"
#include "tests/support/crowd_scenes.hpp"
#include "tests/support/hangar.hpp"
#include "tests/support/motor_pool.hpp"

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

TEST_CASE("vehicles on patrol do not allocate") {
    auto crowd = support::motor_pool();
    crowd.obstacles = {};
    for (std::size_t i = 0; i < crowd.size(); ++i) {
        const float lane = 30 * static_cast<float>(i);
        crowd.set_goal(crowd.handle_at(i), {-30, lane});
        crowd.queue_goal(crowd.handle_at(i), {30, lane});
        crowd.queue_goal(crowd.handle_at(i), {0, lane + 15});
        crowd.loop_goals(crowd.handle_at(i));
    }
    for (int step = 0; step < 4000; ++step) crowd.step(0.1F);
    const auto warm = support::allocations();
    for (int step = 0; step < 1000; ++step) crowd.step(0.1F);
    CHECK(support::allocations().calls == warm.calls);
}

TEST_CASE("a crowd among obstacles does not allocate as it plans again") {
    auto crowd = support::crowd_of(support::circle_trips(100, 20));
    crowd.obstacles = {steer::Segment<glm::vec2>{{-4, -4}, {-4, 4}}};
    crowd.step(0.1F);
    const auto warm = support::allocations();
    for (int i = 0; i < 400; ++i) crowd.step(0.1F);
    CHECK(support::allocations().calls == warm.calls);
}

TEST_CASE("fliers on patrol through a hangar do not allocate") {
    steer::Crowd<glm::vec3> crowd;
    crowd.obstacles = support::hangar<glm::vec3>(6);
    for (const float y : {-3.0F, 0.0F, 3.0F}) {
        const auto flier = crowd.add({{.position = {0, y, 0}, .max_speed = 8}});
        for (const float x : {12.0F, 0.0F}) crowd.queue_goal(flier, {x, y, 0});
        crowd.loop_goals(flier);
    }
    for (int step = 0; step < 2000; ++step) crowd.step(0.1F);
    const auto warm = support::allocations();
    for (int step = 0; step < 500; ++step) crowd.step(0.1F);
    CHECK(support::allocations().calls == warm.calls);
}

TEST_CASE("a search's memory follows the corners of a level, and not its size") {
    for (const float half_size : {10.0F, 10'000.0F}) {
        const steer::NavVolume<glm::dvec3> volume(
            support::hangar<glm::dvec3>(static_cast<double>(half_size), true));
        const auto before = support::allocations();
        steer::VolumeSearch<glm::dvec3> search;
        CHECK(search.find(volume, {0, 0, 0}, {2 * half_size, 0, 0}, {.radius = 0.5}) ==
              steer::RouteStatus::unreachable);
        CHECK(support::allocations().live_bytes - before.live_bytes < 8'000'000);
    }
}
