// Race: bicycle cars lap a circuit on its racing line, and pass each other in the lanes along its edges.

#include <algorithm>

#include <steer/debug/draw.hpp>
#include <steer/steer.hpp>

#include "examples/support/readers/track.hpp"
#include "examples/support/running/run.hpp"
#include "examples/support/worlds/race_field.hpp"

namespace {

using Path = steer::Path<glm::dvec2>;

constexpr double dt = 1.0 / 60;

Path path_of(const sim::Track& track) {
    steer::PathOptions<double> options{.closed = true};
    for (std::size_t i = 0; i < track.points.size(); ++i)
        options.widths.push_back({track.left[i], track.right[i]});
    return Path(track.points, options);
}

/// Both edges, the start, and the racing line from red where it is slow to green where it is fast.
std::vector<sim::Polyline> map_of(const steer::Circuit<glm::dvec2>& circuit) {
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
            {sim::mix(sim::colors::red, sim::colors::green, circuit.line.speed_at(along) / 60), 0.6}));
    }
    map.push_back(sim::line(map[0].points[0], map[1].points[0], {sim::colors::white}));
    return map;
}

int race(const sim::Options& options, const Path& track, int laps, int count) {
    sim::RaceField field(track, count);
    const auto map = map_of(field.circuit);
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
                           sim::rainbow(0.5 + static_cast<double>(id) / count)});
            ++id;
        }
        return all;
    };

    const auto status = [&] {
        const std::size_t done = lap_ends.size() - 1;
        const std::string last =
            done > 0 ? ", last lap " + sim::fixed(lap_ends[done] - lap_ends[done - 1], 2) + " s" : "";
        return "car 0: laps " + std::to_string(done) + last + ", " +
               sim::fixed(field.cars[0].speed * 3.6, 0) + " km/h; contacts " + std::to_string(field.contacts);
    };

    // At a walking pace every car would long be home, so this only ends a race that cannot be driven.
    const double time_limit = 60 + laps * track.length() / 2;
    const auto debug = [&](sim::DebugSink& sink) {
        for (const auto& car : field.cars) steer::draw_wish(sink, steer::vehicle(steer::chassis(car)), {});
    };
    return sim::run(options, {.view = sim::view_around(track.points(), 25),
                              .trail_steps = 60,
                              .step = step,
                              .agents = agents,
                              .draw =
                                  [&](sim::Picture& picture) {
                                      for (const auto& line : map) picture.add(line);
                                  },
                              .status = status,
                              .finished = [&] { return time > racing_until + 1 || time > time_limit; },
                              .debug = debug});
}

}  // namespace

int main(int argc, char** argv) {
    std::string file;
    int laps = 3;
    int cars = 1;
    const sim::Options options = sim::parse_options(
        argc, argv, {"race", "Cars lap a circuit. With several, the faster ones start at the back."},
        {sim::flag("track", file, "CSV of x, y, width to the right, width to the left, in meters"),
         sim::flag("laps", laps, {1, 1000}, "how many each car drives"),
         sim::flag("cars", cars, {1, 24}, "how many")});
    if (file.empty()) return race(options, sim::home_track(), laps, cars);

    const auto track = sim::read_track(file);
    if (!track) return sim::fail(options.program, track.error());
    const Path path = path_of(*track);
    if (path.length() < 15 * (cars + 1) || path.length() > 100'000) {
        return sim::fail(
            options.program,
            file + ": the track must be 15 m long for each car and one more, and at most 100 km");
    }
    return race(options, path, laps, cars);
}
