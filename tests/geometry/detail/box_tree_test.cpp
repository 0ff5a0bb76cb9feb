#include <cstddef>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include <steer/core/random.hpp>
#include <steer/geometry/detail/box_tree.hpp>

using glm::vec2;

namespace {

// A 4 by 4 cluster at the origin among a square of distant boxes: the mean box tests of a query in it.
double box_tests_among(int side, bool shuffled, bool cluster_first) {
    std::vector<vec2> places;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            places.emplace_back((x - side / 2) * 100 + 50, (y - side / 2) * 100 + 50);
    }
    for (int y = 0; y < 4; ++y) {
        for (int x = 0; x < 4; ++x)
            places.emplace(cluster_first ? places.begin() : places.end(), 3 * x, 3 * y);
    }
    steer::Random random{1};
    steer::detail::BoxTree<vec2, int> tree;
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (shuffled) std::swap(places[i], places[i + random.next() % (places.size() - i)]);
        tree.insert({places[i], places[i] + 1.0F}, 0);
    }
    int tests = 0;
    for (int i = 0; i < 100; ++i) {
        const vec2 point = random.uniform(vec2(0), vec2(10));
        const auto distance = [&](const steer::Box<vec2>& box) {
            ++tests;
            return glm::distance(point, glm::clamp(point, box.min, box.max));
        };
        tree.search(2, distance, [](int) {});
    }
    return tests / 100.0;
}

}  // namespace

TEST_CASE("distant obstacles cost a query only the depth of the tree, in any order of insertion") {
    for (const bool shuffled : {false, true}) {
        for (const bool cluster_first : {false, true}) {
            CAPTURE(shuffled);
            CAPTURE(cluster_first);
            // 1,024 times the boxes are ten doublings. A perfect tree pays two tests for each; allow six.
            CHECK(box_tests_among(128, shuffled, cluster_first) <=
                  box_tests_among(0, shuffled, cluster_first) + 60);
        }
    }
}

TEST_CASE("piled and nested boxes leave the tree shallow") {
    for (const int growth : {0, 1}) {
        steer::detail::BoxTree<vec2, int> tree;
        for (int i = 0; i < 4000; ++i) {
            const vec2 corner(static_cast<float>(1 + growth * i));
            tree.insert({-corner, corner}, i);
        }
        CHECK(tree.height() < 50);
    }
}
