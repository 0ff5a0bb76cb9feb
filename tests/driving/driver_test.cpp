#include <doctest/doctest.h>

#include <cmath>

#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/avoid_walls.hpp>
#include <steer/behaviors/pursue.hpp>
#include <steer/core/random.hpp>
#include <steer/driving/arcade_car.hpp>
#include <steer/driving/bicycle_car.hpp>
#include <steer/driving/collision.hpp>
#include <steer/driving/driver.hpp>

#define DRIVEN_CARS steer::ArcadeCar<glm::vec2>, steer::BicycleCar<glm::vec2>

namespace {

template <class Car>
struct Outing {
    using V = glm::vec2;

    Car car{};
    float dt = 1.0F / 60;
    steer::Obstacles<V> obstacles{};
    steer::Driver<V> driver{};
    int crashes = 0;
    bool was_stuck = false;

    [[nodiscard]] steer::Vehicle<V> me() const { return steer::vehicle(steer::chassis(car)); }

    void step(const steer::Steering<V>& wish) {
        const auto controls = steer::drive(steer::chassis(car), wish, driver, dt);
        crashes += steer::advance(car, controls, dt, obstacles) ? 1 : 0;
        was_stuck = was_stuck || driver.stuck;
    }

    // Whether the step took the middle of the body past the point.
    bool step_past(const steer::Steering<V>& wish, V point) {
        const V from = me().position;
        step(wish);
        return steer::nearest(steer::Segment<V>{from, me().position}, point).distance < car.width / 4;
    }

    bool within(float seconds, const auto& done) {
        for (int i = 0; static_cast<float>(i) * dt < seconds; ++i) {
            if (done()) return true;
        }
        return false;
    }

    bool parks(float seconds, const auto& wish) {
        return within(seconds, [&] { return step(wish()), driver.parked; });
    }
};

template <class Car>
void for_random_outings(int count, const auto& test) {
    steer::Random random{2};
    for (const float rate : {10.0F, 60.0F, 240.0F}) {
        for (int i = 0; i < count; ++i) {
            CAPTURE(rate);
            CAPTURE(i);
            Outing<Car> outing{{.heading = random.uniform(-3.0F, 3.0F)}, 1 / rate};
            const float distance = outing.car.length * random.uniform(0.0F, i % 2 == 0 ? 2.5F : 20.0F);
            test(outing, random.direction<glm::vec2>() * distance);
        }
    }
}

}  // namespace

TEST_CASE_TEMPLATE("a driver parks on any goal and stays at exact rest", Car, DRIVEN_CARS) {
    for_random_outings<Car>(60, [](Outing<Car>& outing, glm::vec2 goal) {
        REQUIRE(outing.parks(15, [&] { return steer::arrive(outing.me(), goal); }));
        const glm::vec2 spot = outing.me().position;
        CHECK(glm::distance(spot, goal) <= outing.car.width / 8);
        for (int i = 0; i < 50; ++i) outing.step(steer::arrive(outing.me(), goal));
        CHECK(outing.me().position == spot);
        CHECK(!outing.was_stuck);
    });
}

TEST_CASE_TEMPLATE("a driver never reverses on the way to a goal ahead", Car, DRIVEN_CARS) {
    for (const float rate : {10.0F, 60.0F, 240.0F}) {
        for (const float strength : {1.0F, 0.5F}) {
            Outing<Car> outing{.dt = 1 / rate};
            const glm::vec2 goal = glm::vec2(12, 3) * outing.car.length;
            CHECK(outing.parks(20, [&] {
                REQUIRE(outing.car.speed >= 0);
                auto wish = steer::arrive(outing.me(), goal);
                wish.strength = strength;
                return wish;
            }));
        }
    }
}

