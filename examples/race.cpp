// Race: bicycle cars lap a circuit on its racing line, and pass each other in the lanes along its edges.

#include <algorithm>
#include <cmath>
#include <iostream>

#include <steer/debug/draw.hpp>
#include <steer/steer.hpp>

#include "examples/support/readers/track.hpp"
#include "examples/support/running/run.hpp"
#include "examples/support/worlds/race_field.hpp"

namespace {

using Path = steer::Path<glm::dvec2>;
using Car = sim::RaceField::Car;

constexpr double dt = 1.0 / 60;

Path path_of(const sim::Track& track) {
    steer::PathOptions<double> options{.closed = true};
    for (std::size_t i = 0; i < track.points.size(); ++i)
        options.widths.push_back({track.left[i], track.right[i]});
    return Path(track.points, options);
}

/// Both edges, the start, and the racing line from red where it is slow to green where it is fast.
std::vector<sim::Polyline> map_of(const steer::Circuit<glm::dvec2>& circuit, double top_speed) {
    constexpr int pieces = 800;
    const Path& track = circuit.track;
    const Path& line = circuit.line.path();
    std::vector<sim::Polyline> map(2);
    for (int i = 0; i <= pieces; ++i) {
        const double distance = track.length() * i / pieces;
        const glm::dvec2 left = steer::perpendicular(track.tangent_at(distance));
        map[0].points.push_back(track.point_at(distance) + left * track.width_at(distance).left);
        map[1].points.push_back(track.point_at(distance) - left * track.width_at(distance).right);
        const double along = line.length() * i / pieces;
        map.push_back(sim::line(
            line.point_at(along), line.point_at(along + line.length() / pieces),
            {sim::mix(sim::colors::red, sim::colors::green, circuit.line.speed_at(along) / top_speed), 0.6}));
    }
    map.push_back(sim::line(map[0].points[0], map[1].points[0], {sim::colors::white}));
    return map;
}

int race(const sim::Options& options, const Path& track, int laps, int count, const Car& fastest) {
    sim::RaceField field(track, count, fastest);
    const auto map = map_of(field.circuit, fastest.max_speed);
    double time = 0;
    std::vector<double> lap_ends{0};  // of car 0
    double racing_until = 0;          // the last time that a car had laps to do

    const auto step = [&] {
        const int done = field.racers[0].progress.laps;
        field.step(dt);
        time += dt;
        if (field.racers[0].progress.laps > done) lap_ends.push_back(time);
        const auto racing = [&](const steer::Racer<double>& racer) { return racer.progress.laps < laps; };
        if (std::any_of(field.racers.begin(), field.racers.end(), racing)) racing_until = time;
    };

    const auto agents = [&] {
        std::vector<sim::Agent> all;
        for (int id = 0; const auto& car : field.cars) {
            all.push_back({id,
                           {car.position, 0},
                           {steer::from_angle<glm::dvec2>(car.heading), 0},
                           car.length / 2,
                           sim::rainbow(4.0 / 7 + static_cast<double>(id) / count)});
            ++id;
        }
        return all;
    };

    const auto status = [&] {
        const std::size_t done = lap_ends.size() - 1;
        const std::string last =
            done > 0 ? ", last lap " + sim::fixed(lap_ends[done] - lap_ends[done - 1], 2) + " s" : "";
        const std::string off_track =
            field.time_off_track > 0 ? "; off the track for " + sim::fixed(field.time_off_track, 2) + " s"
                                     : "";
        return "car 0: laps " + std::to_string(done) + last + ", " +
               sim::fixed(field.cars[0].speed * 3.6, 0) + " km/h; contacts " +
               std::to_string(field.contacts) + off_track;
    };

    // At this crawl every car would long be home, so the limit only ends a race that cannot be driven.
    const double crawl =
        std::min(fastest.max_speed, std::sqrt(std::min(fastest.engine, fastest.grip) * fastest.length)) / 3;
    const double time_limit = 60 + laps * track.length() / crawl;
    const auto debug = [&](sim::DebugSink& sink) {
        for (const auto& car : field.cars) steer::draw_wish(sink, steer::vehicle(steer::chassis(car)), {});
    };
    const int code = sim::run(
        options, {.view = sim::view_around(
                      track.points(), std::max(25 * sim::size_ratio(fastest), 2 * track.width_at(0).left)),
                  .trail_steps = 60,
                  .step = step,
                  .agents = agents,
                  .draw =
                      [&](sim::Picture& picture) {
                          for (const auto& line : map) picture.add(line);
                      },
                  .status = status,
                  .finished = [&] { return time > racing_until + 1 || time > time_limit; },
                  .debug = debug,
                  .legend = {{sim::colors::cyan, "car 0"},
                             {{}, "the other cars"},
                             {sim::colors::green, "the racing line, where it is fast"},
                             {sim::colors::red, "where it is slow"},
                             {sim::colors::white, "the start"}}});
    if (code == 0 && field.time_off_track > 0) {
        std::cerr << options.program.name
                  << ": a car left the track, which may be too narrow or bend too tightly for it; "
                     "try a smaller --car-length or --car-width, or a lower --top-speed\n";
    }
    return code;
}

/// A close view of one car that starts turned by an angle, until it has rejoined and driven out of sight.
int rejoin(const sim::Options& options, const Path& track, const Car& model, double degrees) {
    sim::RaceField field(track, 1, model);
    const auto map = map_of(field.circuit, model.max_speed);
    Car& car = field.cars[0];
    car.heading = steer::wrap_angle(car.heading + degrees * steer::pi<double> / 180);
    field.chassis[0] = steer::chassis(car);
    const glm::dvec2 start = car.position;
    const double sight = std::max(track.width_at(0).left, track.width_at(0).right) + car.length / 2;
    std::vector<Car> stops{car};  // where it changed gear
    double time = 0;

    const auto step = [&] {
        const double speed = car.speed;
        field.step(dt);
        time += dt;
        if (speed != 0 && car.speed == 0) stops.push_back(car);
    };
    const auto draw = [&](sim::Picture& picture) {
        const auto outline = [&](const Car& each, sim::Color color) {
            const auto corners = steer::corners(steer::body(steer::chassis(each)));
            picture.add(sim::Polygon{{corners.begin(), corners.end()}, {color}});
        };
        picture.add(map[0]);
        picture.add(map[1]);
        for (const Car& stop : stops) outline(stop, sim::colors::gray);
        outline(car, sim::colors::cyan);
    };
    const auto agents = [&] {
        return std::vector<sim::Agent>{{0,
                                        {car.position, 0},
                                        {steer::from_angle<glm::dvec2>(car.heading), 0},
                                        car.width / 4,
                                        sim::colors::cyan}};
    };
    const glm::dvec2 half_view(2 * sight, sight);
    return sim::run(
        options,
        {.view = {start - half_view, start + half_view},
         .holds_view = true,
         .trail_steps = 900,
         .step = step,
         .agents = agents,
         .draw = draw,
         .status = [&] { return sim::fixed(time, 1) + " s, " + sim::fixed(car.speed * 3.6, 0) + " km/h"; },
         .finished = [&] { return glm::distance(car.position, start) > 1.4 * sight || time > 120; },
         .legend = {{sim::colors::cyan, "the car"}, {sim::colors::gray, "where it changed gear"}}});
}

}  // namespace

