// Navigation and cars.

#include <vector>

#include <steer/behaviors/arrive.hpp>
#include <steer/driving/arcade_car.hpp>
#include <steer/driving/bicycle_car.hpp>
#include <steer/driving/collision.hpp>
#include <steer/driving/driver.hpp>
#include <steer/driving/racer.hpp>
#include <steer/navigation/follow_flow.hpp>
#include <steer/navigation/graph_search.hpp>
#include <steer/navigation/grid_search.hpp>
#include <steer/navigation/navigate.hpp>
#include <steer/navigation/terrain.hpp>

#include "tests/properties/trial.hpp"

namespace properties {
namespace {

using glm::vec2;

steer::ArcadeCar<vec2> wild_arcade_car(Trial<vec2>& trial) {
    return {.position = trial.point(),
            .heading = 6 * trial.share() - 3,
            .length = trial.positive(),
            .width = trial.size(),
            .max_speed = trial.size(),
            .max_reverse_speed = trial.size(),
            .engine = trial.size(),
            .brakes = trial.size(),
            .reverse_engine = trial.size(),
            .drag = trial.size(),
            .turn_radius = trial.positive()};
}

steer::BicycleCar<vec2> wild_bicycle_car(Trial<vec2>& trial) {
    return {.position = trial.point(),
            .heading = 6 * trial.share() - 3,
            .length = trial.positive(),
            .width = trial.size(),
            .max_speed = trial.size(),
            .max_reverse_speed = trial.size(),
            .engine = trial.size(),
            .grip = trial.size(),
            .wheelbase = trial.positive(),
            .steering_lock = 0.01F + 1.5F * trial.share(),
            .steering_rate = trial.positive()};
}

template <class Car>
void expect_driving(Tally& tally, Trial<vec2>& trial, Car car) {
    car.speed = trial.one_in(4) ? 0 : car.max_speed * trial.share();
    const steer::Obstacles<vec2> walls = trial.obstacles();
    const vec2 goal = trial.point();
    // A circuit takes time by its length in cars, so these are short and few are planned in full.
    const float size = trial.one_in(8) ? std::min(trial.size(), car.length) : 3 * car.length;
    const vec2 corner = size * trial.direction();
    const steer::Path<vec2> track({{0, 0}, {size, 0}, corner},
                                  {trial.one_in(2), trial.one_in(2), {{trial.size(), trial.size()}}});
    const steer::SpeedPlan<vec2> plan(track, steer::chassis(car));
    const auto circuit = trial.one_in(16) ? steer::plan_circuit(track, steer::chassis(car))
                                          : steer::Circuit<vec2>{track, plan, plan, plan};
    std::vector rivals(1, steer::chassis(car));
    rivals[0].position = trial.point();

    steer::Driver<vec2> driver;
    steer::PathProgress<float> progress;
    steer::Racer<float> racer;
    for (int step = 0; step < 6; ++step) {
        const float dt = trial.dt();
        const auto now = steer::chassis(car);
        const std::array<std::pair<const char*, steer::Controls<float>>, 3> all{
            {{"drive", steer::drive(now, steer::arrive(steer::vehicle(now), goal), driver, dt)},
             {"drive_path", steer::drive_path(now, circuit.line, progress, dt)},
             {"race", steer::race(now, circuit, rivals, racer, dt)}}};
        for (const auto& [entry, c] : all) {
            tally.expect(c.throttle >= 0 && c.throttle <= 1 && c.brake >= 0 && c.brake <= 1 &&
                             at_most(std::abs(c.steering), 1),
                         entry, "gives controls in range");
        }
        tally.expect(all_finite(progress.distance, racer.progress.distance, racer.lane), "a racer's state");
        steer::advance(car, all[trial.seed / 3 % 3].second, dt, walls, {.slide = trial.one_in(2)});
        if (!tally.expect(all_finite(car.position, car.heading, car.speed), "a car")) return;
        tally.expect(at_most(car.speed, car.max_speed) && at_most(-car.speed, car.max_reverse_speed), "a car",
                     "keeps its speed limits");
    }
}

}  // namespace

TEST_CASE("cars and their drivers keep the limits at any magnitude") {
    Tally tally;
    tally.run<vec2>(240, [&](Trial<vec2>& trial) {
        if (trial.one_in(2)) return expect_driving(tally, trial, wild_arcade_car(trial));
        expect_driving(tally, trial, wild_bicycle_car(trial));
    });
}

TEST_CASE("a shifted and turned car drives the same way") {
    Tally tally;
    tally.run<glm::dvec2>(40, [&](Trial<glm::dvec2>& trial) {
        const glm::dvec2 goal = trial.random.uniform(glm::dvec2(-30), glm::dvec2(30));
        const auto end_of_drive = [&](glm::dvec2 origin, double heading) {
            const auto x = steer::from_angle<glm::dvec2>(heading);
            const glm::dmat2 frame(x, steer::perpendicular(x));
            steer::BicycleCar<glm::dvec2> car{.position = origin, .heading = heading};
            steer::Driver<glm::dvec2> driver;
            for (int step = 0; step < 60; ++step) {
                const auto now = steer::chassis(car);
                const auto wish = steer::arrive(steer::vehicle(now), origin + frame * goal);
                steer::advance(car, steer::drive(now, wish, driver, 0.03), 0.03);
            }
            return (car.position - origin) * frame;
        };
        const glm::dvec2 plain = end_of_drive({0, 0}, 0);
        const glm::dvec2 moved = end_of_drive({7e3, -2e4}, 6 * trial.share() - 3);
        tally.expect(glm::length(plain) > 0.1 && glm::distance(plain, moved) < 1e-5, "drive", "is invariant");
    });
}

TEST_CASE("routes among obstacles are followed within the limits at any magnitude") {
    Tally tally;
    tally.run<vec2>(600, [&](Trial<vec2>& trial) {
        const steer::Obstacles<vec2> level = trial.obstacles();
        steer::Vehicle<vec2> unit = trial.vehicle();
        const auto graph = steer::generate_graph(level, unit.radius);
        steer::RouteSearch search;
        const steer::Navigation navigation(level, graph, search);
        steer::Route<vec2> route;
        steer::order(unit, trial.point(), navigation, route);
        for (const vec2 point : route.points)
            tally.expect(all_finite(point, route.nearest_reachable), "order");

        steer::Vehicle<vec2> mover = unit;
        steer::Route<vec2> rails = route;
        steer::Vehicle<glm::vec3> hiker = steer::from_ground(unit, steer::Ground::xz);
        steer::Route<vec2> trail = route;
        const steer::Terrain hills{steer::Ground::xz, [](vec2 place) { return place.x / 2; }};
        for (int step = 0; step < 6; ++step) {
            const float dt = trial.dt();
            const steer::Vehicle<vec2> before = unit;
            steer::advance(unit, steer::navigate(unit, navigation, route, dt), dt);
            expect_step(tally, "navigate", before, unit, dt);
            steer::advance(hiker, steer::navigate(hiker, navigation, hills, trail, dt), hills, dt);
            tally.expect(all_finite(hiker.position, hiker.velocity, hiker.facing), "Terrain");
            const vec2 from = mover.position;
            steer::travel(mover, navigation, rails, dt);
            tally.expect(at_most(steer::magnitude(mover.position - from), mover.max_speed * dt,
                                 steer::magnitude(from)),
                         "travel", "keeps max_speed");
        }
    });
}

TEST_CASE("searches and flow fields serve any costs and cell size") {
    Tally tally;
    tally.run<vec2>(600, [&](Trial<vec2>& trial) {
        const auto any_cell = [&] { return steer::Cell(trial.random.uniform(vec2(0), vec2(7.99F))); };
        steer::TileGrid grid(8, 8);
        for (int i = 0; i < 12; ++i) {
            grid.set_blocked(any_cell(), true);
            const float cost = trial.positive();
            grid.set_cost(any_cell(), cost);
        }
        const steer::Cell start = any_cell();
        const steer::Cell goal = any_cell();
        const bool joined = grid.connects(start, goal);
        steer::GridSearch search;
        tally.expect((search.find(grid, start, goal) == steer::RouteStatus::found) == joined, "find",
                     "misses no route");
        tally.expect(!joined || all_finite(search.cost()), "find");
        tally.expect((search.find_any_angle(grid, start, goal) == steer::RouteStatus::found) || !joined,
                     "find_any_angle", "misses no route");
        steer::FlowField field;
        field.build(grid, goal);
        tally.expect(field.reaches(start) == joined, "FlowField", "misses no route");
        tally.expect(!joined || all_finite(field.cost(start), field.length(start)), "FlowField");

        const steer::GridLayout<vec2> layout{trial.positive(), trial.point()};
        steer::Vehicle<vec2> unit = trial.vehicle();
        if (!trial.one_in(4)) unit.position = layout.to_world(glm::dvec2(start) + 0.3);
        for (int step = 0; step < 4; ++step) {
            const float dt = trial.dt();
            const steer::Vehicle<vec2> before = unit;
            steer::advance(unit, steer::follow_flow(unit, field, grid, dt, layout), dt);
            expect_step(tally, "follow_flow", before, unit, dt);
        }

        steer::WaypointGraph<vec2> ways;
        steer::NodeId last = ways.add_node(trial.point());
        for (int i = 0; i < 6; ++i) {
            const steer::NodeId next = ways.add_node(trial.point());
            ways.connect(std::exchange(last, next), next, {.cost = trial.size()});
        }
        steer::GraphSearch finder;
        tally.expect(finder.find(ways, ways.nearest(trial.point()), last) == steer::RouteStatus::found &&
                         all_finite(finder.cost()),
                     "GraphSearch", "misses no route");
    });
}

}  // namespace properties
