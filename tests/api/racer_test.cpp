// A top-down racer, written from the manual: the fastest car starts last and has two laps to win.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <steer/steer.hpp>
#include <vector>

TEST_CASE("racer: the fastest car wins from the back, with no crash and on the road") {
    using V = glm::vec2;
    const float dt = 1.0F / 60;
    const float half_width = 7;
    const steer::Path<V> track({{0, 0}, {200, 0}, {260, 80}, {120, 150}, {-40, 90}},
                               {.closed = true, .smooth = true, .widths = {{half_width, half_width}}});
    const steer::Obstacles<V> infield{steer::Circle<V>{{110, 60}, 30}};
    const steer::Circuit<V> circuit = steer::plan_circuit(track, steer::chassis(steer::BicycleCar<V>{}));

    std::vector<steer::BicycleCar<V>> cars;
    std::vector<steer::Racer<float>> racers;
    std::vector<steer::OrientedBox<V>> bodies;
    for (const float top_speed : {40.0F, 22.0F, 18.0F}) {
        const float start = 20 * static_cast<float>(cars.size());
        cars.push_back({.position = track.point_at(start),
                        .heading = steer::angle_of(track.tangent_at(start)),
                        .max_speed = top_speed});
        racers.push_back({.progress = {.distance = start}});
        bodies.push_back(steer::body(steer::chassis(cars.back())));
    }

    std::vector<steer::Chassis<V>> field(cars.size());
    std::vector<std::size_t> finishers;
    int crashes = 0;
    float widest = 0;
    for (int step = 0; step < 120 * 60 && finishers.size() < cars.size(); ++step) {
        for (std::size_t i = 0; i < cars.size(); ++i) field[i] = steer::chassis(cars[i]);
        for (std::size_t i = 0; i < cars.size(); ++i) {
            const steer::Controls<float> controls = steer::race(field[i], circuit, field, racers[i], dt);
            if (steer::advance(cars[i], controls, dt, infield, {.cars = bodies})) ++crashes;
            bodies[i] = steer::body(steer::chassis(cars[i]));
            const V middle = bodies[i].center;
            if (step % 10 == 0)
                widest = std::max(widest, glm::distance(middle, track.point_at(track.project(middle))));
            if (racers[i].progress.laps == 2 && std::ranges::count(finishers, i) == 0) finishers.push_back(i);
        }
    }

    CHECK(finishers == std::vector<std::size_t>{0, 1, 2});
    CHECK(crashes == 0);
    CHECK(widest < half_width - cars[0].width / 2);
}
