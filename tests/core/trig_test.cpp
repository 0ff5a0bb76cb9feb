#include <doctest/doctest.h>

#include <steer/core/trig.hpp>

TEST_CASE("turns the long way: angles wrap and differ by the short way") {
    const double degree = steer::pi<double> / 180;
    CHECK(steer::angle_difference(355 * degree, 5 * degree) == doctest::Approx(10 * degree));
    CHECK(steer::angle_difference(5 * degree, 355 * degree) == doctest::Approx(-10 * degree));
    CHECK(steer::angle_difference(355 * degree, 355 * degree) == 0);
    CHECK(steer::wrap_angle(-3610 * degree) == doctest::Approx(-10 * degree));
}
