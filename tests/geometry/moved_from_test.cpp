#include <vector>

#include <doctest/doctest.h>

#include <steer/geometry/neighbor_grid.hpp>
#include <steer/geometry/obstacles.hpp>
#include <steer/geometry/path.hpp>

#include "tests/geometry/moved_from.hpp"

using glm::vec2;

TEST_CASE("a moved-from obstacle set is empty and works") {
    const steer::Obstacles<vec2> full{steer::Circle<vec2>{{0, 0}, 1}, steer::Circle<vec2>{{9, 0}, 1},
                                      steer::Plane<vec2>{.point = {0, -50}}};
    reference::for_each_moved_from(full, [](steer::Obstacles<vec2>& obstacles) {
        CHECK(obstacles.shapes().empty());
        CHECK(obstacles.fingerprint() == 0);
        CHECK_FALSE(nearest(obstacles, {0, 0}));
        const steer::Circle<vec2> disc{{5, 0}, 1};
        const steer::ObstacleHandle handle = obstacles.add(disc);
        CHECK(obstacles.fingerprint() == steer::Obstacles<vec2>{disc}.fingerprint());
        CHECK(nearest(obstacles, {0, 0}).value().distance == 4);
        CHECK(obstacles.remove(handle));
    });
}

TEST_CASE("a moved-from neighbor grid is empty and works") {
    const std::vector<vec2> points{{0, 0}, {1, 0}, {30, 30}};
    steer::NeighborGrid<vec2> full(2);
    full.rebuild(points);
    reference::for_each_moved_from(full, [&](steer::NeighborGrid<vec2>& grid) {
        int found = 0;
        const auto count = [&](const steer::Neighbor<vec2>&) { ++found; };
        grid.for_each_within({0, 0}, 5, count);
        CHECK(grid.size() == 0);
        CHECK(found == 0);
        grid.rebuild(points);
        grid.for_each_within({0, 0}, 5, count);
        CHECK(found == 2);
    });
}

TEST_CASE("a moved-from path is empty and open") {
    const steer::Path<vec2> loop({{0, 0}, {4, 0}, {4, 3}}, {.closed = true, .smooth = true});
    reference::for_each_moved_from(loop, [](const steer::Path<vec2>& path) {
        CHECK(path.empty());
        CHECK_FALSE(path.closed());
        CHECK(path.length() == 0);
        CHECK(path.point_at(1) == vec2(0));
        CHECK(path.project({1, 1}) == 0);
    });
}
