#include <array>
#include <vector>

#include "examples/support/worlds/race_field.hpp"
#include "tests/support/common.hpp"

namespace {

using glm::dvec2;
using RaceCar = steer::BicycleCar<dvec2>;
constexpr double race_dt = 1.0 / 60;

// 200 straight along +x, a quarter turn left of radius 20, and 100 straight.
steer::Path<dvec2> one_bend(double half_width) {
    std::vector<dvec2> points;
    points.reserve(333);
    for (int x = 0; x < 200; ++x) points.emplace_back(x, 0);
    for (int i = 0; i < 32; ++i)
        points.emplace_back(200 + 20 * std::sin(i * steer::pi<double> / 64),
                            20 - 20 * std::cos(i * steer::pi<double> / 64));
    for (int y = 20; y <= 120; ++y) points.emplace_back(220, y);
    return steer::Path<dvec2>(points, {.widths = {{half_width, half_width}}});
}

// How far ahead a car at 20 is after 12 s, of another that holds its speed in the middle of the track.
double run_behind(double half_width, double its_speed, double head_start = 30) {
    RaceCar car{.speed = 20, .max_speed = 20};
    RaceCar other{.position = {head_start, 0}, .speed = its_speed};
    const auto circuit = steer::plan_circuit(
        steer::Path<dvec2>({{0, 0}, {500, 0}}, {.widths = {{half_width, half_width}}}), steer::chassis(car));
    steer::Racer<double> racer;
    for (int i = 0; i < 720; ++i) {
        steer::advance(
            car, steer::race(steer::chassis(car), circuit, std::array{steer::chassis(other)}, racer, race_dt),
            race_dt);
        other.position.x += its_speed * race_dt;
        REQUIRE_FALSE(steer::overlaps(body(steer::chassis(car)), body(steer::chassis(other))));
        REQUIRE(std::abs(car.position.y) < half_width - 1);
    }
    return car.position.x - other.position.x;
}

}  // namespace

TEST_CASE("brakes too late: it enters a bend no faster than its grip allows, and parks at the end") {
    for (const double step : {1.0 / 240, race_dt, 0.1}) {
        RaceCar car{.speed = 40, .max_speed = 40, .grip = 8};
        const steer::SpeedPlan<dvec2> plan(one_bend(0), steer::chassis(car));
        CHECK(plan.speed_at(150) == doctest::Approx(std::sqrt(8 * 20 + 2 * 8 * 50)).epsilon(0.015));
        steer::PathProgress<double> progress;
        CAPTURE(step);
        for (int i = 0; i < static_cast<int>(25 / step); ++i) {
            steer::advance(car, steer::drive_path(steer::chassis(car), plan, progress, step), step);
            if (car.position.x > 201 && car.position.y < 18) REQUIRE(car.speed <= 12.65);
            REQUIRE(support::apart(car.position, plan.path().point_at(progress.distance + car.speed * step)) <
                    0.3);
        }
        CHECK(car.speed == 0);
        CHECK(progress.finished);
        CHECK(support::apart(car.position, {220, 120}) < 0.02);
    }
}

TEST_CASE("the racing line takes a ring on the outside, and bends less than the widest arc") {
    const auto car = steer::chassis(RaceCar{});
    std::vector<dvec2> points(200);
    for (int i = 0; dvec2 & point : points)
        point = 50.0 * steer::from_angle<dvec2>(steer::pi<double> * i++ / 100);
    const auto ring = steer::racing_line(steer::Path<dvec2>(points, {.closed = true, .widths = {{3, 6}}}),
                                         car, {.margin = 1});
    for (const dvec2 point : ring.points()) REQUIRE(glm::length(point) == doctest::Approx(54).epsilon(0.001));

    // The widest circle from the outside, past the apex, to the outside again.
    const double widest = 16 + 8 / (1 - std::sqrt(0.5));
    const auto line = steer::racing_line(one_bend(5), car, {.margin = 0});
    double bending = 0;
    for (int distance = 0; distance < 330; ++distance) bending += std::pow(line.curvature_at(distance), 2);
    CHECK(bending < steer::pi<double> / 2 / widest);
}

