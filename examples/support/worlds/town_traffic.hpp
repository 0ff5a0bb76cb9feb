// Cars in a town's streets: what the traffic sim and its tests share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <set>
#include <utility>
#include <vector>

#include <steer/core/random.hpp>
#include <steer/driving/arcade_car.hpp>
#include <steer/driving/bicycle_car.hpp>
#include <steer/driving/motorist.hpp>
#include <steer/geometry/overlap.hpp>

namespace sim {

/// A grid of two-way streets, in meters. It has crossroads inside, T junctions on its sides, and corners.
struct StreetGrid {
    int columns = 4;  ///< Of junctions.
    int rows = 3;
    double block = 60;  ///< From one junction to the next.
    double lane_width = 3.5;
    double setback = 7.5;  ///< From the middle of a junction to the ends of its lanes.
    double speed_limit = 14;

    /// Traffic keeps right, and may go any way but back. `unit` is a meter in the lanes' units.
    template <steer::Vector2 V>
    [[nodiscard]] std::vector<steer::StreetLane<V>> lanes(double unit = 1) const {
        std::vector<std::pair<glm::ivec2, glm::ivec2>> ends;
        for (int i = 0; i < columns * rows; ++i) {
            const glm::ivec2 from{i % columns, i / columns};
            for (const glm::ivec2 to : {from + glm::ivec2(1, 0), from + glm::ivec2(0, 1)}) {
                if (to.x < columns && to.y < rows) ends.insert(ends.end(), {{from, to}, {to, from}});
            }
        }
        std::vector<steer::StreetLane<V>> all;
        for (const auto& [from, to] : ends) {
            const glm::dvec2 ahead(to - from);
            const glm::dvec2 right = -steer::perpendicular(ahead) * (lane_width / 2);
            all.push_back({.path = {V((glm::dvec2(from) * block + right + ahead * setback) * unit),
                                    V((glm::dvec2(to) * block + right - ahead * setback) * unit)},
                           .speed_limit = static_cast<steer::Scalar<V>>(speed_limit * unit)});
            for (std::size_t i = 0; i < ends.size(); ++i) {
                if (ends[i].first == to && ends[i].second != from) all.back().exits.push_back(i);
            }
        }
        return all;
    }
};

/// Cars of either model with their motorists. They move freely, so that a collision shows as an overlap.
template <class Car>
struct TownTraffic {
    using V = decltype(Car::position);
    using T = steer::Scalar<V>;

    steer::Streets<V> streets;
    std::vector<Car> cars{};
    std::vector<steer::Motorist<T>> motorists{};
    std::vector<steer::Chassis<V>> chassis{};
    std::set<std::pair<std::size_t, std::size_t>> collisions{};  ///< The pairs whose boxes have overlapped.
    T longest_wait = 0;

    /// Puts a car at a distance along the first lane of its route.
    void add(Car car, std::vector<std::size_t> route, T distance) {
        const steer::Path<V>& lane = streets.lanes[route[0]].path;
        car.position = lane.point_at(distance);
        car.heading = steer::angle_of(lane.tangent_at(distance));
        cars.push_back(car);
        motorists.push_back({.route = std::move(route)});
        chassis.push_back(steer::chassis(car));
    }

    /// Puts the cars at random places in the lanes. False if they do not all fit.
    bool scatter(const std::vector<Car>& added, steer::Random& random) {
        T space = 0;
        for (const Car& car : added) space = std::max(space, car.length + car.width);
        std::vector<std::pair<std::size_t, T>> places;
        for (std::size_t lane = 0; lane < streets.lanes.size(); ++lane) {
            const auto count = static_cast<int>(streets.lanes[lane].path.length() / space);
            for (int i = 1; i < count; ++i) places.emplace_back(lane, static_cast<T>(i) * space);
        }
        if (places.size() < added.size()) return false;
        for (const Car& car : added) {
            std::swap(places[random.next() % places.size()], places.back());
            add(car, {places.back().first}, places.back().second);
            places.pop_back();
        }
        return true;
    }

    /// Keeps every route three lanes long. A car whose way has long been blocked picks again.
    void pick_turns(steer::Random& random) {
        constexpr T patience = 5;  // seconds
        for (steer::Motorist<T>& motorist : motorists) {
            if (motorist.blocked && motorist.waited > patience) motorist.route.resize(1);
            // Where junctions are too close to wait between, a car parks until it knows its way through them
            // all.
            const std::size_t lanes = motorist.parked ? motorist.route.size() + 1 : 3;
            while (motorist.route.size() < lanes) {
                const auto& exits = streets.lanes[motorist.route.back()].exits;
                motorist.route.push_back(exits[random.next() % exits.size()]);
            }
        }
    }

    void step(T dt) {
        steer::drive_streets(chassis, streets, motorists, dt);
        for (std::size_t i = 0; i < cars.size(); ++i) {
            steer::advance(cars[i], motorists[i].controls, dt);
            chassis[i] = steer::chassis(cars[i]);
            longest_wait = std::max(longest_wait, motorists[i].waited);
            for (std::size_t j = 0; j < i; ++j) {
                const T sizes = cars[i].length + cars[i].width + cars[j].length + cars[j].width;
                if (glm::distance(cars[i].position, cars[j].position) < sizes &&
                    steer::overlaps(body(chassis[i]), body(chassis[j])))
                    collisions.emplace(j, i);
            }
        }
    }
};

}  // namespace sim
