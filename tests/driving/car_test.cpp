#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <sstream>
#include <string>

#include <steer/core/random.hpp>
#include <steer/driving/arcade_car.hpp>
#include <steer/driving/bicycle_car.hpp>

TEST_CASE("the arcade car follows the Java car for 600 steps") {
    std::ifstream reference(STEER_SOURCE_DIR "/tests/data/arcade_car.csv");
    std::string row;
    REQUIRE(std::getline(reference, row).good());  // the header

    steer::ArcadeCar<glm::dvec2> car{.position = {400, 300}, .heading = 0.5};
    int step = -1;
    while (std::getline(reference, row)) {
        std::replace(row.begin(), row.end(), ',', ' ');
        steer::Controls<double> controls;
        steer::ArcadeCar<glm::dvec2> expected;
        std::istringstream(row) >> step >> controls.throttle >> controls.brake >> controls.steering >>
            expected.position.x >> expected.position.y >> expected.heading >> expected.speed;
        CAPTURE(step);
        steer::advance(car, controls, 1.0 / 60);
        REQUIRE(glm::distance(car.position, expected.position) < 1e-6);
        REQUIRE(std::abs(steer::angle_difference(car.heading, expected.heading)) < 1e-6);
        REQUIRE(std::abs(car.speed - expected.speed) < 1e-6);
    }
    CHECK(step == 600);
}

TEST_CASE("the arcade car's top speed is within 1% of its chassis' at any frame rate") {
    for (const int rate : {30, 60, 144}) {
        steer::ArcadeCar<glm::vec2> car;
        for (int i = 0; i < 30 * rate; ++i)
            steer::advance(car, {.throttle = 1}, 1 / static_cast<float>(rate));
        CHECK(std::abs(car.speed / steer::chassis(car).max_speed - 1) < 0.0101F);
    }
}

TEST_CASE_TEMPLATE("controls are clamped, and NaN is hands off", Car, steer::ArcadeCar<glm::dvec2>,
                   steer::BicycleCar<glm::dvec2>) {
    const auto after = [](steer::Controls<double> controls) {
        Car car{.speed = 3};
        for (int i = 0; i < 30; ++i) steer::advance(car, controls, 0.02);
        return car.position;
    };
    const double nan = std::numeric_limits<double>::quiet_NaN();
    CHECK(after({7, -2, -steer::unlimited<double>}) == after({1, 0, -1}));
    CHECK(after({nan, nan, nan}) == after({}));
    CHECK(after({1, 0, -1}) != after({}));
}

TEST_CASE("a slow bicycle car drives the circle that its wheelbase and lock give") {
    steer::BicycleCar<glm::dvec2> car{.speed = 2, .wheel_angle = 0.6};
    const double radius = 2.7 / std::tan(0.6);
    for (int i = 0; i < 1000; ++i) {
        steer::advance(car, {.steering = 1}, 0.02);
        REQUIRE(std::abs(glm::distance(car.position, glm::dvec2(0, radius)) - radius) < 1e-3);
    }
}

TEST_CASE("a bicycle car keeps to its friction circle and steering limits under random controls") {
    steer::Random random{3};
    for (const double dt : {0.1, 1.0 / 60, 1.0 / 240}) {
        steer::BicycleCar<glm::dvec2> car;
        steer::Controls<double> controls;
        double hardest = 0;
        double fastest_steering = 0;
        for (int i = 0; i < 30000; ++i) {
            if (random.uniform(0.0, 1.0) < dt)
                controls = {random.uniform(-0.5, 2.0), random.uniform(-2.0, 1.5), random.uniform(-1.5, 1.5)};
            const auto before = car;
            steer::advance(car, controls, dt);
            const auto velocity = [](const auto& at) {
                return glm::dvec2(std::cos(at.heading), std::sin(at.heading)) * at.speed;
            };
            hardest = std::max(hardest, glm::distance(velocity(car), velocity(before)) / dt);
            fastest_steering =
                std::max(fastest_steering, std::abs(car.wheel_angle - before.wheel_angle) / dt);
            REQUIRE(std::abs(car.wheel_angle) <= car.steering_lock + 1e-12);
        }
        CHECK(std::abs(hardest - car.grip) < 0.01);
        CHECK(hardest <= car.grip + 1e-9);
        CHECK(std::abs(fastest_steering - car.steering_rate) < 1e-9);
    }
}
