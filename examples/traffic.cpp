// Traffic: cars roam a grid of streets. The sim lays out the lanes and picks turns; `drive_streets` does the
// rest.

#include <algorithm>
#include <string>
#include <vector>

#include <steer/debug/draw.hpp>
#include <steer/steer.hpp>

#include "examples/support/running/run.hpp"
#include "examples/support/worlds/town_traffic.hpp"

namespace {

namespace colors = sim::colors;
using V = glm::dvec2;
using Car = steer::BicycleCar<V>;

constexpr double dt = 1.0 / 60;

/// Cars of somewhat different sizes and powers, of which the first few are buses.
std::vector<Car> fleet(int count, int buses, steer::Random& random) {
    std::vector<Car> cars(static_cast<std::size_t>(count));
    for (Car& car : cars) {
        const double length = random.uniform(3.8, 4.8);
        car = {.length = length, .width = 1.9, .engine = random.uniform(2.0, 4.0), .wheelbase = 0.6 * length};
    }
    std::fill_n(
        cars.begin(), buses,
        Car{.length = 10, .width = 2.5, .engine = 1.5, .grip = 6, .wheelbase = 5, .steering_lock = 0.75});
    return cars;
}

/// The curbs, and the middle line of each street.
void draw_streets(sim::Picture& picture, const sim::StreetGrid& grid, const steer::Streets<V>& streets) {
    const auto draw_curb = [&](V low, V high, double radius) {
        sim::Polygon curb;
        for (int quarter = 0; const V corner : {high, V(low.x, high.y), low, V(high.x, low.y)}) {
            for (int i = 0; i <= 6; ++i)
                curb.points.push_back(
                    corner + radius * steer::from_angle<V>((quarter + i / 6.0) * steer::pi<double> / 2));
            ++quarter;
        }
        picture.add(curb);
    };
    for (int row = 0; row + 1 < grid.rows; ++row) {
        for (int column = 0; column + 1 < grid.columns; ++column) {
            const V corner = V(column, row) * grid.block;
            draw_curb(corner + grid.setback, corner + grid.block - grid.setback,
                      grid.setback - grid.lane_width);
        }
    }
    const V last = V(grid.columns - 1, grid.rows - 1) * grid.block;
    draw_curb(V(grid.lane_width), last - grid.lane_width, 2 * grid.lane_width);
    for (std::size_t i = 0; i < streets.lanes.size(); i += 2) {
        const steer::Path<V>& lane = streets.lanes[i].path;
        const V left = steer::perpendicular(lane.tangent_at(0)) * (grid.lane_width / 2);
        picture.add(sim::Polygon{{lane.points().front() + left, lane.points().back() + left},
                                 {.opacity = 0.35, .svg_only = true}});
    }
}

sim::Color color_of(const steer::Motorist<double>& motorist) {
    if (motorist.blocked) return colors::red;
    return motorist.waited > 0 ? colors::yellow : colors::cyan;
}

}  // namespace

int main(int argc, char** argv) {
    int count = 40;
    int buses = 0;
    const sim::Options options = sim::parse_options(
        argc, argv,
        {"traffic", "Cars follow lanes, keep their distance and take turns at junctions.", 36'000},
        {sim::flag("cars", count, {1, 120}, "how many"),
         sim::flag("buses", buses, {0, 120}, "how many of them are buses, which get wider junctions")});
    if (buses > count) return sim::fail(options.program, "--buses must not be more than --cars");

    steer::Random random{options.seed};
    const sim::StreetGrid grid{
        .block = buses > 0 ? 90.0 : 66.0, .lane_width = 4, .setback = buses > 0 ? 12.0 : 9.0};
    const std::vector<Car> cars = fleet(count, buses, random);
    std::vector<steer::Chassis<V>> sizes(cars.size());
    std::transform(cars.begin(), cars.end(), sizes.begin(),
                   [](const Car& car) { return steer::chassis(car); });
    sim::TownTraffic<Car> town{steer::plan_streets(grid.lanes<V>(), sizes)};
    if (!town.scatter(cars, random))
        return sim::fail(options.program, "the streets have no room for so many --cars");

    double seconds = 0;
    double driven = 0;  // by all the cars
    const auto step = [&] {
        town.pick_turns(random);
        town.step(dt);
        seconds += dt;
        for (const Car& car : town.cars) driven += car.speed * dt;
    };

    const auto agents = [&] {
        std::vector<sim::Agent> all;
        all.reserve(town.cars.size());
        for (std::size_t i = 0; i < town.cars.size(); ++i) {
            const steer::OrientedBox<V> box = steer::body(town.chassis[i]);
            all.push_back({static_cast<int>(i),
                           {box.center, 0},
                           {box.facing, 0},
                           box.half_size.y / 2,
                           color_of(town.motorists[i])});
        }
        return all;
    };

    const auto draw = [&](sim::Picture& picture) {
        draw_streets(picture, grid, town.streets);
        for (std::size_t i = 0; i < town.cars.size(); ++i) {
            const auto corners = steer::corners(steer::body(town.chassis[i]));
            picture.add(sim::Polygon{{corners.begin(), corners.end()}, {color_of(town.motorists[i])}});
        }
    };

    const auto status = [&] {
        const double mean_speed = seconds > 0 ? driven / seconds / count : 0;
        return "cars " + std::to_string(count) + ", collisions " + std::to_string(town.collisions.size()) +
               ", longest wait " + sim::fixed(town.longest_wait, 1) + " s, mean speed " +
               sim::fixed(mean_speed * 3.6, 0) + " km/h";
    };

    const auto debug = [&](sim::DebugSink& sink) {
        for (const auto& car : town.chassis) steer::draw_wish(sink, steer::vehicle(car), {});
    };
    const V last = V(grid.columns - 1, grid.rows - 1) * grid.block;
    return sim::run(options, {.view = {V(-grid.setback), last + grid.setback},
                              .trail_steps = 60,
                              .step = step,
                              .agents = agents,
                              .draw = draw,
                              .status = status,
                              .debug = debug,
                              .legend = {{sim::colors::cyan, "driving"},
                                         {sim::colors::yellow, "waiting"},
                                         {sim::colors::red, "with no way on"}}});
}
