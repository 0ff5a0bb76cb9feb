#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include <doctest/doctest.h>

#include <steer/geometry/cast.hpp>

#include "tests/geometry/reference.hpp"
#include "tests/support/common.hpp"

using glm::dvec3;
using glm::vec2;
using reference::exact;
using reference::gap;
using support::apart;

namespace {

// What rounding may cost in a scene this far from the origin.
template <steer::Vector V>
double tolerance_at(double distance) {
    return 16 * static_cast<double>(std::numeric_limits<steer::Scalar<V>>::epsilon()) * (distance + 20);
}

// Walks the sweep up to its hit or its end, and finds nothing on the way.
template <steer::Vector V>
void check_cast(const steer::Shape<V>& shape, const steer::Sweep<V>& sweep, double tolerance) {
    const auto hit = cast(shape, sweep);
    const auto radius = static_cast<double>(sweep.radius);
    const dvec3 direction = glm::normalize(exact(sweep.to) - exact(sweep.from));
    const double length = glm::distance(exact(sweep.to), exact(sweep.from));
    const double end = hit ? static_cast<double>(hit->distance) : length;
    for (double traveled = 0; traveled < end;) {
        const double clearance = gap(shape, exact(sweep.from) + direction * traveled) - radius;
        REQUIRE(clearance > -tolerance);
        traveled += std::max(clearance, 0.01);
    }
    if (!hit) return;
    const dvec3 stop = exact(sweep.from) + direction * end;
    const dvec3 normal = exact(hit->normal);
    REQUIRE(end < length + tolerance);
    REQUIRE(std::abs(gap(shape, stop) - radius) < tolerance);
    REQUIRE(std::abs(gap(shape, exact(hit->point))) < tolerance);
    REQUIRE(apart(exact(hit->point) + normal * radius, stop) < tolerance);
    REQUIRE(glm::length(normal) == doctest::Approx(1));
    REQUIRE(glm::dot(normal, direction) < tolerance);
}

steer::Polygon<vec2> cup() { return {{{0, 0}, {6, 0}, {6, 5}, {4, 5}, {4, 1}, {2, 1}, {2, 5}, {0, 5}}}; }

}  // namespace

TEST_CASE_TEMPLATE("nearest and bounds agree with the reference for every shape", V, ALL_VECTORS) {
    steer::Random random{1};
    for (int i = 0; i < 3000; ++i) {
        const double away = i % 2 == 0 ? 0 : 3000;
        const double tolerance = tolerance_at<V>(away);
        const V center = support::xy<V>(away, -away);
        const auto shape = reference::random_shape(random, center);
        const V point = center + random.uniform(V(-4), V(4));
        const auto hit = nearest(shape, point);
        CAPTURE(i);
        CAPTURE(shape.index());
        REQUIRE(std::abs(static_cast<double>(hit.distance) - gap(shape, exact(point))) < tolerance);
        REQUIRE(std::abs(gap(shape, exact(hit.point))) < tolerance);
        REQUIRE(apart(hit.point + hit.normal * hit.distance, point) < tolerance);
        REQUIRE(glm::length(hit.normal) == doctest::Approx(1));
        REQUIRE(contains(expanded(bounds(shape), static_cast<steer::Scalar<V>>(tolerance)), hit.point));
    }
}

TEST_CASE_TEMPLATE("rays and sweeps agree with a walk along them for every shape", V, ALL_VECTORS) {
    using T = steer::Scalar<V>;
    steer::Random random{2};
    for (int i = 0; i < 3000; ++i) {
        const double away = i % 2 == 0 ? 0 : 3000;
        const V center = support::xy<V>(away, -away);
        const auto shape = reference::random_shape(random, center);
        const steer::Sweep<V> sweep{center + random.uniform(V(-8), V(8)),
                                    center + random.uniform(V(-4), V(4)),
                                    i % 3 == 0 ? 0 : random.uniform(T(0), T(1.5))};
        CAPTURE(i);
        CAPTURE(shape.index());
        if (gap(shape, exact(sweep.from)) > static_cast<double>(sweep.radius))
            check_cast<V>(shape, sweep, tolerance_at<V>(away));
    }
}