int main(int argc, char** argv) {
    std::string file;
    int laps = 3;
    int cars = 1;
    double spin = 0;
    Car car;
    const sim::Options options = sim::parse_options(
        argc, argv, {"race", "Cars lap a circuit. With several, the faster ones start at the back."},
        {sim::flag("track", file, "CSV of x, y, width to the right, width to the left, in meters"),
         sim::flag("laps", laps, {1, 1000}, "how many each car drives"),
         sim::flag("cars", cars, {1, 24}, "how many"),
         sim::flag("spin", spin, {-180, 180},
                   "instead of a race, shows one car rejoin after a spin by so many degrees"),
         sim::flag("car-length", car.length, {0.05, 30}, "in meters; the wheelbase is 0.6 of it"),
         sim::flag("car-width", car.width, {0.02, 10}, "in meters"),
         sim::flag("top-speed", car.max_speed, {0.1, 150}, "of the fastest car, in m/s"),
         sim::flag("engine", car.engine, {0.05, 100}, "the acceleration at full throttle, in m/s^2"),
         sim::flag("grip", car.grip, {0.05, 100},
                   "the most acceleration in braking and cornering, in m/s^2")});

    Path path = sim::home_track();
    if (!file.empty()) {
        const auto track = sim::read_track(file);
        if (!track) return sim::fail(options.program, track.error());
        path = path_of(*track);
    }
    const std::string source = file.empty() ? "" : file + ": ";
    if (const auto reason = sim::misfit(path, car)) return sim::fail(options.program, source + *reason);
    const double room = 15 * sim::size_ratio(car);
    if (path.length() < room * (cars + 1) || path.length() > 100'000) {
        return sim::fail(options.program,
                         source + "the track must be " + sim::significant(room, 3) +
                             " m long for each car and one more, and at most 100 km; see --car-length");
    }
    if (spin != 0) return rejoin(options, path, sim::race_car(car), spin);
    return race(options, path, laps, cars, sim::race_car(car));
}
