#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include <steer/geometry/obstacles.hpp>

#include "tests/geometry/reference.hpp"

using glm::vec2;

TEST_CASE_TEMPLATE("an obstacle set answers as a plain range does while it changes", V, glm::vec2,
                   glm::dvec3) {
    using T = steer::Scalar<V>;
    steer::Random random{2};
    steer::Obstacles<V> obstacles;
    std::vector<steer::Shape<V>> shapes;
    std::vector<steer::ObstacleHandle> handles;
    const auto anywhere = [&] { return random.uniform(V(-20), V(20)); };
    const auto shape_of = [&](steer::ObstacleHandle handle) {
        return obstacles.shapes()[obstacles.index_of(handle).value()];
    };
    for (std::size_t step = 0; step < 1500; ++step) {
        auto shape = reference::random_shape(random, anywhere());
        // Planes at the rim, where they do not swallow everything.
        if (auto* plane = std::get_if<steer::Plane<V>>(&shape))
            plane->point = glm::normalize(plane->normal) * T(-22);
        const std::size_t at = random.next() % (step % 500 < 400 ? 80 : 2);
        const auto fingerprint = obstacles.fingerprint();
        if (at >= shapes.size()) {
            handles.push_back(obstacles.add(shape));
            shapes.push_back(shape);
        } else if (random.next() % 3 == 0) {
            REQUIRE(obstacles.move(handles[at], shape));
            shapes[at] = shape;
        } else {
            REQUIRE(obstacles.remove(handles[at]));
            handles.erase(handles.begin() + static_cast<std::ptrdiff_t>(at));
            shapes.erase(shapes.begin() + static_cast<std::ptrdiff_t>(at));
        }
        REQUIRE(obstacles.fingerprint() != fingerprint);
        REQUIRE(obstacles.shapes().size() == shapes.size());

        const steer::Sweep<V> sweep{anywhere(), anywhere(), static_cast<T>(step % 3)};
        const auto hit = cast(obstacles, sweep);
        REQUIRE(hit.has_value() == cast(shapes, sweep).has_value());
        if (hit) {
            REQUIRE(hit->distance ==
                    doctest::Approx(static_cast<double>(cast(shapes, sweep).value().distance)));
            REQUIRE(hit->point == cast(shape_of(hit->obstacle), sweep).value().point);
        }
        const T reach = step % 2 == 0 ? steer::unlimited<T> : random.uniform(T(-1), T(5));
        const auto closest = nearest(obstacles, sweep.from, reach);
        REQUIRE(closest.has_value() == nearest(shapes, sweep.from, reach).has_value());
        if (closest) {
            REQUIRE(closest->distance ==
                    doctest::Approx(static_cast<double>(nearest(shapes, sweep.from).value().distance)));
            REQUIRE(closest->point == nearest(shape_of(closest->obstacle), sweep.from).point);
        }
    }
}

TEST_CASE("an obstacle set refuses bad shapes and stale handles, and changes nothing") {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const float inf = steer::unlimited<float>;
    const std::vector<steer::Shape<vec2>> bad{steer::Circle<vec2>{{0, nan}, 1},
                                              steer::Circle<vec2>{{0, 0}, -1},
                                              steer::Circle<vec2>{{0, 0}, inf},
                                              steer::Box<vec2>{{0, 1}, {1, 0}},
                                              steer::Box<vec2>{{0, 0}, {1, inf}},
                                              steer::OrientedBox<vec2>{.half_size = {1, -1}},
                                              steer::OrientedBox<vec2>{.facing = {nan, 0}},
                                              steer::Segment<vec2>{{inf, 0}, {inf, 0}},
                                              steer::Segment<vec2>{.radius = nan},
                                              steer::Plane<vec2>{.normal = {0, 0}},
                                              steer::Plane<vec2>{.point = {nan, 0}},
                                              steer::Polygon<vec2>{},
                                              steer::Polygon<vec2>{{{0, 0}, {1, nan}, {1, 1}}}};
    steer::Obstacles<vec2> obstacles;
    const steer::ObstacleHandle stale = obstacles.add(steer::Circle<vec2>{});
    obstacles.remove(stale);
    CHECK_FALSE(nearest(obstacles, {0, 0}));
    const steer::ObstacleHandle disc = obstacles.add(steer::Circle<vec2>{{5, 0}, 1});
    const auto fingerprint = obstacles.fingerprint();
    for (const auto& shape : bad) {
        CHECK_FALSE(obstacles.add(shape));
        CHECK_FALSE(obstacles.move(disc, shape));
    }
    CHECK_FALSE(obstacles.move(stale, steer::Circle<vec2>{}));
    CHECK_FALSE(obstacles.remove(stale));
    CHECK(obstacles.fingerprint() == fingerprint);
    CHECK(obstacles.shapes().size() == 1);
    CHECK(nearest(obstacles, {0, 0}).value().distance == 4);
}

TEST_CASE("a query that is not a number finds no obstacle") {
    const steer::Obstacles<vec2> obstacles{steer::Circle<vec2>{{0, 0}, 1}, steer::Plane<vec2>{}};
    const vec2 lost{0, std::numeric_limits<float>::quiet_NaN()};
    CHECK_FALSE(nearest(obstacles, lost));
    CHECK_FALSE(cast(obstacles, {lost, {0, 0}}));
    CHECK_FALSE(cast(obstacles, {{0, 5}, lost}));
}

TEST_CASE("a query visits no distant obstacle") {
    steer::Obstacles<vec2> obstacles;
    for (int i = 0; i < 1000; ++i) obstacles.add(steer::Circle<vec2>{{10 * i, 0}, 1});
    int visits = 0;
    const auto count = [&](const steer::Shape<vec2>&, steer::ObstacleHandle) { ++visits; };
    obstacles.for_each_near({505, 0}, 5, count);
    CHECK(std::exchange(visits, 0) == 2);
    obstacles.for_each_along({{505, 0}, {535, 0}}, 20, count);
    CHECK(std::exchange(visits, 0) == 2);
    obstacles.for_each_along({{505, 0}, {535, 0}}, steer::unlimited<float>, count);
    CHECK(visits == 3);
}

TEST_CASE("an obstacle set can be given its own shapes") {
    const steer::Polygon<vec2> triangle{{{0, 0}, {4, 0}, {0, 3}}};
    steer::Obstacles<vec2> obstacles;
    const steer::ObstacleHandle first = obstacles.add(triangle);
    for (int i = 0; i < 100; ++i) {
        REQUIRE(obstacles.add(obstacles.shapes().back()));
        REQUIRE(obstacles.move(first, obstacles.shapes().front()));
    }
    for (const auto& shape : obstacles.shapes())
        REQUIRE(std::get<steer::Polygon<vec2>>(shape).points == triangle.points);
}

TEST_CASE("nearest looks any distance by default") {
    const steer::Obstacles<vec2> level{steer::Circle<vec2>{{1e6F, 0}, 1}};
    CHECK(nearest(level, {0, 0}).value().distance == 999999);
    CHECK(nearest(level.shapes(), vec2(0)).value().distance == 999999);
}