TEST_CASE_TEMPLATE("a driver reaches what it seeks or pursues", Car, DRIVEN_CARS) {
    for_random_outings<Car>(40, [](Outing<Car>& seeker, glm::vec2 goal) {
        Outing<Car> hunter = seeker;
        CHECK(seeker.within(20, [&] { return seeker.step_past(steer::seek(seeker.me(), goal), goal); }));
        steer::Vehicle<glm::vec2> prey{.position = goal, .velocity = {hunter.car.length, 0}};
        CHECK(hunter.within(30, [&] {
            const auto wish = steer::pursue(hunter.me(), prey);
            prey.position += prey.velocity * hunter.dt;
            hunter.step(wish);
            return glm::distance(hunter.me().position, prey.position) < hunter.me().radius;
        }));
    });
}

TEST_CASE_TEMPLATE("a driver gets around a rock and parks without contact", Car, DRIVEN_CARS) {
    using V = glm::vec2;
    const float size = Car{}.length;
    for_random_outings<Car>(10, [&](Outing<Car>& outing, V /*goal*/) {
        outing.obstacles = {steer::Circle<V>{V(7, 0) * size, 1.5F * size},
                            steer::Plane<V>{V(18, 0) * size, {-1, 0}}};
        const V goal = V(14, 0) * size;
        Outing<Car> feeling = outing;
        CHECK(outing.parks(30, [&] {
            const auto me = outing.me();
            return steer::priority(steer::avoid_obstacles(me, outing.obstacles), steer::arrive(me, goal));
        }));
        CHECK(feeling.parks(30, [&] {
            const auto me = feeling.me();
            return steer::priority(steer::avoid_walls(me, feeling.obstacles), steer::arrive(me, goal));
        }));
        CHECK(outing.crashes + feeling.crashes == 0);
    });
}

TEST_CASE("a driver does not circle a near target") {
    const glm::vec2 target{1, 3};
    Outing<steer::BicycleCar<glm::vec2>> seeker{{.wheelbase = 2.5F, .steering_lock = steer::pi<float> / 6}};
    auto parker = seeker;
    CHECK(seeker.within(20, [&] { return seeker.step_past(steer::seek(seeker.me(), target), target); }));
    CHECK(parker.parks(20, [&] { return steer::arrive(parker.me(), target); }));
}

TEST_CASE("a driver that bounces against a wall reports it within 3 s and backs out") {
    steer::Chassis<glm::vec2> car;
    steer::Driver<glm::vec2> driver;
    const float dt = 1.0F / 60;
    for (int step = 0; step < 180 && !driver.stuck; ++step) {
        const float phase = 12 * dt * static_cast<float>(step);
        car.position.x = 0.3F * std::sin(phase);
        car.speed = 3.6F * std::cos(phase);
        steer::drive(car, {{30, 0}, 1}, driver, dt);
    }
    REQUIRE(driver.stuck);
    car.speed = 0;
    const auto controls = steer::drive(car, {{30, 0}, 1}, driver, dt);
    CHECK(controls.brake > 0);
    CHECK(controls.throttle == 0);
}

TEST_CASE_TEMPLATE("a driver backs away from a post that it cannot see, and goes on", Car, DRIVEN_CARS) {
    using V = glm::vec2;
    for (const float rate : {10.0F, 60.0F, 240.0F}) {
        const float size = Car{}.length;
        Outing<Car> outing{.dt = 1 / rate, .obstacles = {steer::Circle<V>{{3 * size, 0}, size / 10}}};
        CHECK(outing.parks(40, [&] { return steer::arrive(outing.me(), {12 * size, 0}); }));
        CHECK(outing.was_stuck);
        CHECK(!outing.driver.stuck);
    }
}

TEST_CASE_TEMPLATE("a silent wish coasts, and a zero one stops without reversing", Car, DRIVEN_CARS) {
    Outing<Car> outing{{.speed = 20}};
    Car coasting = outing.car;
    outing.step({});
    steer::advance(coasting, {}, outing.dt);
    CHECK(outing.car.speed == coasting.speed);
    for (int i = 0; i < 300; ++i) {
        outing.step({.strength = 1});
        REQUIRE(outing.car.speed >= 0);
    }
    CHECK(outing.car.speed == 0);
    CHECK(!outing.was_stuck);
}
