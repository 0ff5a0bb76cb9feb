// Cars on a circuit: what the race sim and its tests share.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <steer/driving/bicycle_car.hpp>
#include <steer/driving/racer.hpp>
#include <steer/geometry/overlap.hpp>

#include "examples/support/running/text.hpp"

namespace sim {

/// A circuit of 2.3 km with a long straight, esses and a hairpin.
inline steer::Path<glm::dvec2> home_track() {
    return {{{0, 0},     {150, 0},    {300, 0},   {420, 5},    {480, 60},   {440, 125},  {360, 130},
             {310, 180}, {345, 250},  {300, 305}, {220, 280},  {190, 190},  {150, 130},  {105, 150},
             {100, 230}, {40, 290},   {-80, 295}, {-180, 270}, {-195, 225}, {-150, 205}, {-80, 190},
             {-65, 135}, {-130, 100}, {-185, 55}, {-140, 3}},
            {.closed = true, .smooth = true, .widths = {{6.5, 6.5}}}};
}

/// A car's length against a road car's, which the sim's own distances are in proportion to.
inline double size_ratio(const steer::BicycleCar<glm::dvec2>& car) {
    return car.length / steer::BicycleCar<glm::dvec2>{}.length;
}

/// A car of this size and these limits, whose other parts are in proportion to a road car's.
inline steer::BicycleCar<glm::dvec2> race_car(steer::BicycleCar<glm::dvec2> car) {
    const steer::BicycleCar<glm::dvec2> road_car;
    const double size = size_ratio(car);
    const double pace = std::sqrt(car.grip / road_car.grip / size);
    car.wheelbase = road_car.wheelbase * size;
    car.max_reverse_speed = road_car.max_reverse_speed * size * pace;
    car.steering_rate = road_car.steering_rate * std::max(pace, 1.0);
    return car;
}

/// Why the car cannot lap the track, or nothing if it has the room.
inline std::optional<std::string> misfit(const steer::Path<glm::dvec2>& track,
                                         const steer::BicycleCar<glm::dvec2>& car) {
    double narrowest = steer::unlimited<double>;
    double distance = 0;
    for (glm::dvec2 last = track.point_at(0); const glm::dvec2 point : track.points()) {
        distance += glm::distance(std::exchange(last, point), point);
        narrowest = std::min(narrowest, track.width_at(distance).left + track.width_at(distance).right);
    }
    constexpr double least_room = 1.2;  // in car widths
    if (narrowest >= least_room * car.width) return std::nullopt;
    return "the track narrows to " + significant(narrowest, 3) + " m, too little for a car " +
           significant(car.width, 3) + " m wide; give a smaller car with --car-width and --car-length";
}

struct RaceField {
    using Car = steer::BicycleCar<glm::dvec2>;

    steer::Circuit<glm::dvec2> circuit;
    std::vector<Car> cars{};
    std::vector<steer::Racer<double>> racers{};
    std::vector<steer::Chassis<glm::dvec2>> chassis{};
    int contacts = 0;           ///< Pairs of cars that touch, summed over the steps.
    double time_off_track = 0;  ///< For which a car's side was over the edge, summed over the cars.

    /// Car 0 is the fastest and stands on the track's first point. The slower a car, the farther ahead it
    /// starts.
    RaceField(const steer::Path<glm::dvec2>& track, int count, const Car& fastest = {})
        : circuit(steer::plan_circuit(track, steer::chassis(fastest))) {
        for (int i = 0; i < count; ++i) {
            const double distance = 14 * size_ratio(fastest) * i;
            Car& car = cars.emplace_back(fastest);
            car.position = track.point_at(distance);
            car.heading = steer::angle_of(track.tangent_at(distance));
            car.max_speed -= fastest.max_speed / 60 * 28 * i / count;
            racers.push_back({.progress = {.distance = distance}});
            chassis.push_back(steer::chassis(cars.back()));
        }
    }

    [[nodiscard]] bool is_off_track(std::size_t i) const {
        const Car& car = cars[i];
        const double progress = racers[i].progress.distance;
        const double place =
            circuit.track.project(car.position, progress - car.length, progress + car.length);
        const glm::dvec2 outward = car.position - circuit.track.point_at(place);
        const auto [left, right] = circuit.track.width_at(place);
        return glm::length(outward) + car.width / 2 >
               (steer::wedge(circuit.track.tangent_at(place), outward) > 0 ? left : right);
    }

    void step(double dt) {
        for (std::size_t i = 0; i < cars.size(); ++i) {
            steer::advance(cars[i], steer::race(chassis[i], circuit, chassis, racers[i], dt), dt);
        }
        for (std::size_t i = 0; i < cars.size(); ++i) {
            chassis[i] = steer::chassis(cars[i]);
            time_off_track += is_off_track(i) ? dt : 0;
            for (std::size_t j = 0; j < i; ++j)
                contacts += steer::overlaps(body(chassis[i]), body(chassis[j])) ? 1 : 0;
        }
    }
};

}  // namespace sim
