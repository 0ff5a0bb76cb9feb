// Cars on a circuit: what the race sim and its tests share.
#pragma once

#include <cstddef>
#include <vector>

#include <steer/driving/bicycle_car.hpp>
#include <steer/driving/racer.hpp>
#include <steer/geometry/overlap.hpp>

namespace sim {

/// A circuit of 2.3 km with a long straight, esses and a hairpin.
inline steer::Path<glm::dvec2> home_track() {
    return {{{0, 0},     {150, 0},    {300, 0},   {420, 5},    {480, 60},   {440, 125},  {360, 130},
             {310, 180}, {345, 250},  {300, 305}, {220, 280},  {190, 190},  {150, 130},  {105, 150},
             {100, 230}, {40, 290},   {-80, 295}, {-180, 270}, {-195, 225}, {-150, 205}, {-80, 190},
             {-65, 135}, {-130, 100}, {-185, 55}, {-140, 3}},
            {.closed = true, .smooth = true, .widths = {{6.5, 6.5}}}};
}

struct RaceField {
    using Car = steer::BicycleCar<glm::dvec2>;

    steer::Circuit<glm::dvec2> circuit;
    std::vector<Car> cars{};
    std::vector<steer::Racer<double>> racers{};
    std::vector<steer::Chassis<glm::dvec2>> chassis{};
    int contacts = 0;  ///< Pairs of cars that touch, summed over the steps.

    /// Car 0 is the fastest and stands on the track's first point. The slower a car, the farther ahead it
    /// starts.
    RaceField(const steer::Path<glm::dvec2>& track, int count)
        : circuit(steer::plan_circuit(track, steer::chassis(Car{}))) {
        for (int i = 0; i < count; ++i) {
            const double distance = 14.0 * i;
            cars.push_back({.position = track.point_at(distance),
                            .heading = steer::angle_of(track.tangent_at(distance)),
                            .max_speed = 60 - 28.0 * i / count});
            racers.push_back({.progress = {.distance = distance}});
            chassis.push_back(steer::chassis(cars.back()));
        }
    }

    void step(double dt) {
        for (std::size_t i = 0; i < cars.size(); ++i) {
            steer::advance(cars[i], steer::race(chassis[i], circuit, chassis, racers[i], dt), dt);
        }
        for (std::size_t i = 0; i < cars.size(); ++i) {
            chassis[i] = steer::chassis(cars[i]);
            for (std::size_t j = 0; j < i; ++j)
                contacts += steer::overlaps(body(chassis[i]), body(chassis[j])) ? 1 : 0;
        }
    }
};

}  // namespace sim
