#include <cmath>

#include <doctest/doctest.h>

#include <steer/agent/motion.hpp>

#include "tests/support/common.hpp"

using glm::dvec2;
using glm::dvec3;
using support::apart;

namespace {

constexpr double degree = steer::pi<double> / 180;

template <steer::Vector V>
V heading(double degrees) {
    return support::xy<V>(std::cos(degrees * degree), std::sin(degrees * degree));
}

template <steer::Vector V>
double radians_apart(V a, V b) {
    return 2 * std::atan2(apart(a, b), apart(a, -b));
}

template <steer::Vector V>
void check_frame(const steer::Vehicle<V>& vehicle) {
    REQUIRE(glm::length(vehicle.facing) == doctest::Approx(1));
    REQUIRE(glm::length(vehicle.up) == doctest::Approx(1));
    REQUIRE(glm::dot(vehicle.facing, vehicle.up) == doctest::Approx(0));
}

}  // namespace

TEST_CASE_TEMPLATE("turns keep their limits and never overshoot", V, ALL_VECTORS) {
    using T = steer::Scalar<V>;
    steer::Random random{4};
    for (int trial = 0; trial < 30; ++trial) {
        const double step = trial % 2 == 0 ? 0.02 : 0.25;
        const double max_rate = random.uniform(1.0, 6.0);
        const double max_acceleration = random.uniform(1.0, 20.0);
        steer::Vehicle<V> vehicle{.response_time = random.uniform(T(0), T(0.2)),
                                  .facing = random.direction<V>(),
                                  .max_turn_rate = static_cast<T>(max_rate),
                                  .max_turn_acceleration = static_cast<T>(max_acceleration)};
        const V start = vehicle.facing;
        const V wanted = trial < 4 ? -start : random.direction<V>();
        double turned = 0;
        double last_rate = 0;
        for (int i = 0; i * step < 7; ++i) {
            const V before = vehicle.facing;
            turn(vehicle, {.facing = wanted, .facing_strength = 1}, static_cast<T>(step));
            const double rate = radians_apart(before, vehicle.facing) / step;
            REQUIRE(rate < max_rate + 1e-4);
            REQUIRE(std::abs(rate - last_rate) < max_acceleration * step + 1e-4);
            turned += rate * step;
            last_rate = rate;
        }
        check_frame(vehicle);
        REQUIRE(apart(vehicle.facing, wanted) < 1e-4);
        REQUIRE(std::abs(turned - radians_apart(start, wanted)) < 1e-4);
    }
}

TEST_CASE("turns the long way: from 355 to 5 degrees is +10") {
    steer::Vehicle<dvec2> vehicle{.facing = heading<dvec2>(355), .max_turn_rate = 4 * degree};
    for (const double expected : {359, 3, 5, 5}) {
        turn(vehicle, {.facing = heading<dvec2>(5), .facing_strength = 1}, 1);
        CHECK(apart(vehicle.facing, heading<dvec2>(expected)) < 1e-12);
    }
}

TEST_CASE_TEMPLATE("a facing that has been reached holds perfectly still", V, glm::vec2, glm::vec3) {
    for (const double degrees : {-90, -30, 50, 180}) {
        steer::Vehicle<V> vehicle;
        const steer::Steering<V> wish{.facing = heading<V>(degrees), .facing_strength = 1};
        for (int i = 0; i < 300; ++i) turn(vehicle, wish, support::dt);
        const V settled = vehicle.facing;
        for (int i = 0; i < 20; ++i) {
            turn(vehicle, wish, support::dt);
            REQUIRE(vehicle.facing == settled);
            REQUIRE(vehicle.turning == V(0));
        }
    }
}

TEST_CASE("without a wish it faces the way it moves, and holds still at rest") {
    steer::Vehicle<dvec2> vehicle{.velocity = {0, 1}};
    turn(vehicle, {}, 1);
    for (const dvec2 velocity : {dvec2{0, 0}, {-0.001, 0}}) {
        vehicle.velocity = velocity;
        turn(vehicle, {}, 1);
        CHECK(apart(vehicle.facing, {0, 1}) < 1e-12);
    }
}

TEST_CASE_TEMPLATE("rolls over when vertical: the frame follows a full loop", V, glm::vec3, glm::dvec3) {
    steer::Vehicle<V> vehicle;
    for (int degrees = 1; degrees <= 360; ++degrees) {
        advance(vehicle, {heading<V>(degrees), 1}, 1);
        check_frame(vehicle);
        REQUIRE(apart(vehicle.up, heading<V>(degrees + 90)) < 1e-4);
    }
}

TEST_CASE("a steady turn banks by atan(speed * turn rate / gravity), and levels out after") {
    for (const double lean : {0.0, 0.5, 1.0}) {
        const double step = 0.01;
        const double rate = 0.5;
        steer::Vehicle<dvec3> plane{.max_speed = 20, .up = {0, 0, 1}};
        const auto fly = [&](double angle) {
            plane.velocity = 20.0 * heading<dvec3>(angle / degree);
            turn(plane, {}, step);
            bank(plane, {0, 0, -9.8}, step, {.lean = lean});
        };
        for (int i = 0; i < 600; ++i) fly(rate * step * i);
        const dvec3 inward{-plane.facing.y, plane.facing.x, 0};
        const double roll = std::atan2(glm::dot(plane.up, inward), plane.up.z);
        CHECK(roll == doctest::Approx(std::atan(lean * 20 * rate / 9.8)));
        check_frame(plane);
        for (int i = 0; i < 600; ++i) fly(3);
        CHECK(apart(plane.up, {0, 0, 1}) < 1e-6);
    }
}

TEST_CASE("flying straight up does not roll") {
    steer::Vehicle<dvec3> rocket{.velocity = {0, 2, 0}, .facing = {0, 1, 0}, .up = {1, 0, 0}};
    bank(rocket, {0, -9.8, 0}, 1);
    CHECK(rocket.up == dvec3{1, 0, 0});
}

TEST_CASE("the orientation is a right-handed frame, also where up equals the facing") {
    const auto frame = orientation(steer::Vehicle<dvec3>{.facing = {0, 0, 2}, .up = {0, 1, 1}});
    CHECK(apart(frame[0], {0, 0, 1}) < 1e-12);
    CHECK(apart(frame[1], {0, 1, 0}) < 1e-12);
    CHECK(apart(frame[2], {-1, 0, 0}) < 1e-12);
    CHECK(glm::determinant(orientation(steer::Vehicle<dvec3>{.facing = {0, 1, 0}})) == doctest::Approx(1));
}
