#include <algorithm>
#include <array>
#include <vector>

#include "examples/support/worlds/town_traffic.hpp"
#include "tests/support/common.hpp"

namespace {

using RoadCar = steer::BicycleCar<glm::dvec2>;
using Town = sim::TownTraffic<RoadCar>;

const RoadCar city_bus{
    .length = 12, .width = 2.5, .engine = 1.5, .grip = 5, .wheelbase = 7, .steering_rate = 1};

// How many arms on, counterclockwise, a car leaves the crossroads.
enum Way : std::size_t { u_turn, turn_right, straight_on, turn_left };

// Lanes 0 to 3 come in from the west, south, east and north, and 4 to 7 go out there. They are 3.5 m wide and
// 100 m long, and end 7 m from the middle. `unit` is a meter.
template <class V>
std::vector<steer::StreetLane<V>> crossroads(double unit = 1, const std::vector<Way>& ways = {
                                                                  turn_right, straight_on, turn_left}) {
    std::vector<steer::StreetLane<V>> lanes(8);
    glm::dvec2 ahead(unit, 0);
    for (std::size_t arm = 0; arm < 4; ++arm, ahead = steer::perpendicular(ahead)) {
        const glm::dvec2 left = steer::perpendicular(ahead) * 1.75;
        const auto limit = static_cast<steer::Scalar<V>>(14 * unit);
        lanes[arm] = {{V(-107.0 * ahead - left), V(-7.0 * ahead - left)}, {}, limit};
        lanes[4 + arm] = {{V(-7.0 * ahead + left), V(-107.0 * ahead + left)}, {}, limit};
        for (const Way way : ways) lanes[arm].exits.push_back(4 + (arm + way) % 4);
    }
    return lanes;
}

std::vector<std::size_t> route_from(std::size_t arm, std::size_t way) { return {arm, 4 + (arm + way) % 4}; }

Town empty_crossroads() { return {steer::plan_streets(crossroads<glm::dvec2>(), chassis(RoadCar{}))}; }

void run_for(Town& town, double seconds) {
    for (int step = 0; step < static_cast<int>(seconds * 20); ++step) town.step(0.05);
}

// Three cars come in on each arm, level with those on the other arms. `way` gives each its turn.
template <class Car>
void meet_at_crossroads(const std::vector<Car>& models, double unit, double rate, const auto& way) {
    using V = decltype(Car::position);
    using T = steer::Scalar<V>;
    CAPTURE(rate);
    std::vector<steer::Chassis<V>> sizes(models.size());
    std::transform(models.begin(), models.end(), sizes.begin(),
                   [](const Car& car) { return steer::chassis(car); });
    sim::TownTraffic<Car> town{steer::plan_streets(crossroads<V>(unit), sizes)};
    for (std::size_t i = 0; i < 12; ++i) {
        const std::size_t row = i / 4;
        town.add(models[i % models.size()], route_from(i % 4, way(i)),
                 static_cast<T>((65 - 20 * static_cast<double>(row)) * unit));
        town.cars.back().speed = static_cast<T>(8 * unit);
    }
    const auto is_parked = [](const auto& motorist) { return motorist.parked; };
    double widest = 0;  // Of the cars' sides from the middles of their lanes, outside the junction.
    const auto is_through = [&](const Car& car) {
        return car.speed == 0 && glm::length(car.position) > static_cast<T>(60 * unit);
    };
    for (int step = 0; step < 150 * rate && !std::all_of(town.cars.begin(), town.cars.end(), is_through);
         ++step) {
        town.step(static_cast<T>(1 / rate));
        for (const Car& car : town.cars) {
            const glm::dvec2 place = glm::abs(glm::dvec2(car.position)) / unit;
            if (std::max(place.x, place.y) > static_cast<double>(2 * sizes[0].turn_radius) / unit)
                widest = std::max(widest, std::abs(std::min(place.x, place.y) - 1.75) +
                                              static_cast<double>(car.width) / unit / 2);
        }
    }
    town.step(static_cast<T>(1 / rate));
    CHECK(town.collisions.empty());
    CHECK(widest < 1.75);
    CHECK(std::all_of(town.cars.begin(), town.cars.end(), is_through));
    CHECK(std::any_of(town.motorists.begin(), town.motorists.end(), is_parked));
    for (std::size_t i = 0; i < 12; ++i)
        CHECK(town.motorists[i].route == std::vector{route_from(i % 4, way(i))[1]});
}

std::size_t mixed_way(std::size_t car) { return 1 + car % 3; }

}  // namespace

