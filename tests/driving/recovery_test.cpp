#include <array>
#include <vector>

#include <steer/driving/arcade_car.hpp>
#include <steer/driving/collision.hpp>

#include "examples/support/worlds/race_field.hpp"
#include "tests/support/common.hpp"

namespace {

// A straight track 12 m wide, with barriers 1 m outside it. `unit` is a meter.
template <class Car>
struct Straight {
    using V = decltype(Car::position);
    using T = steer::Scalar<V>;

    Car model;
    T unit = 1;
    steer::Circuit<V> circuit = steer::plan_circuit(
        steer::Path<V>({{-100 * unit, 0}, {400 * unit, 0}}, {.widths = {{6 * unit, 6 * unit}}}),
        steer::chassis(model));
    steer::Obstacles<V> barriers{steer::Plane<V>{{0, 7 * unit}, {0, -1}},
                                 steer::Plane<V>{{0, -7 * unit}, {0, 1}}};

    // `aside` is 0 in the middle of the track, and 1 or -1 a finger's width from a barrier.
    [[nodiscard]] Car spun(int degrees, T aside) const {
        Car car = model;
        car.heading = steer::wrap_angle(static_cast<T>(degrees) * steer::pi<T> / 180);
        const auto box = body(steer::chassis(car));
        const T room =
            steer::gap_between(box, steer::Plane<V>{box.center + V(0, 7 * unit), {0, -1}}).distance;
        car.position = V(0, aside * (room - unit / 50)) - box.center;
        return car;
    }

    // Requires that the car is 150 m on by 40 s, and returns whether it touched a barrier.
    bool rejoin(Car car, T dt) const {
        steer::Racer<T> racer;
        bool touched = false;
        for (T time = 0; time < 40 && car.position.x < 150 * unit; time += dt) {
            const auto controls = steer::race(steer::chassis(car), circuit, {}, racer, dt);
            touched |= steer::advance(car, controls, dt, barriers).has_value();
        }
        REQUIRE(car.position.x >= 150 * unit);
        return touched;
    }

    void rejoin_from_barriers(T dt) const {
        for (const int degrees : {0, 10, 90, 170, 180, 190, 270, 340}) {
            CAPTURE(degrees);
            rejoin(spun(degrees, 1), dt);
        }
    }
};

}  // namespace

TEST_CASE("cannot rejoin: a racer that stands at any heading turns around without touching the barriers") {
    const Straight<steer::BicycleCar<glm::vec2>> straight{};
    for (int degrees = 0; degrees < 360; degrees += 10) {
        CAPTURE(degrees);
        CHECK_FALSE(straight.rejoin(straight.spun(degrees, 0), 1.0F / 60));
        CHECK_FALSE(straight.rejoin(straight.spun(degrees, -0.8F), 0.1F));
    }
    CHECK_FALSE(straight.rejoin(straight.spun(150, 0.5F), 1.0F / 240));
}

TEST_CASE("a racer of any kind rejoins from right beside a barrier, or after hitting one") {
    const Straight<steer::BicycleCar<glm::dvec2>> straight{};
    straight.rejoin_from_barriers(0.05);
    for (const int degrees : {40, 120, 180}) {
        auto car = straight.spun(degrees, 0);
        car.speed = 25;
        straight.rejoin(car, 0.05);
    }
    Straight<steer::ArcadeCar<glm::vec2>>{{}, 10}.rejoin_from_barriers(0.05F);
    Straight<steer::BicycleCar<glm::dvec2>>{
        {.length = 8, .width = 2.5, .engine = 3, .wheelbase = 5, .steering_rate = 1}}
        .rejoin_from_barriers(0.05);
}

TEST_CASE("a racer that is held for the start does not take itself for stuck") {
    const Straight<steer::BicycleCar<glm::vec2>> straight{};
    steer::Racer<float> racer;
    for (int step = 0; step < 100; ++step)
        REQUIRE(
            steer::race(steer::chassis(straight.spun(0, 0.6F)), straight.circuit, {}, racer, 0.1F).throttle >
            0);
}

TEST_CASE("racers that queue at the start do not take themselves for stuck") {
    sim::RaceField field(sim::home_track(), 24);
    for (int step = 0; step < 600; ++step) {
        field.step(1.0 / 60);
        for (const auto& car : field.cars) REQUIRE(car.speed >= 0);
    }
}

TEST_CASE("racers that come upon a spun one do not hit it, and all get on") {
    const Straight<steer::BicycleCar<glm::dvec2>> straight{};
    const double dt = 0.05;
    for (int degrees = 60; degrees < 360; degrees += 60) {
        for (const double aside : {0.0, 0.6}) {
            CAPTURE(degrees);
            CAPTURE(aside);
            std::array cars{straight.spun(degrees, aside), straight.model, straight.model};
            cars[1] = {.position = {-60, 0}, .speed = 20};
            cars[2] = {.position = {-95, 3}, .speed = 20};
            std::array<steer::Racer<double>, 3> racers{};
            for (int step = 0; step < 400; ++step) {
                const std::array field{chassis(cars[0]), chassis(cars[1]), chassis(cars[2])};
                for (std::size_t i = 0; i < cars.size(); ++i) {
                    steer::advance(cars[i], steer::race(field[i], straight.circuit, field, racers[i], dt),
                                   dt);
                    REQUIRE_FALSE(steer::overlaps(body(field[i]), body(field[(i + 1) % 3])));
                }
            }
            for (const auto& car : cars) CHECK(car.position.x > 50);
        }
    }
}

TEST_CASE("a racer that spins back over the line gains no lap and loses none") {
    sim::RaceField field(sim::home_track(), 1);
    field.cars[0] = {.position = {5, 0}, .heading = 3.1, .speed = 25};
    field.racers[0] = {.progress = {.distance = 5, .laps = 1}};
    for (int step = 0; step < 300; ++step) field.step(0.05);
    CHECK(field.racers[0].progress.laps == 1);
    CHECK(field.cars[0].position.x > 20);
    CHECK(field.racers[0].progress.distance == doctest::Approx(field.cars[0].position.x).epsilon(0.05));
}

TEST_CASE("a car too big for its track: the sim says so, and a car to scale laps it cleanly") {
    const steer::Path<glm::dvec2> home = sim::home_track();
    std::vector<glm::dvec2> points;
    points.reserve(400);
    for (int i = 0; i < 400; ++i) points.push_back(home.point_at(home.length() * i / 400) / 10.0);
    const steer::Path<glm::dvec2> track(points, {.closed = true, .widths = {{1, 1}}});
    const auto lap = [&](const sim::RaceField::Car& car) {
        sim::RaceField field(track, 1, car);
        for (int step = 0; step < 60 * 30; ++step) field.step(1.0 / 60);
        return field;
    };
    CHECK(sim::misfit(track, {}).value_or("").find("--car-width") != std::string::npos);
    CHECK(lap({.width = 1.5}).time_off_track > 0);

    const auto model = sim::race_car({.length = 0.45, .width = 0.2});
    CHECK_FALSE(sim::misfit(track, model).has_value());
    const sim::RaceField field = lap(model);
    CHECK(field.racers[0].progress.laps >= 1);
    CHECK(field.time_off_track == 0);
}