TEST_CASE("a cast at a sphere tells its radius, at any scale") {
    for (const float scale : {1e-12F, 1.0F, 1e12F}) {
        // A triangle of 3, 4 and 5: the body touches when it is 4 short of the center.
        const steer::Sphere<glm::vec3> ball{glm::vec3(10, 3, 0) * scale, 4 * scale};
        const auto hit = steer::cast(ball, steer::Sweep<glm::vec3>{glm::vec3(0), {20 * scale, 0, 0}, scale});
        REQUIRE(hit);
        CHECK(hit->distance / scale == doctest::Approx(6));
        CHECK(support::apart(hit->normal, {-0.8F, -0.6F, 0}) < 1e-5);
        CHECK(hit->hint.sphere_radius == ball.radius);
    }
}

TEST_CASE("shapes of no size, and points at their cores, have unit normals") {
    const std::vector<steer::Shape<vec2>> shapes{steer::Circle<vec2>{},
                                                 steer::Box<vec2>{},
                                                 steer::OrientedBox<vec2>{.facing = {0, 0}},
                                                 steer::Segment<vec2>{},
                                                 steer::Plane<vec2>{.normal = {0, 0}},
                                                 steer::Polygon<vec2>{{{0, 0}}}};
    for (const auto& shape : shapes) {
        CHECK(nearest(shape, {0, 0}).distance == 0);
        CHECK(glm::length(nearest(shape, {0, 0}).normal) == 1);
        CHECK(cast(shape, steer::Sweep<vec2>{{0, 3}, {0, -3}, 1}).value().distance == 2);
    }
    CHECK_FALSE(cast(steer::Polygon<vec2>{}, steer::Sweep<vec2>{{0, 3}, {0, -3}, 1}));
}

TEST_CASE("on a polygon's outline the normal points out") {
    CHECK(nearest(cup(), {3, 0}).normal == vec2{0, -1});
    CHECK(nearest(cup(), {3, 1}).normal == vec2{0, 1});
    CHECK(nearest(cup(), {4, 3}).normal == vec2{-1, 0});
    // Just off a corner, the way back to it must count as going in.
    for (const vec2 corner : cup().points) {
        CAPTURE(corner.x);
        CAPTURE(corner.y);
        const dvec3 step = exact(nearest(cup(), corner).normal) * 0.1;
        CHECK(gap(cup(), exact(corner) + step) > gap(cup(), exact(corner) - step));
    }
}

TEST_CASE("close to a long wall the normal points to the right side") {
    const steer::Segment<vec2> wall{{-1000, 0}, {1000, 0}};
    CHECK(nearest(wall, {0, 0.001F}).normal == vec2{0, 1});
    CHECK(nearest(wall, {0, -0.001F}).normal == vec2{0, -1});
}

TEST_CASE_TEMPLATE("no ray slips through a thin wall of any length", V, glm::vec2, glm::dvec2) {
    using T = steer::Scalar<V>;
    steer::Random random{3};
    for (int i = 0; i < 3000; ++i) {
        const V along = random.direction<V>();
        const V across{-along.y, along.x};
        const T half = std::pow(T(10), random.uniform(T(0.5), T(3.5)));
        const T side = i % 2 == 0 ? 1 : -1;
        const V from = across * side + along * random.uniform(T(-2), T(2));
        const steer::Sweep<V> ray{from, -from};
        const steer::Shape<V> thin_box = steer::OrientedBox<V>{along * (half / 4), {half, 0}, along};
        const steer::Shape<V> segment = steer::Segment<V>{-along * half, along * half};
        for (const auto& wall : {segment, thin_box}) {
            CAPTURE(i);
            CAPTURE(wall.index());
            const auto hit = cast(wall, ray);
            REQUIRE(hit);
            REQUIRE(apart(hit->normal, across * side) < 1e-3);
            REQUIRE(apart(hit->point, V(0)) < tolerance_at<V>(static_cast<double>(half)));
        }
    }
}

