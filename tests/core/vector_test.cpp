#include <cmath>
#include <limits>

#include <doctest/doctest.h>

#include <steer/core/ground.hpp>
#include <steer/core/vector.hpp>

#include "tests/support/common.hpp"

using support::apart;
using support::xy;

TEST_CASE_TEMPLATE("vector math holds at the far ends of the number range", V, ALL_VECTORS) {
    using T = steer::Scalar<V>;
    const double most = sizeof(T) == sizeof(float) ? 1e37 : 1e300;
    for (const double scale : {1 / most, 1e-23, 1.0, 1e20, most}) {
        CAPTURE(scale);
        const V v = xy<V>(3 * scale, -4 * scale);
        const auto size = static_cast<T>(scale);
        CHECK(steer::magnitude(v) / size == doctest::Approx(5));
        CHECK(apart(steer::unit(v), xy<V>(0.6, -0.8)) < 1e-6);
        CHECK(apart(steer::limited(v, size) / size, xy<V>(0.6, -0.8)) < 1e-6);
        CHECK(steer::limited(v, 6 * size) == v);
        CHECK(apart(steer::perpendicular(v) / size, xy<V>(4, 3)) < 1e-5);
        CHECK(steer::angle_between(v, xy<V>(scale, 0)) == doctest::Approx(std::atan2(4, 3)));
    }
}

TEST_CASE_TEMPLATE("the zero vector has defined results", V, ALL_VECTORS) {
    const V x = xy<V>(1, 0);
    CHECK(steer::magnitude(V(0)) == 0);
    CHECK(steer::unit(V(0)) == V(0));
    CHECK(steer::unit(V(0), x) == x);
    CHECK(steer::limited(V(0), 0) == V(0));
    CHECK(steer::limited(x, 0) == V(0));
    CHECK(steer::perpendicular(V(0)) == V(0));
    CHECK(steer::angle_between(V(0), x) == 0);
    CHECK(steer::angle_between(x, V(0)) == 0);
}

TEST_CASE_TEMPLATE("a component that is not finite is never hidden", V, ALL_VECTORS) {
    using T = steer::Scalar<V>;
    CHECK(steer::is_finite(V((std::numeric_limits<T>::max)())));
    for (int i = 0; i < steer::dimensions<V>; ++i) {
        V v(0);
        v[i] = -steer::unlimited<T>;
        CHECK_FALSE(steer::is_finite(v));
        CHECK(steer::magnitude(v) == steer::unlimited<T>);
        v[i] = std::numeric_limits<T>::quiet_NaN();
        CHECK_FALSE(steer::is_finite(v));
        CHECK(std::isnan(steer::magnitude(v)));
    }
}

TEST_CASE("a perpendicular in 3D is at right angles and as long") {
    for (const glm::dvec3 v : {glm::dvec3{2, 0, 0}, {0, 2, 0}, {0, 0, 2}, {1, 2, 3}, {-3, 2, 1}}) {
        CHECK(glm::dot(steer::perpendicular(v), v) == doctest::Approx(0));
        CHECK(glm::length(steer::perpendicular(v)) == doctest::Approx(glm::length(v)));
    }
}

TEST_CASE("angles in 2D run from +x toward +y") {
    CHECK(apart(steer::from_angle<glm::dvec2>(2), {std::cos(2), std::sin(2)}) < 1e-14);
    CHECK(steer::angle_of(glm::dvec2{-1, -1}) == doctest::Approx(-0.75 * steer::pi<double>));
    CHECK(steer::wedge(glm::dvec2{2, 0}, {1, 3}) == 6);
    CHECK(steer::lateral(glm::dvec2{2, 3}, {1, 0}) == glm::dvec2{0, 3});
}

TEST_CASE("ground planes drop and restore the up axis") {
    CHECK(steer::to_ground(glm::vec3{1, 2, 3}, steer::Ground::xy) == glm::vec2{1, 2});
    CHECK(steer::to_ground(glm::vec3{1, 2, 3}, steer::Ground::xz) == glm::vec2{1, 3});
    CHECK(steer::from_ground(glm::dvec2{1, 2}, steer::Ground::xy, 7) == glm::dvec3{1, 2, 7});
    CHECK(steer::from_ground(glm::dvec2{1, 2}, steer::Ground::xz) == glm::dvec3{1, 0, 2});
}
