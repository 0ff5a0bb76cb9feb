#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include <steer/geometry/neighbor_grid.hpp>

#include "tests/support/common.hpp"

using glm::vec2;

namespace {

using Indices = std::vector<std::size_t>;

template <steer::Vector V>
Indices found_within(const steer::NeighborGrid<V>& grid, V point, steer::Scalar<V> radius) {
    Indices found;
    grid.for_each_within(point, radius, [&](const steer::Neighbor<V>& one) { found.push_back(one.index); });
    std::sort(found.begin(), found.end());
    return found;
}

template <steer::Vector V>
Indices found_nearest(const steer::NeighborGrid<V>& grid, V point, std::size_t count,
                      steer::Scalar<V> radius = steer::unlimited<steer::Scalar<V>>) {
    std::vector<steer::Neighbor<V>> room(count);
    Indices found;
    for (const auto& one : grid.nearest(point, room, radius)) found.push_back(one.index);
    return found;
}

// Nearest first, ties by index. A period of 0 does not wrap.
template <steer::Vector V>
Indices brute_force(const std::vector<V>& points, V point, steer::Scalar<V> radius, V period) {
    std::vector<std::pair<steer::Scalar<V>, std::size_t>> ranked;
    for (std::size_t i = 0; i < points.size(); ++i) {
        V offset = points[i] - point;
        for (int k = 0; k < V::length(); ++k) {
            if (period[k] > 0) offset[k] -= period[k] * std::round(offset[k] / period[k]);
        }
        if (glm::length(offset) <= radius) ranked.emplace_back(glm::length(offset), i);
    }
    std::sort(ranked.begin(), ranked.end());
    Indices indices;
    for (const auto& entry : ranked) indices.push_back(entry.second);
    return indices;
}

}  // namespace

// On a lattice of quarters, distances are exact, and ties and points right on the radius are common.
TEST_CASE_TEMPLATE("the grid agrees with brute force, with and without wrap", V, ALL_VECTORS) {
    using T = steer::Scalar<V>;
    steer::Random random{1};
    const auto lattice = [&](T low, T high) {
        return glm::round(random.uniform(V(low), V(high)) * T(4)) / T(4);
    };
    for (int trial = 0; trial < 120; ++trial) {
        const T extent = std::array<T, 3>{1, 6, 60}[random.next() % 3];
        const V center = lattice(-500, 500);
        const V period = trial % 2 == 0 ? V(0) : lattice(0, 2 * extent);
        steer::NeighborGrid<V> grid(
            random.uniform(T(0.1), T(5)),
            trial % 2 == 0 ? std::nullopt : std::optional(steer::Box<V>{center, center + period}));
        std::vector<V> points(random.next() % 200);
        for (V& point : points) point = center + lattice(-extent, extent);
        REQUIRE(grid.rebuild(points));
        for (const T radius : {T(0), T(0.75), T(1.25), T(5), T(30), T(1e30), steer::unlimited<T>}) {
            CAPTURE(trial);
            CAPTURE(radius);
            const V point = center + lattice(-extent, extent);
            Indices expected = brute_force(points, point, radius, period);
            Indices nearest = expected;
            const std::size_t count = random.next() % 12;
            nearest.resize(std::min(count, nearest.size()));
            REQUIRE(found_nearest(grid, point, count, radius) == nearest);
            std::sort(expected.begin(), expected.end());
            REQUIRE(found_within(grid, point, radius) == expected);
        }
    }
}

TEST_CASE("misses at negative coordinates") {
    steer::NeighborGrid<vec2> grid(0.75F);
    grid.rebuild(std::array{vec2{-0.25F, 0}});
    CHECK(found_within(grid, {0.25F, 0}, 0.75F) == Indices{0});
}

TEST_CASE("first k, not nearest k") {
    std::vector<vec2> points;
    for (int x = 25; x > 0; --x) points.insert(points.end(), {vec2{x, 0}, vec2{-x, 0}});
    steer::NeighborGrid<vec2> grid(30);
    grid.rebuild(points);
    CHECK(found_nearest(grid, {0, 0}, 6) == Indices{48, 49, 46, 47, 44, 45});
}

TEST_CASE("tears at the wrap: neighbors are 2 apart across the seam, also in a world of unlimited height") {
    for (const float height : {100.0F, steer::unlimited<float>}) {
        steer::NeighborGrid<vec2> grid(3, steer::Box<vec2>{{0, -height}, {100, height}});
        grid.rebuild(std::array{steer::Vehicle<vec2>{.position = {1, 7}}});
        std::array<steer::Neighbor<vec2>, 2> room;
        REQUIRE(grid.nearest({99, 7}, room, 3).size() == 1);
        CHECK(room[0].offset == vec2{2, 0});
        CHECK(room[0].distance == 2);
    }
}

TEST_CASE_TEMPLATE("outliers at 1e30 are found, and hide nothing", V, glm::vec2, glm::dvec3) {
    const V outlier(static_cast<steer::Scalar<V>>(1e30));
    steer::NeighborGrid<V> grid(1);
    REQUIRE(grid.rebuild(std::array{outlier, V(0), V(1), -outlier}));
    CHECK(found_within(grid, V(0), 2) == Indices{1, 2});
    CHECK(found_within(grid, outlier, 2) == Indices{0});
    CHECK(found_within(grid, -outlier, 2) == Indices{3});
    CHECK(found_nearest(grid, V(0), 9) == Indices{1, 2, 0, 3});
}

TEST_CASE("an empty grid finds nothing, and bad input changes nothing") {
    const vec2 lost{0, std::numeric_limits<float>::quiet_NaN()};
    steer::NeighborGrid<vec2> grid(1);
    CHECK(found_nearest(grid, {0, 0}, 3).empty());
    REQUIRE(grid.rebuild(std::array{vec2{0, 0}}));
    CHECK_FALSE(grid.rebuild(std::array{vec2{5, 5}, lost}));
    CHECK(found_within(grid, {0, 0}, 1) == Indices{0});
    CHECK(found_within(grid, {0, 0}, -1).empty());
    CHECK(found_nearest(grid, lost, 3).empty());
    REQUIRE(grid.rebuild(std::vector<vec2>{}));
    CHECK(grid.size() == 0);
    CHECK(found_within(grid, {0, 0}, steer::unlimited<float>).empty());
}
