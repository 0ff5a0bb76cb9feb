// Ships with one main engine, and planes that cannot stop.

#include <steer/agent/forward_motion.hpp>
#include <steer/behaviors/avoid_agents.hpp>
#include <steer/behaviors/avoid_obstacles.hpp>
#include <steer/behaviors/follow.hpp>
#include <steer/navigation/navigate.hpp>

#include "tests/support/common.hpp"
#include "tests/support/hangar.hpp"

namespace {

// Half leave a hangar for the space behind it, and half come in from there.
struct Squadron {
    using V = glm::vec3;

    steer::NavVolume<V> volume{support::hangar<V>(45)};
    steer::RouteSearch search{};
    std::vector<steer::Vehicle<V>> bodies{};
    std::vector<steer::Route<V>> routes{};
    float least_gap = 100;

    Squadron(int count, float turn_rate) {
        for (int i = 0; i < count; ++i) {
            std::array<V, 2> ends{V(glm::ivec3(i / 16, i % 4, i / 4 % 4)) * 15.0F - 22.0F};
            ends[1] = ends[0] + V(110, 0, 0);
            if (i % 2 == 1) std::swap(ends[0], ends[1]);
            bodies.push_back({.position = ends[0],
                              .max_speed = 30,
                              .max_force = 20,
                              .radius = 2.5F,
                              .max_turn_rate = turn_rate});
            steer::order(bodies.back(), ends[1], steer::Navigation<V>(volume, search), routes.emplace_back());
        }
    }

    // Returns how many have arrived.
    std::size_t step(const auto& move) {
        std::vector<steer::Steering<V>> wishes;
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            const auto way = steer::navigate(bodies[i], steer::Navigation<V>(volume, search), routes[i],
                                             0.05F, {.arrival_distance = 2});
            wishes.push_back(steer::priority(steer::avoid_obstacles(bodies[i], volume),
                                             steer::avoid_agents(bodies[i], bodies), way));
        }
        std::size_t arrived = 0;
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            move(bodies[i], wishes[i]);
            least_gap = std::min(least_gap, steer::nearest(volume, bodies[i].position)->distance - 2.5F);
            for (std::size_t k = 0; k < i; ++k)
                least_gap = std::min(least_gap, glm::distance(bodies[i].position, bodies[k].position) - 5);
            arrived += routes[i].status == steer::TravelStatus::arrived ? 1U : 0U;
        }
        return arrived;
    }
};

}  // namespace

TEST_CASE("ships with one main engine swap places through a hangar's door, and touch nothing") {
    Squadron squadron(16, 1.5F);
    const auto move = [](auto& ship, const auto& wish) { steer::advance_by_thrust(ship, wish, 0.05F); };
    int steps = 0;
    while (squadron.step(move) < 16) REQUIRE(++steps < 2400);
    CHECK(squadron.least_gap > 0);
}

TEST_CASE("a plane follows a route out of a hangar, and then circles its goal") {
    Squadron squadron(1, 1);
    const auto move = [](auto& plane, const auto& wish) {
        steer::advance_forward(plane, wish, 0.05F, {.min_speed = 10});
    };
    int steps = 0;
    while (squadron.step(move) == 0) REQUIRE(++steps < 600);
    for (steps = 0; steps < 400; ++steps) {
        squadron.step(move);
        REQUIRE(support::apart(squadron.bodies[0].position, squadron.routes[0].goal) < 60);
    }
    CHECK(squadron.least_gap > 0);
}

TEST_CASE("a body is of the kind that last moved it") {
    steer::Vehicle<glm::vec3> body;
    steer::advance_forward(body, {}, 0.05F, {.min_speed = 1});
    CHECK((!body.has_main_engine && body.min_speed == 1));
    steer::advance_by_thrust(body, {}, 0.05F);
    CHECK((body.has_main_engine && body.min_speed == 0));
    steer::advance(body, {}, 0.05F);
    CHECK((!body.has_main_engine && body.min_speed == 0));
}

TEST_CASE("a ship docks at a station that drifts or circles, within 2 by 90 s and never 8 past") {
    using glm::vec3;
    steer::Random random{1};
    for (int trial = 0; trial < 12; ++trial) {
        CAPTURE(trial);
        const float rate = trial % 2 == 0 ? 0 : 1 / static_cast<float>(9 + trial);
        steer::Vehicle<vec3> station{.velocity = {10, 0, 0}, .max_speed = 10};
        steer::Vehicle<vec3> ship{.position = random.direction<vec3>() * 300.0F,
                                  .max_speed = 50,
                                  .max_force = 5,
                                  .radius = 2,
                                  .max_turn_rate = 1};
        const vec3 approach = steer::unit(vec3(0, 0, 10) - ship.position);
        for (int step = 1; step <= 2400; ++step) {
            steer::advance_by_thrust(ship, steer::offset_pursuit(ship, station, {0, 0, 10}), 0.05F);
            const auto heading = steer::from_angle<glm::vec2>(rate * 0.05F * static_cast<float>(step));
            station.facing = {heading.x, 0, heading.y};
            station.turning = vec3(-heading.y, 0, heading.x) * rate;
            station.velocity = station.facing * 10.0F;
            station.position += station.velocity * 0.05F;
            const vec3 offset = ship.position - steer::offset_point(station, {0, 0, 10});
            REQUIRE((glm::dot(offset, approach) < 8 && (step < 1800 || glm::length(offset) < 2)));
        }
    }
}

TEST_CASE("a bank rolls no faster than its limit, which follows the turn rate by default") {
    using glm::vec3;
    for (const std::optional<float> limit : {std::optional(0.5F), std::optional<float>()}) {
        steer::Vehicle<vec3> plane{.velocity = {50, 0, 0}, .max_turn_rate = 1, .up = {0, -1, 0.1F}};
        const vec3 before = steer::unit(plane.up);
        steer::bank(plane, {0, -10, 0}, 0.1F, {.max_roll_rate = limit});
        CHECK(steer::angle_between(before, plane.up) == doctest::Approx(double(limit.value_or(3)) * 0.1));
    }
}