TEST_CASE("street traffic: 12 cars that meet at a crossroads all clear it, untouched and in lane") {
    for (const Way way : {turn_right, straight_on, turn_left})
        meet_at_crossroads<RoadCar>({{}}, 1, 20, [&](std::size_t) { return way; });
    for (const double rate : {10, 60}) meet_at_crossroads<RoadCar>({{}}, 1, rate, mixed_way);
}

TEST_CASE("a crossroads works for arcade cars in pixels, and for buses among cars") {
    for (const double rate : {10, 240})
        meet_at_crossroads<steer::ArcadeCar<glm::vec2>>({{}}, 10, rate, mixed_way);
    meet_at_crossroads<RoadCar>({city_bus, {}, {}, {}, {}}, 1, 10, mixed_way);
    meet_at_crossroads<RoadCar>({city_bus}, 1, 10, [](std::size_t) { return turn_right; });
}

TEST_CASE("cars whose ways do not cross keep their speed, and a lone car parks at the end of its route") {
    Town town = empty_crossroads();
    for (const std::size_t arm : {0U, 2U}) town.add({.speed = 14}, route_from(arm, straight_on), 0);
    for (int step = 0; step < 200; ++step) {
        town.step(0.05);
        for (const RoadCar& car : town.cars) REQUIRE(car.speed == doctest::Approx(14));
    }
    run_for(town, 10);
    CHECK(town.motorists[0].parked);
    CHECK(town.cars[0].speed == 0);
    CHECK(support::apart(town.cars[0].position, {107, -1.75}) < 0.01);
    CHECK(town.longest_wait == 0);
}

TEST_CASE("a car stops once behind a leader that stops dead, and does not creep") {
    Town town = empty_crossroads();
    town.add({.speed = 14}, route_from(0, straight_on), 25);
    town.add({.speed = 14}, route_from(0, straight_on), 0);
    run_for(town, 3);
    town.cars[0].speed = town.cars[0].max_speed = 0;
    for (int step = 0; step < 200; ++step) {
        const double speed = town.cars[1].speed;
        town.step(0.05);
        REQUIRE(town.cars[1].speed <= speed);
    }
    CHECK(town.cars[1].speed == 0);
    CHECK(town.collisions.empty());
    CHECK(town.motorists[0].stalled);
}

TEST_CASE("lanes that cross or merge without a junction are taken in turns") {
    // Lanes 0 and 1 merge into 2 at a shallow angle, and 3 runs across that.
    const std::vector<steer::StreetLane<glm::dvec2>> lanes{{{{-100, 0}, {0, 0}}, {2}, 20},
                                                           {{{-98, -20}, {0, 0}}, {2}, 20},
                                                           {{{0, 0}, {200, 0}}, {}, 20},
                                                           {{{40, -140}, {40, 200}}, {}, 20}};
    Town town{steer::plan_streets(lanes, chassis(RoadCar{}))};
    for (const double distance : {0, 12, 24}) {
        town.add({}, {0, 2}, distance);
        town.add({}, {1, 2}, distance);
        town.add({}, {3}, distance);
    }
    run_for(town, 45);
    CHECK(town.collisions.empty());
    for (const RoadCar& car : town.cars) CHECK(std::max(car.position.x, car.position.y) > 150);
}

