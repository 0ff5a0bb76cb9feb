#include <array>
#include <cmath>
#include <cstddef>

#include <doctest/doctest.h>

#include <steer/core/random.hpp>

TEST_CASE("random numbers are SplitMix64's, and a copy repeats them") {
    steer::Random random{0};
    CHECK(random.next() == 0xe220a8397b1dcdaf);
    steer::Random copy = random;
    CHECK(random.next() == 0x6e789e6aa1b965f4);
    CHECK(copy.next() == 0x6e789e6aa1b965f4);
}

TEST_CASE("uniform points fill their box evenly") {
    steer::Random random{1};
    std::array<int, 16> counts{};
    for (int i = 0; i < 16000; ++i) {
        const glm::dvec2 cell = glm::floor(random.uniform(glm::dvec2{-2, 10}, {2, 14}) - glm::dvec2{-2, 10});
        REQUIRE(glm::clamp(cell, 0.0, 3.0) == cell);
        ++counts[static_cast<std::size_t>(4 * cell.y + cell.x)];
    }
    for (const int count : counts) CHECK(std::abs(count - 1000) < 125);  // four standard deviations
}

TEST_CASE_TEMPLATE("random directions are unit and favor none", V, glm::vec2, glm::dvec3) {
    steer::Random random{2};
    std::array<int, 8> counts{};
    for (int i = 0; i < 16000; ++i) {
        const V v = random.direction<V>();
        REQUIRE(glm::length(v) == doctest::Approx(1));
        // The angle on a circle is uniform, and so is the height on a sphere. Slices are centered on the
        // axes and diagonals, which a normalized square would tell apart.
        const double turns =
            std::atan2(static_cast<double>(v.y), static_cast<double>(v.x)) / steer::pi<double>;
        const double slice = steer::Vector2<V> ? 4 * turns + 8.5 : 4 * static_cast<double>(v.x) + 4;
        ++counts[static_cast<std::size_t>(slice) % 8];
    }
    for (const int count : counts) CHECK(std::abs(count - 2000) < 170);
}
