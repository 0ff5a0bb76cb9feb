#include <cmath>
#include <initializer_list>
#include <limits>

#include <doctest/doctest.h>

#include <steer/core/detail/portable_math.hpp>

TEST_CASE_TEMPLATE("sine, cosine and arc tangent agree with libm", T, float, double) {
    const T tolerance = 16 * std::numeric_limits<T>::epsilon();
    for (int i = -2000; i <= 2000; ++i) {
        const T angle = static_cast<T>(i) * steer::pi<T> / 400;
        const auto [sin, cos] = steer::detail::sin_cos(angle);
        REQUIRE(std::abs(sin - std::sin(angle)) <= tolerance);
        REQUIRE(std::abs(cos - std::cos(angle)) <= tolerance);
        for (const T scale : {T(1e-23), T(1), T(1e20)}) {
            const T y = std::sin(angle) * scale;
            const T x = std::cos(angle) * scale;
            REQUIRE(std::abs(steer::detail::arc_tangent(y, x) - std::atan2(y, x)) <= tolerance);
        }
    }
}

TEST_CASE_TEMPLATE("tiny angles keep their digits", T, float, double) {
    CHECK(steer::detail::sin_cos(T(1e-23)).sin == T(1e-23));
    CHECK(steer::detail::arc_tangent(T(1e-23), T(1)) == T(1e-23));
    CHECK(steer::detail::arc_tangent(T(0), T(0)) == 0);
}

TEST_CASE("decay agrees with libm") {
    for (int i = 0; i < 2600; ++i) {
        const double x = i * i * 1e-4;
        REQUIRE(std::abs(steer::detail::decay(x) / std::exp(-x) - 1) < 1e-15 * (1 + x));
    }
    CHECK(steer::detail::decay(2.0F) == doctest::Approx(std::exp(-2.0)).epsilon(1e-7));
    CHECK(steer::detail::decay(0.0F) == 1);
    CHECK(steer::detail::decay(steer::unlimited<float>) == 0);
}