TEST_CASE("a U-turn swings wide, and waits for the cars that it swings across") {
    Town town{steer::plan_streets(crossroads<glm::dvec2>(1, {u_turn}), chassis(RoadCar{}))};
    for (std::size_t arm = 0; arm < 4; ++arm) town.add({}, route_from(arm, u_turn), 80);
    run_for(town, 70);
    CHECK(town.collisions.empty());
    for (std::size_t arm = 0; arm < 4; ++arm)
        CHECK(support::apart(town.cars[arm].position, town.streets.lanes[4 + arm].path.points().back()) <
              0.01);
}

TEST_CASE("a car that breaks down with the right of way holds up only those that it is in the way of") {
    // It stops short of the junction, or in the middle of it.
    for (const double x : {-14.0, 0.0}) {
        CAPTURE(x);
        Town town = empty_crossroads();
        town.add({}, route_from(0, straight_on), 70);
        while (town.cars[0].position.x < x) town.step(0.05);
        town.cars[0].speed = town.cars[0].engine = 0;
        town.add({}, route_from(1, straight_on), 70);
        town.add({}, route_from(3, straight_on), 70);
        run_for(town, 25);
        CHECK(town.motorists[0].stalled);
        CHECK(town.motorists[1].parked == (x < 0));
        CHECK(town.motorists[1].blocked == (x == 0));
        // Its tail is at x = -0.9, and the other car's side at -0.75.
        CHECK(town.motorists[2].parked == (x < 0));

        town.cars[0].engine = 6;
        run_for(town, 25);
        for (const auto& motorist : town.motorists) CHECK(motorist.parked);
        CHECK(town.collisions.empty());
    }
}

TEST_CASE("a car does not enter a junction that it has no room to leave, and may then turn elsewhere") {
    Town town = empty_crossroads();
    town.add({}, {6}, 12);
    town.motorists[0].route.clear();
    for (const double distance : {80, 70, 60}) town.add({}, route_from(0, straight_on), distance);
    run_for(town, 20);
    CHECK(town.cars[1].position.x > 7);
    CHECK(town.cars[3].position.x < -7);
    const std::size_t waiting = town.cars[2].position.x < -7 ? 2 : 3;
    CHECK(town.motorists[waiting].blocked);

    town.add({}, route_from(1, straight_on), 80);
    town.motorists[waiting].route = route_from(0, turn_left);
    run_for(town, 25);
    CHECK(town.cars[4].position.y > 90);
    CHECK(town.cars[waiting].position.y > 90);
    CHECK(town.collisions.empty());
}

TEST_CASE("buses that start in each other's way back up, with the queues behind them") {
    Town town{steer::plan_streets(crossroads<glm::dvec2>(), chassis(city_bus))};
    for (std::size_t arm = 0; arm < 4; ++arm) {
        town.add(city_bus, route_from(arm, turn_right), 90);
        town.add({}, route_from(arm, straight_on), 82);
    }
    run_for(town, 90);
    CHECK(town.collisions.empty());
    for (const auto& motorist : town.motorists) CHECK(motorist.route.size() == 1);
}

TEST_CASE("cars lap a closed lane, and one that starts beside it joins in") {
    const steer::Path<glm::dvec2> ring({{0, 0}, {30, 30}, {0, 60}, {-30, 30}},
                                       {.closed = true, .smooth = true});
    Town town{steer::plan_streets<glm::dvec2>({{ring, {0}, 10}}, chassis(RoadCar{}))};
    for (const double distance : {10, 30, 50, 70}) town.add({}, std::vector<std::size_t>(4, 0), distance);
    town.cars[0].position.y -= 3;
    run_for(town, 45);
    CHECK(town.collisions.empty());
    CHECK(town.longest_wait < 0.1);
    for (std::size_t i = 0; i < 4; ++i) {
        CHECK(town.motorists[i].route.size() == 2);
        CHECK(support::apart(town.cars[i].position, ring.point_at(ring.project(town.cars[i].position))) <
              0.1);
    }
}

