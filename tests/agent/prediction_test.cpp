#include <algorithm>
#include <cmath>
#include <optional>

#include <doctest/doctest.h>

#include <steer/agent/prediction.hpp>

#include "tests/support/common.hpp"

using glm::dvec2;
using support::apart;

namespace {

// The least positive root of |offset + velocity * t| = speed * t.
template <steer::Vector V>
std::optional<double> meeting_time(V offset, V velocity, double speed) {
    const double a = glm::dot(velocity, velocity) - speed * speed;
    const double b = glm::dot(offset, velocity);
    const double root = std::sqrt(b * b - a * glm::dot(offset, offset));
    const double time = (-b - root) / a;
    return time > 0 ? std::optional(time) : std::nullopt;
}

}  // namespace

TEST_CASE_TEMPLATE("intercepts solve the quadratic", V, ALL_VECTORS) {
    using Exact = glm::vec<steer::dimensions<V>, double>;
    steer::Random random{5};
    for (int i = 0; i < 300; ++i) {
        const V from = random.uniform(V(-10), V(10));
        const steer::Vehicle<V> target{random.uniform(V(-10), V(10)), random.uniform(V(-3), V(3))};
        const auto expected = meeting_time(Exact(target.position - from), Exact(target.velocity), 2);
        const auto point = intercept_point(from, 2, target);
        REQUIRE(point.has_value() == expected.has_value());
        if (!point) continue;
        REQUIRE(intercept_time(from, 2, target).value() == doctest::Approx(*expected).epsilon(1e-3));
        const Exact meeting = Exact(target.position) + Exact(target.velocity) * *expected;
        REQUIRE(apart(Exact(*point), meeting) < 1e-3 * *expected);
    }
}

TEST_CASE("aims behind itself: head-on prey is met between the two") {
    const steer::Vehicle<dvec2> prey{.position = {1, 0}, .velocity = {-6, 0}};
    CHECK(intercept_point({0, 0}, 2, prey) == dvec2{0.25, 0});
    CHECK(intercept_time({1, 0}, 2, prey) == 0.0);
}

TEST_CASE_TEMPLATE("no intercept exists: prey that runs away as fast or faster", V, glm::vec2, glm::dvec3) {
    steer::Random random{6};
    int caught = 0;
    for (int i = 0; i < 500; ++i) {
        steer::Vehicle<V> prey{random.uniform(V(-10), V(10)), random.direction<V>() * V(3)};
        if (glm::dot(prey.position, prey.velocity) < 0) prey.velocity = -prey.velocity;
        caught += intercept_time(V(0), 3, prey) || intercept_time(V(0), 2, prey) ? 1 : 0;
    }
    CHECK(caught == 0);
    CHECK_FALSE(intercept_time(V(1), 0, steer::Vehicle<V>{}));
}

TEST_CASE_TEMPLATE("the closest approach is the least of the squared distance", V, glm::dvec2, glm::dvec3) {
    steer::Random random{7};
    for (int i = 0; i < 200; ++i) {
        const auto a = support::random_vehicle<V>(random);
        const auto b = support::random_vehicle<V>(random);
        const V offset = b.position - a.position;
        const V velocity = b.velocity - a.velocity;
        const double time =
            velocity == V(0) ? 0 : std::max(0.0, -glm::dot(offset, velocity) / glm::dot(velocity, velocity));
        const auto approach = closest_approach(a, b);
        REQUIRE(approach.time == doctest::Approx(time));
        REQUIRE(approach.distance == doctest::Approx(glm::length(offset + velocity * time)));
        REQUIRE(apart(approach.offset, offset + velocity * time) < 1e-9);
    }
}

TEST_CASE("needless dodge: the miss distance is 3") {
    const steer::Vehicle<dvec2> other{.position = {10, 3}, .velocity = {-2, 0}};
    CHECK(closest_approach(steer::Vehicle<dvec2>{}, other).time == 5);
    CHECK(closest_approach(steer::Vehicle<dvec2>{}, other).distance == 3);
    CHECK(predicted_position(other, 5) == dvec2{0, 3});
    CHECK(closest_approach(other, other).time == 0);
}