TEST_CASE("rams slower traffic: it passes where there is room and follows where there is not") {
    CHECK(run_behind(5, 5) > 20);
    CHECK(run_behind(5, 0, 60) > 20);
    CHECK(run_behind(5, 0) < -4.5);  // too near to do anything but stop
    CHECK(run_behind(2, 5) < -4.5);
}

TEST_CASE("eight cars of differing top speed finish three laps on the track, without contact") {
    const auto track = sim::home_track();
    sim::RaceField field(track, 8);
    for (int step = 0; step < 60 * 330; ++step) {
        field.step(race_dt);
        for (std::size_t i = 0; i < field.cars.size(); ++i) {
            const double near_by = field.racers[i].progress.distance;
            const dvec2 position = field.cars[i].position;
            if (step % 6 == 0)
                REQUIRE(support::apart(position, track.point_at(track.project(position, near_by - 9,
                                                                              near_by + 9))) < 5.5);
        }
    }
    CHECK(field.contacts == 0);
    const auto covered = [&](std::size_t i) {
        return field.racers[i].progress.laps + field.racers[i].progress.distance / track.length();
    };
    for (std::size_t i = 0; i < 8; ++i) CHECK(covered(i) > 3);
    CHECK(covered(0) > covered(7));
}

namespace {

steer::Path<dvec2> round_track(double radius) {
    return steer::Path<dvec2>({{0, 0}, {radius, radius}, {0, 2 * radius}, {-radius, radius}},
                              {.closed = true, .smooth = true, .widths = {{6, 6}}});
}

}  // namespace

TEST_CASE("a plan or a circuit that was moved from is empty, and a car on it brakes") {
    const auto car = chassis(RaceCar{.speed = 10});
    auto circuit = steer::plan_circuit(round_track(20), car);
    const auto taken = std::move(circuit);
    CHECK(taken.line.speed_at(5) > 0);
    steer::PathProgress<double> progress;
    steer::Racer<double> racer;
    // NOLINTBEGIN(bugprone-use-after-move)
    CHECK(circuit.line.path().empty());
    CHECK(circuit.line.speed_at(5) == 0);
    CHECK(steer::drive_path(car, circuit.line, progress, race_dt).brake > 0);
    CHECK(steer::race(car, circuit, {}, racer, race_dt).brake > 0);
    // NOLINTEND(bugprone-use-after-move)
}

TEST_CASE("a car whose progress is from another path drives to the end of the new one") {
    RaceCar car{.position = {20, 0}};
    const steer::SpeedPlan<dvec2> plan(steer::Path<dvec2>{{0, 0}, {60, 0}}, chassis(car));
    steer::PathProgress<double> progress;
    SUBCASE("a longer path") { progress = {.distance = 300, .joined = true}; }
    SUBCASE("a shorter path that it finished") {
        progress = {.distance = 20, .finished = true, .joined = true};
    }
    for (int step = 0; step < 900; ++step)
        steer::advance(car, steer::drive_path(chassis(car), plan, progress, race_dt), race_dt);
    CHECK(progress.finished);
    CHECK(support::apart(car.position, {60, 0}) < 0.1);
}

TEST_CASE("a racer that is put on a shorter circuit starts from where its car is, and gains no lap") {
    const auto longer = steer::plan_circuit(round_track(60), chassis(RaceCar{}));
    const auto shorter = steer::plan_circuit(round_track(20), chassis(RaceCar{}));
    // The old distance lies within the shorter track, or past its end.
    for (const double distance : {60.0, 300.0}) {
        steer::Racer<double> racer{.progress = {.laps = 2}};
        steer::race(chassis(RaceCar{.position = longer.track.point_at(distance)}), longer, {}, racer,
                    race_dt);
        const auto car = chassis(RaceCar{.position = shorter.track.point_at(5)});
        const auto controls = steer::race(car, shorter, {}, racer, race_dt);
        CHECK(racer.progress.distance == doctest::Approx(5));
        CHECK(racer.progress.laps == 2);
        steer::Racer<double> fresh;
        CHECK(controls.steering == doctest::Approx(steer::race(car, shorter, {}, fresh, race_dt).steering));
    }
}