TEST_CASE("a roundabout that is fed from all sides does not fill up and lock") {
    // Lanes 8 to 11 are its quarters. Each begins after an arm and ends before the next.
    auto lanes = crossroads<glm::dvec2>();
    for (std::size_t arm = 0; arm < 4; ++arm) {
        const glm::dvec2 outward = 14.0 * lanes[4 + arm].path.tangent_at(0);
        lanes[arm].path = {lanes[arm].path.point_at(0), lanes[arm].path.point_at(100) + outward};
        lanes[arm].exits = {8 + arm};
        lanes[4 + arm].path = {lanes[4 + arm].path.point_at(0) + outward, lanes[4 + arm].path.point_at(100)};
        std::vector<glm::dvec2> arc;
        for (const double angle : {0.45, 0.6, 0.8, 1.0, 1.12})
            arc.push_back(15.0 * steer::from_angle<glm::dvec2>(steer::angle_of(outward) + angle));
        lanes.push_back(
            {steer::Path<glm::dvec2>(arc, {.smooth = true}), {8 + (arm + 1) % 4, 4 + (arm + 1) % 4}});
    }
    Town town{steer::plan_streets(lanes, chassis(RoadCar{}))};
    for (std::size_t arm = 0; arm < 4; ++arm) {
        for (const double distance : {70, 60, 50, 40})
            town.add({}, {arm, 8 + arm, 8 + (arm + 1) % 4, 8 + (arm + 2) % 4, 4 + (arm + 3) % 4}, distance);
    }
    run_for(town, 150);
    CHECK(town.collisions.empty());
    for (const auto& motorist : town.motorists) CHECK(motorist.route.size() == 1);
}

TEST_CASE("on streets that were moved from, a car brakes") {
    Town town = empty_crossroads();
    town.add({.speed = 10}, route_from(0, straight_on), 0);
    const auto taken = std::move(town.streets);
    run_for(town, 2);
    CHECK(taken.lanes.size() == 8);
    CHECK(town.cars[0].speed == 0);
}

TEST_CASE("a motorist gives way to a car with no route, such as the player's") {
    const Town town = empty_crossroads();
    for (int start = -40; start > -90; start -= 5) {
        CAPTURE(start);
        RoadCar car{.position = {-30, -1.75}};
        RoadCar player{.position = {1.75, start}, .heading = steer::pi<double> / 2, .speed = 14};
        std::array<steer::Motorist<double>, 2> motorists{{{.route = route_from(0, straight_on)}, {}}};
        for (int step = 0; step < 250; ++step) {
            const std::array cars{chassis(car), chassis(player)};
            REQUIRE_FALSE(steer::overlaps(body(cars[0]), body(cars[1])));
            steer::drive_streets(cars, town.streets, motorists, 0.05);
            steer::advance(car, motorists[0].controls, 0.05);
            steer::advance(player, {}, 0.05);
        }
        CHECK(car.position.x > 7);
    }
}

TEST_CASE("40 cars roam a grid of streets for ten minutes with no collision and no gridlock") {
    Town town{steer::plan_streets(sim::StreetGrid{}.lanes<glm::dvec2>(), chassis(RoadCar{}))};
    steer::Random random{1};
    REQUIRE(town.scatter(std::vector<RoadCar>(40), random));
    std::vector<double> driven(40);
    for (int step = 0; step < 6000; ++step) {
        town.pick_turns(random);
        town.step(0.1);
        for (std::size_t i = 0; i < driven.size(); ++i) driven[i] += town.cars[i].speed * 0.1;
    }
    CHECK(town.collisions.empty());
    CHECK(town.longest_wait < 45);
    CHECK(*std::min_element(driven.begin(), driven.end()) > 1200);
}
