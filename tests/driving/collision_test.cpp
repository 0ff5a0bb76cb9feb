#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include <steer/driving/arcade_car.hpp>
#include <steer/driving/bicycle_car.hpp>
#include <steer/driving/collision.hpp>

#include "tests/geometry/reference.hpp"

#define CRASHING_CARS steer::ArcadeCar<glm::vec2>, steer::BicycleCar<glm::vec2>

TEST_CASE("a box's separation from every shape agrees with a grid of its points") {
    using V = glm::dvec2;
    steer::Random random{5};
    int overlapping = 0;
    for (int i = 0; i < 600; ++i) {
        const steer::OrientedBox<V> box{V(0), random.uniform(V(0.2), V(2)), random.direction<V>()};
        const steer::Shape<V> shape = reference::random_shape(random, random.uniform(V(-4), V(4)));
        double sampled = steer::unlimited<double>;
        for (int x = -20; x <= 20; ++x) {
            for (int y = -20; y <= 20; ++y) {
                const V local = box.half_size * V(x, y) / 20.0;
                const V point = box.facing * local.x + steer::perpendicular(box.facing) * local.y;
                sampled = std::min(sampled, reference::gap(shape, reference::exact(point)));
            }
        }
        CAPTURE(i);
        const double grid_error = glm::length(box.half_size) / 40;
        const steer::Hit<V> hit = steer::gap_between(box, shape);
        if (steer::overlaps(box, shape)) {
            ++overlapping;
            CHECK(sampled <= grid_error);
            if (std::holds_alternative<steer::Polygon<V>>(shape)) continue;
            const steer::OrientedBox<V> freed{-hit.normal * hit.distance, box.half_size, box.facing};
            CHECK(std::abs(steer::gap_between(freed, shape).distance) < 1e-9);
        } else {
            CHECK(hit.distance <= sampled + 1e-9);
            CHECK(hit.distance >= sampled - grid_error);
        }
        if (const auto* other = std::get_if<steer::OrientedBox<V>>(&shape))
            CHECK(steer::overlaps(box, *other) == (hit.distance < 0));
    }
    CHECK(overlapping > 100);
    CHECK(overlapping < 500);
}

TEST_CASE_TEMPLATE("at top speed a car stops at a thin wall, a post and another car", Car, CRASHING_CARS) {
    using V = glm::vec2;
    const float size = Car{}.length;
    const V spot(10 * size, 0);
    const std::array parked{steer::OrientedBox<V>{spot, {0, size}}};
    for (const float dt : {2.0F, 0.1F, 1.0F / 240}) {
        for (int kind = 0; kind < 3; ++kind) {
            steer::Obstacles<V> obstacles;
            steer::ObstacleHandle handle;
            if (kind == 0) handle = obstacles.add(steer::Segment<V>{spot - V(0, size), spot + V(0, size)});
            if (kind == 1) handle = obstacles.add(steer::Circle<V>{spot, 0});
            const steer::CrashOptions<V> options{std::span(parked).first(kind == 2 ? 1 : 0)};
            Car car;
            car.speed = steer::chassis(car).max_speed;
            std::optional<steer::Crash<V>> crash;
            for (int i = 0; i < 1000 && !crash; ++i)
                crash = steer::advance(car, {.throttle = 1}, dt, obstacles, options);
            REQUIRE(crash);
            const float gap = spot.x - steer::body(steer::chassis(car)).center.x - size / 2;
            CHECK(gap >= -size * 1e-5F);
            CHECK(gap < size / 16);
            CHECK(car.speed == 0);
            CHECK(crash->normal.x < -0.99F);
            CHECK(crash->impact_speed > steer::chassis(car).max_speed * 0.99F);
            CHECK(crash->obstacle == handle);
            CHECK(crash->car.has_value() == (kind == 2));
        }
    }
}

TEST_CASE_TEMPLATE("cars under random controls never overlap anything", Car, CRASHING_CARS) {
    using V = glm::vec2;
    const float size = Car{}.length;
    const float edge = 4 * size;
    const steer::Obstacles<V> pen{steer::Plane<V>{{0, -edge}, {0, 1}},
                                  steer::Segment<V>{{-edge, -edge}, {0, edge}},
                                  steer::Segment<V>{{edge, -edge}, {0, edge}},
                                  steer::Polygon<V>{{{0, 0}, {size, size}, {0, size / 2}, {-size, size}}}};
    steer::Random random{8};
    for (const bool slide : {false, true}) {
        std::array cars{Car{.position = V(-1, -2) * size}, Car{.position = V(1, -2) * size}};
        std::array bodies{steer::body(steer::chassis(cars[0])), steer::body(steer::chassis(cars[1]))};
        std::array<steer::Controls<float>, 2> controls{};
        int crashes = 0;
        for (std::size_t step = 0; step < 6000; ++step) {
            const std::size_t i = step % 2;
            if (step % 41 < 2)
                controls[i] = {random.uniform(0.F, 1.F), random.uniform(-1.F, 2.F),
                               random.uniform(-1.F, 1.F)};
            crashes += steer::advance(cars[i], controls[i], 0.1F, pen, {bodies, slide}) ? 1 : 0;
            bodies[i] = steer::body(steer::chassis(cars[i]));
            REQUIRE(steer::gap_between(bodies[i], bodies[1 - i]).distance >= 0);
            for (const auto& shape : pen.shapes()) REQUIRE(!steer::overlaps(bodies[i], shape));
            REQUIRE(std::abs(bodies[i].center.x) < (edge - bodies[i].center.y) / 2);
        }
        CHECK(crashes > 100);
    }
}

TEST_CASE_TEMPLATE("a sliding car scrapes along a wall alike at any frame rate", Car, CRASHING_CARS) {
    using V = glm::vec2;
    const float size = Car{}.length;
    const steer::Obstacles<V> wall{steer::Plane<V>{{0, size}, {0, -1}}};
    const auto reach = [&](int rate, bool slide) {
        Car car{.heading = 0.4F};
        for (int i = 0; i < 5 * rate; ++i)
            steer::advance(car, {.throttle = 1}, 1 / static_cast<float>(rate), wall, {.slide = slide});
        return car.position.x;
    };
    CHECK(reach(60, false) < 2 * size);
    CHECK(reach(60, true) > 10 * size);
    CHECK(std::abs(reach(30, true) / reach(240, true) - 1) < 0.02F);
}

TEST_CASE_TEMPLATE("a car spawned overlapping drives out, but no deeper", Car, CRASHING_CARS) {
    using V = glm::vec2;
    const float size = Car{}.length;
    const float nose = steer::body(steer::chassis(Car{})).center.x + size / 2;
    for (const float depth : {size / 10, size / 3}) {
        const steer::Obstacles<V> wall{steer::Segment<V>{{nose - depth, -size}, {nose - depth, size}}};
        Car car;
        for (int i = 0; i < 120; ++i) steer::advance(car, {.throttle = 1}, 1.0F / 60, wall);
        CHECK(car.position.x < size / 1000);
        for (int i = 0; i < 120; ++i) CHECK(!steer::advance(car, {.brake = 1}, 1.0F / 60, wall));
        CHECK(car.position.x < -size);
    }
}
