#include <algorithm>

#include <steer/behaviors/arrive.hpp>

#include "tests/support/common.hpp"

using glm::vec2;
using support::apart;
using support::dt;

namespace {

struct Arrival {
    steer::Vehicle<vec2> vehicle;
    float farthest = 0;
    int reversals = 0;  // of the acceleration
};

Arrival arrive_at(steer::Vehicle<vec2> start, float goal, float step, int steps,
                  const steer::ArriveOptions<float>& options = {}) {
    Arrival run{start};
    float last_change = 0;
    for (int i = 0; i < steps; ++i) {
        const float before = run.vehicle.velocity.x;
        steer::advance(run.vehicle, steer::arrive(run.vehicle, {goal, 0}, options), step);
        run.farthest = std::max(run.farthest, run.vehicle.position.x);
        const float change = run.vehicle.velocity.x - before;
        if (std::abs(change) < 1e-5F) continue;
        run.reversals += change * last_change < 0 ? 1 : 0;
        last_change = change;
    }
    return run;
}

void check_rests_at(const Arrival& run, float goal) {
    CHECK(run.farthest <= goal * 1.00001F);
    CHECK(apart(run.vehicle.position, {goal, 0}) < 1e-5 * static_cast<double>(goal));
    CHECK(run.vehicle.velocity == vec2(0));
    CHECK(run.reversals <= 2);
}

}  // namespace

TEST_CASE("swings about the goal") { check_rests_at(arrive_at({.max_speed = 5}, 10, dt, 240), 10); }

TEST_CASE("output flips each frame") { check_rests_at(arrive_at({.response_time = 0.01F}, 1, 0.1F, 50), 1); }

TEST_CASE("rings in per-frame units") {
    check_rests_at(arrive_at({.max_speed = 6, .max_force = 0.3F}, 200, 1, 70), 200);
}

TEST_CASE("slowing radius too short") {
    check_rests_at(arrive_at({.max_speed = 12, .max_force = 3}, 60, dt, 720), 60);
    check_rests_at(arrive_at({.max_speed = 12, .max_force = 3}, 60, dt, 720, {.slowing_radius = 1}), 60);
}

TEST_CASE("coasts or spins at the goal") {
    for (const vec2 velocity : {vec2(0.3F, 0), vec2(-0.3F, 0), vec2(0, 0.3F)}) {
        const vec2 facing = glm::normalize(velocity);
        const Arrival run = arrive_at({.velocity = velocity, .facing = facing}, 0.05F, dt, 60);
        CHECK(run.vehicle.velocity == vec2(0));
        CHECK(glm::dot(run.vehicle.facing, facing) > std::cos(steer::pi<float> / 180));
    }
}

TEST_CASE("arrive stops at the stop radius, and slows from the slowing radius") {
    const Arrival run = arrive_at({}, 10, dt, 900, {.stop_radius = 3, .slowing_radius = 7});
    check_rests_at(run, 7);
    CHECK(steer::has_arrived(run.vehicle, {10, 0}, {.stop_radius = 3}));
    CHECK_FALSE(steer::has_arrived(run.vehicle, {10, 0}));
    CHECK_FALSE(steer::has_arrived(steer::Vehicle<vec2>{.velocity = {1, 0}}, {0, 0}));
    // Slowing evenly, a quarter of the distance is left at half the speed.
    CHECK(steer::arrive(steer::Vehicle<vec2>{}, {2, 0}, {.slowing_radius = 8}).velocity == vec2(1, 0));
}

TEST_CASE_TEMPLATE("any vehicle at any frame rate arrives at exact rest, and from rest never overshoots", V,
                   ALL_VECTORS) {
    using T = steer::Scalar<V>;
    steer::Random random{1};
    for (int trial = 0; trial < 150; ++trial) {
        auto vehicle = support::random_vehicle<V>(random);
        const bool from_rest = vehicle.velocity == V(0);
        const V goal = random.uniform(V(-10), V(10));
        const V way = glm::normalize(goal - vehicle.position);
        const T acceleration = vehicle.max_force / vehicle.mass;
        const T enough = 2 * (40 / vehicle.max_speed + 4 * vehicle.max_speed / acceleration + 1);
        const int steps = 40 + static_cast<int>(random.next() % 3000);
        for (int i = 0; i < steps; ++i) {
            steer::advance(vehicle, steer::arrive(vehicle, goal), enough / static_cast<T>(steps));
            if (from_rest) REQUIRE(glm::dot(vehicle.position - goal, way) < T(1e-4));
        }
        CAPTURE(trial);
        REQUIRE(vehicle.velocity == V(0));
        REQUIRE(apart(vehicle.position, goal) < 1e-4);
    }
}

TEST_CASE("leave comes to rest at its distance, also from the point itself") {
    steer::Vehicle<vec2> vehicle{.position = {3, 3}};
    for (int i = 0; i < 300; ++i) steer::advance(vehicle, steer::leave(vehicle, {3, 3}, {.distance = 4}), dt);
    CHECK(apart(vehicle.position, {3, 3}) == doctest::Approx(4));
    CHECK(vehicle.velocity == vec2(0));
}
