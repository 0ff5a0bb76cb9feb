#include <limits>
#include <vector>

#include <steer/geometry/path_progress.hpp>
#include <steer/geometry/polyline.hpp>

#include "tests/support/common.hpp"

using doctest::Approx;
using glm::dvec2;
using support::apart;

TEST_CASE("a polyline is measured by arc length") {
    const steer::Path<dvec2> path({{0, 0}, {3, 4}, {3, 14}}, {.widths = {{1, 2}, {3, 2}, {3, 0}}});
    CHECK(path.length() == 15);
    CHECK(apart(path.point_at(2.5), {1.5, 2}) < 1e-12);
    CHECK(path.point_at(99) == dvec2(3, 14));
    CHECK(path.point_at(-1) == dvec2(0, 0));
    CHECK(path.tangent_at(6) == dvec2(0, 1));
    CHECK(path.curvature_at(5) == Approx(std::atan2(3, 4) / 7.5));
    CHECK(path.width_at(2.5).left == 2);
    CHECK(path.width_at(10).right == 1);
}

TEST_CASE_TEMPLATE("a spline through points of a circle has its length, tangent and curvature", V,
                   ALL_VECTORS) {
    using T = steer::Scalar<V>;
    std::vector<V> points(24);
    for (int i = 0; V & point : points) {
        const double angle = -steer::pi<double> * i++ / 12;
        point = support::xy<V>(10 * std::cos(angle), 10 * std::sin(angle));
    }
    const steer::Path<V> ring(points, {.closed = true, .smooth = true});
    CHECK(ring.length() == Approx(20 * steer::pi<double>).epsilon(1e-4));
    for (int i = -70; i < 140; ++i) {
        const double angle = -i / 10.0;
        REQUIRE(apart(ring.point_at(T(i)), support::xy<V>(10 * std::cos(angle), 10 * std::sin(angle))) <
                0.01);
        REQUIRE(apart(ring.tangent_at(T(i)), support::xy<V>(std::sin(angle), -std::cos(angle))) < 0.002);
        REQUIRE(std::abs(ring.curvature_at(T(i)) - T(steer::Vector2<V> ? -0.1 : 0.1)) < T(0.001));
    }
}

TEST_CASE("projection finds what dense sampling finds, within its range") {
    steer::Random random{4};
    for (int trial = 0; trial < 200; ++trial) {
        std::vector<glm::dvec3> points(2 + random.next() % 9);
        for (auto& point : points) point = random.uniform(glm::dvec3(-5), glm::dvec3(5));
        const steer::Path<glm::dvec3> path(points, {.closed = trial % 2 == 0, .smooth = trial % 3 == 0});
        const glm::dvec3 point = random.uniform(glm::dvec3(-5), glm::dvec3(5));
        const double from = random.uniform(-10.0, 60);
        const double to = from + random.uniform(-20.0, 20);
        double least = 1e9;
        for (int i = 0; i <= 2000; ++i)
            least = std::min(least, apart(path.point_at(from + (to - from) * i / 2000), point));
        const double found = apart(path.point_at(path.project(point, from, to)), point);
        REQUIRE(found <= least + 1e-9);
        REQUIRE(found > least - 0.01);
    }
}

TEST_CASE("repeated or single points, and input that is refused") {
    CHECK(steer::Path<dvec2>{{1, 1}, {1, 1}, {4, 1}}.length() == 3);
    const std::vector<dvec2> one{{1, 1}};
    CHECK(steer::Path<dvec2>(one, {.closed = true, .smooth = true}).point_at(7) == dvec2(1, 1));
    CHECK(steer::Path<dvec2>({{0, 0}, {4, 0}, {4, 3}, {0, 0}}, {.closed = true}).length() == 12);
    CHECK(steer::Path<dvec2>{{0, 0}, {std::numeric_limits<double>::quiet_NaN(), 0}}.empty());
    CHECK(steer::Path<dvec2>({{0, 0}, {1, 0}, {2, 0}}, {.widths = {{1, 1}, {1, 1}}}).empty());
    CHECK(steer::Path<dvec2>{}.tangent_at(1) == dvec2(0));
}

TEST_CASE("skips waypoints at speed: a mover carries its distance past points") {
    const steer::Path<dvec2> path{{0, 0}, {1, 0}, {2, 0}, {10, 0}};
    steer::PathProgress<double> progress;
    CHECK(steer::move_along(path, progress, 50 * 0.1) == dvec2(5, 0));
    CHECK(steer::move_along(path, progress, 17, steer::Repeat::back_and_forth) == dvec2(2, 0));
    CHECK(steer::move_along(path, progress, 11, steer::Repeat::back_and_forth) == dvec2(7, 0));
    CHECK(progress.reversed);
    CHECK(steer::move_along(path, progress, 9, steer::Repeat::loop) == dvec2(8, 0));
    CHECK(progress.laps == 4);
}

TEST_CASE("overshoots by a frame: a mover ends exactly on the goal, once") {
    const steer::Path<glm::vec2> path{{0.1F, 0.3F}, {0.7F, 1.1F}};
    steer::PathProgress<float> progress;
    steer::move_along(path, progress, 0.75F);
    CHECK_FALSE(progress.finished);
    for (int i = 0; i < 2; ++i) CHECK(steer::move_along(path, progress, 0.75F) == glm::vec2(0.7F, 1.1F));
    CHECK(progress.finished);
    CHECK(progress.laps == 1);
}

TEST_CASE("a noisy pen stroke simplifies to its corners and resamples evenly") {
    steer::Random random{1};
    std::vector<dvec2> pen;
    for (int i = 0; i <= 200; ++i) {
        const dvec2 exact = i <= 100 ? dvec2(i, 0) : dvec2(100, i - 100);
        pen.push_back(exact + (i % 100 == 0 ? dvec2(0) : random.uniform(dvec2(-0.2), dvec2(0.2))));
    }
    const auto corners = steer::simplified(pen, 0.5);
    CHECK(corners == std::vector<dvec2>{{0, 0}, {100, 0}, {100, 100}});
    CHECK(steer::resampled(steer::Path<dvec2>(corners), 60) ==
          std::vector<dvec2>{{0, 0}, {50, 0}, {100, 0}, {100, 50}, {100, 100}});
}
