// The shortest curves, and a car that finds its own way.

#include <steer/driving/bicycle_car.hpp>
#include <steer/driving/car_route.hpp>
#include <steer/geometry/overlap.hpp>

#include "tests/support/common.hpp"

namespace car_route {
namespace {

using V = glm::vec2;
using Pose = steer::Pose<V>;

constexpr float dt = 1.0F / 60;
constexpr float pi = steer::pi<float>;

float reeds_shepp_length(const Pose& from, const Pose& to, float radius) {
    float length = 0;
    for (const auto& leg : steer::reeds_shepp_paths(from, to, radius)) length += leg.path.length();
    return length;
}

struct Level {
    steer::Obstacles<V> obstacles;
    steer::NavMesh<V> mesh;
    steer::RouteSearch search;

    [[nodiscard]] steer::Navigation<V> navigation() { return {obstacles, mesh, search}; }

    // Returns the least gap that the car had.
    float drive(steer::BicycleCar<V>& car, steer::CarRoute<V>& route, float seconds) {
        float least = 100;
        for (float time = 0; time < seconds && route.status != steer::TravelStatus::arrived; time += dt) {
            const auto chassis = steer::chassis(car);
            steer::advance(car, steer::drive(chassis, steer::navigate(chassis, navigation(), route, dt), dt),
                           dt);
            obstacles.for_each_near(
                car.position, 5.0F, [&](const steer::Shape<V>& shape, steer::ObstacleHandle) {
                    least =
                        std::min(least, steer::gap_between(steer::body(steer::chassis(car)), shape).distance);
                });
        }
        return least;
    }
};

}  // namespace

TEST_CASE("the shortest curves have their closed forms") {
    const auto about = [](double length) { return doctest::Approx(length).epsilon(1e-3); };
    CHECK(steer::dubins_path<V>({}, {{10, 0}, 0}, 2).length() == about(10));
    CHECK(steer::dubins_path<V>({}, {{0, 4}, pi}, 2).length() == about(2 * steer::pi<double>));
    CHECK(steer::dubins_path<V>({}, {{0, 0}, pi}, 3).length() == about(7 * steer::pi<double>));
    CHECK(steer::dubins_path<V>({}, {{-5, 0}, 0}, 1).length() == about(5 + 2 * steer::pi<double>));
    CHECK(reeds_shepp_length({}, {{-5, 0}, 0}, 1) == about(5));
    CHECK(reeds_shepp_length({}, {{0, 0}, pi}, 3) == about(3 * steer::pi<double>));
    CHECK(steer::reeds_shepp_paths<V>({}, {{-5, 0}, 0}, 1).at(0).is_reverse);
    CHECK(steer::dubins_path<V>({}, {{1, 1}, 0}, 0).empty());
    CHECK(steer::reeds_shepp_paths<V>({}, {}, 1).empty());
}

TEST_CASE("the shortest curves end on their goals, and no detour beats them") {
    steer::Random random{1};
    const auto any_pose = [&] {
        return Pose{random.direction<V>() * random.uniform(0.0F, 5.0F), random.uniform(-pi, pi)};
    };
    for (int round = 0; round < 500; ++round) {
        const Pose from = any_pose();
        const Pose via = any_pose();
        const Pose to = any_pose();
        const auto dubins = [](const Pose& a, const Pose& b) { return steer::dubins_path(a, b, 1.5F); };
        REQUIRE(glm::distance(dubins(from, to).points().back(), to.position) < 1e-3F);
        REQUIRE(steer::angle_between(dubins(from, to).tangent_at(1000), steer::from_angle<V>(to.heading)) <
                0.04F);
        REQUIRE(glm::distance(steer::reeds_shepp_paths(from, to, 1.5F).back().path.points().back(),
                              to.position) < 1e-3F);
        REQUIRE(dubins(from, to).length() <= dubins(from, via).length() + dubins(via, to).length() + 1e-2F);
        REQUIRE(reeds_shepp_length(from, to, 1.5F) <=
                reeds_shepp_length(from, via, 1.5F) + reeds_shepp_length(via, to, 1.5F) + 1e-2F);
        REQUIRE(std::abs(reeds_shepp_length(from, to, 1.5F) - reeds_shepp_length(to, from, 1.5F)) < 1e-2F);
    }
}

TEST_CASE("on open ground, a car's route is within 2% of the shortest curve") {
    Level level;
    steer::Random random{2};
    for (int round = 0; round < 100; ++round) {
        const auto car = steer::chassis(steer::BicycleCar<V>{});
        const Pose goal{random.direction<V>() * random.uniform(1.0F, 40.0F), random.uniform(-pi, pi)};
        steer::CarRoute<V> route;
        REQUIRE(steer::order(car, goal.position, goal.heading, level.navigation(), route,
                             {.reverse_cost = 1}) == steer::TravelStatus::moving);
        const float ratio = route.length_left() / reeds_shepp_length({}, goal, car.turn_radius);
        CHECK(ratio > 0.999F);
        CHECK(ratio < 1.02F);
    }
}

TEST_CASE("fault: cars hit the corners of streets") {
    Level level;
    for (int i = 0; i < 25; ++i) {
        const V corner(i / 5 * 30 - 26, i % 5 * 30 - 26);
        level.obstacles.add(steer::Box<V>{corner, corner + 22.0F});
    }
    steer::Random random{3};
    const auto at_curb = [&] {
        const V place(14 + 30 * (random.next() % 3), 30 * (random.next() % 4));
        return random.next() % 2 == 0 ? Pose{place - V(0, 2.3F), 0}
                                      : Pose{V(place.y + 2.3F, place.x), pi / 2};
    };
    for (int trip = 0; trip < 30; ++trip) {
        CAPTURE(trip);
        const Pose start = at_curb();
        const Pose goal = at_curb();
        steer::BicycleCar<V> car{.position = start.position, .heading = start.heading};
        steer::CarRoute<V> route;
        steer::order(steer::chassis(car), goal.position, goal.heading, level.navigation(), route);
        CHECK(level.drive(car, route, 90) > 0);
        CHECK(route.status == steer::TravelStatus::arrived);
        CHECK(glm::distance(car.position, goal.position) < 0.15F);
        CHECK(std::abs(steer::angle_difference(car.heading, goal.heading)) < 0.05F);
    }
}

TEST_CASE("fault: a car never sets off if its order is repeated, or its goal drifts") {
    for (const float drift : {0.0F, 0.001F}) {
        Level level;
        steer::BicycleCar<V> car{.max_speed = 8};
        steer::CarRoute<V> route;
        V goal(30, 0);
        for (int step = 0; step < 900; ++step) {
            if (step < 200) goal.x += drift;
            steer::order(steer::chassis(car), goal, level.navigation(), route);
            level.drive(car, route, dt);
            if (step == 200) CHECK(car.position.x > 10);
        }
        CHECK(route.status == steer::TravelStatus::arrived);
        CHECK(glm::distance(car.position, goal) < 0.15F);
    }
}

TEST_CASE("a car waits at a shut gate, and goes around a new wall") {
    Level level;
    for (const steer::Box<V>& wall :
         {steer::Box<V>{{20, -20}, {60, -19}}, {{20, 19}, {60, 20}}, {{59, -20}, {60, 20}}})
        level.obstacles.add(wall);
    const steer::ObstacleHandle gate = level.obstacles.add(steer::Box<V>{{20, -20}, {21, 20}});
    steer::BicycleCar<V> car{.max_speed = 8};
    steer::CarRoute<V> route;
    CHECK(steer::order(steer::chassis(car), {52, 0}, level.navigation(), route) ==
          steer::TravelStatus::unreachable);
    CHECK(level.drive(car, route, 30) > 0);
    CHECK(route.status == steer::TravelStatus::unreachable);
    level.obstacles.remove(gate);
    level.drive(car, route, 0.5F);
    level.obstacles.add(steer::Circle<V>{(car.position + V(52, 0)) / 2.0F, 2});
    CHECK(level.drive(car, route, 60) > 0);
    CHECK(route.status == steer::TravelStatus::arrived);
    CHECK(glm::distance(car.position, {52, 0}) < 0.15F);
}

}  // namespace car_route