TEST_CASE("no ray slips into a polygon at a corner") {
    steer::Random random{4};
    for (int i = 0; i < 3000; ++i) {
        const vec2 center = random.uniform(vec2(-5), vec2(5));
        const auto star = reference::random_star(random, center);
        const vec2 spoke = star.points[random.next() % 7] - center;
        CAPTURE(i);
        const auto hit = cast(star, steer::Sweep<vec2>{center + spoke * 3.0F, center});
        REQUIRE(hit);
        REQUIRE(apart(hit->point, center + spoke) < 1e-4);
    }
}

TEST_CASE("a graze hits, and a near miss does not") {
    const steer::Circle<vec2> disc{{10, 0}, 1};
    const auto at_height = [&](float y) { return cast(disc, steer::Sweep<vec2>{{0, y}, {20, y}, 0.5F}); };
    CHECK_FALSE(at_height(1.501F));
    CHECK(at_height(1.499F).value().distance ==
          doctest::Approx(10 - std::sqrt(1.5 * 1.5 - 1.499 * 1.499)).epsilon(1e-4));
    CHECK_FALSE(cast(steer::Plane<vec2>{}, steer::Sweep<vec2>{{0, 0.5F}, {9, 0.5F}, 0.5F}));
}

TEST_CASE("clips corners: the body's width catches a thin wall's end") {
    const steer::Segment<vec2> wall{{5, -9}, {5, 0}};
    CHECK_FALSE(cast(wall, steer::Sweep<vec2>{{0, 0.3F}, {9, 0.3F}}));
    const auto hit = cast(wall, steer::Sweep<vec2>{{0, 0.3F}, {9, 0.3F}, 0.5F}).value();
    CHECK(hit.distance == doctest::Approx(4.6));
    CHECK(apart(hit.normal, {-0.8F, 0.6F}) < 1e-4);
}

TEST_CASE("a sweep that starts in overlap hits at once if it heads deeper, and is let out otherwise") {
    const std::vector<steer::Shape<vec2>> shapes{steer::Circle<vec2>{{3, 2}, 2},
                                                 steer::Box<vec2>{{0, 0}, {6, 4}},
                                                 steer::OrientedBox<vec2>{{3, 2}, {2, 3}, {0, 1}},
                                                 steer::Segment<vec2>{{0, 1}, {6, 1}, 1},
                                                 steer::Plane<vec2>{{0, 0}, {0, -1}},
                                                 cup()};
    for (const auto& shape : shapes) {
        for (const float y : {-0.25F, 0.0F, 0.25F}) {
            const auto hit = cast(shape, steer::Sweep<vec2>{{3, y}, {3, 9}, 0.5F}).value();
            CHECK(hit.distance == 0);
            CHECK(hit.normal == vec2{0, -1});
            CHECK_FALSE(cast(shape, steer::Sweep<vec2>{{3, y}, {3, -9}, 0.5F}));
            CHECK_FALSE(cast(shape, steer::Sweep<vec2>{{3, y}, {3, y}, 0.5F}));
        }
    }
}

TEST_CASE("a sweep let out of one arm of a polygon still hits the other") {
    auto polygon = cup();
    for (int winding = 0; winding < 2; ++winding) {
        for (const float x : {1.75F, 2.0F, 2.25F}) {
            for (const float radius : {0.0F, 0.5F}) {
                const auto hit = cast(polygon, steer::Sweep<vec2>{{x, 3}, {9, 3}, radius}).value();
                CHECK(hit.distance == 4 - radius - x);
                CHECK(hit.normal == vec2{-1, 0});
            }
        }
        std::reverse(polygon.points.begin(), polygon.points.end());
    }
}

TEST_CASE("a range of shapes gives its first hit and its nearest surface") {
    const std::vector<steer::Circle<vec2>> discs{{{9, 0}, 1}, {{5, 0}, 1}, {{7, 0}, 1}};
    CHECK(cast(discs, steer::Sweep<vec2>{{0, 0}, {20, 0}}).value().distance == 4);
    CHECK(nearest(discs, vec2{0, 0}, 4).value().point == vec2{4, 0});
    CHECK_FALSE(nearest(discs, vec2{0, 0}, 3.9F));
}
