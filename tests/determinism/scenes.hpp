#pragma once

// The parts of the simulation. Each also checks its outcome, which is all that -ffast-math is held to.
// No call takes two random numbers as arguments, since compilers evaluate those in different orders.

#include <array>
#include <cstddef>
#include <vector>

#include <steer/steer.hpp>

#include "tests/determinism/record.hpp"

namespace determinism {

inline constexpr int steps = 1000;
inline constexpr float dt = 1.0F / 20;

template <steer::Vector V>
steer::Box<V> arena() {
    return {V(-12), V(12)};
}

template <steer::Vector V>
steer::Obstacles<V> rocks() {
    steer::Obstacles<V> rocks{steer::Box<V>{V(-2), V(1)}};
    if constexpr (steer::Vector2<V>) {
        rocks.add(steer::Circle<V>{{5, -5}, 2});
        rocks.add(steer::Polygon<V>{{{-7, 4}, {-4, 4}, {-5, 7}}});
    } else {
        rocks.add(steer::Sphere<V>{{5, -5, 0}, 2});
    }
    return rocks;
}

// A wanderer is hunted, hidden from and flocked after, while a guard walks to its post.
template <steer::Vector V>
Record chase() {
    const auto step_time = static_cast<steer::Scalar<V>>(dt);
    const steer::Obstacles<V> level = rocks<V>();
    const V post = V(9);
    steer::Random random{1};
    steer::Wander<V> roaming{.random = {2}};
    steer::Context<V> context;
    std::vector<steer::Vehicle<V>> all(6, {.max_speed = 3, .max_force = 8});
    for (auto& one : all) one.position = random.uniform(V(-11), V(-4));
    all[1].max_turn_rate = 3;

    Record record;
    for (int step = 0; step < steps; ++step) {
        const auto& prey = all[0];
        context.add_interest(steer::seek(all[4], prey.position));
        steer::mark_obstacles(all[4], level, context);
        const std::array<steer::Steering<V>, 6> wishes{
            steer::weighted(2 * steer::wander(prey, roaming, step_time), 1 * steer::evade(prey, all[1])),
            steer::priority(steer::avoid_agents(all[1], all), steer::pursue(all[1], prey)),
            steer::hide(all[2], prey, level),
            steer::weighted(2 * steer::separation(all[3], all), 1 * steer::cohesion(all[3], all),
                            1 * steer::alignment(all[3], all), 1 * steer::flee(all[3], all[1].position)),
            context.decide(),
            steer::arrive(all[5], post)};
        for (std::size_t i = 0; i < all.size(); ++i) {
            auto& one = all[i];
            const V from = one.position;
            steer::advance(one,
                           steer::priority(steer::avoid_obstacles(one, level),
                                           steer::stay_within(one, arena<V>()), wishes[i]),
                           step_time);
            steer::collide(one, from, level);
            record.add(one);
            record.expect(steer::contains(steer::expanded(arena<V>(), 3), one.position),
                          "all stay near the arena");
        }
    }
    record.expect(steer::has_arrived(all[5], post), "the guard arrives");
    return record;
}

// A few boids start on one spot, and a few have a wish of their own.
template <steer::Vector V>
Record flocking(const steer::FlockOptions<V>& options, steer::ParallelFor parallel_for) {
    const steer::Obstacles<V> level = rocks<V>();
    steer::Flock<V> boids(options);
    steer::Random random{3};
    for (int i = 0; i < 37; ++i) {
        const V position = i < 3 ? V(4) : random.uniform(V(2), V(10));
        boids.add(position, random.uniform(V(-1), V(1)));
    }
    const auto some_seek = [](std::size_t index, const steer::Vehicle<V>& boid) {
        return index % 7 == 0 ? steer::seek(boid, V(-4)) : steer::Steering<V>{};
    };

    Record record;
    for (int step = 0; step < steps; ++step) {
        boids.step(dt, level, some_seek, parallel_for);
        for (std::size_t i = 0; i < boids.size(); ++i) record.add(boids.vehicle(i));
    }
    for (const V& position : boids.positions())
        record.expect(steer::nearest(level, position)->distance > 0, "boids stay out of the rocks");
    return record;
}

// Rows of walkers, whose equal distances make ties, cross to the far side. A stack of more than an agent can
// list as neighbors joins for a moment.
inline Record crowd(steer::ParallelFor parallel_for) {
    using V = glm::vec2;
    steer::Crowd<V> walkers;
    walkers.obstacles = rocks<V>();
    steer::Random random{4};
    const std::size_t count = 22;
    for (std::size_t i = 0; i < count; ++i) {
        const V position(i % 2 == 0 ? -10 : 10, static_cast<int>(i / 2) * 2 - 10);
        const float force = random.uniform(3.0F, 10);
        walkers.set_goal(walkers.add({.vehicle = {.position = position, .max_force = force}}), -position);
    }
    for (int i = 0; i < 45; ++i) walkers.add({.vehicle = {.position = {0, 20}}});

    Record record;
    for (int step = 0; step < steps; ++step) {
        walkers.step(dt, parallel_for);
        for (const auto& agent : walkers.agents()) record.add(agent.vehicle);
        while (step == 20 && walkers.size() > count) walkers.remove(walkers.handle_at(count));
        for (std::size_t i = 0; i < count; ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                const float distance =
                    steer::magnitude(walkers.vehicle(i).position - walkers.vehicle(j).position);
                record.expect(distance > 1.98F * walkers.vehicle(i).radius, "walkers do not overlap");
            }
        }
    }
    for (std::size_t i = 0; i < count; ++i)
        record.expect(walkers.status(walkers.handle_at(i)) == steer::CrowdStatus::arrived, "walkers arrive");
    return record;
}

// Two cars race, and two drive to a goal, one of them around a tree.
inline Record cars() {
    using V = glm::vec2;
    const steer::Path<V> track({{0, 0}, {80, 0}, {100, 40}, {50, 70}, {-20, 40}},
                               {.closed = true, .smooth = true, .widths = {{7, 7}}});
    steer::BicycleCar<V> fast{.max_speed = 30};
    steer::BicycleCar<V> slow{.position = track.point_at(20), .max_speed = 12};
    const steer::Circuit<V> circuit = steer::plan_circuit(track, steer::chassis(fast));
    steer::Racer<float> fast_racer;
    steer::Racer<float> slow_racer{.progress = {.distance = 20}};
    const steer::Obstacles<V> yard{steer::Circle<V>{{30, 30}, 4}};
    steer::ArcadeCar<V> van{.position = {-600, 300}};
    steer::BicycleCar<V> taxi{.position = {0, 29}};
    steer::Driver<V> van_driver;
    steer::Driver<V> taxi_driver;

    Record record;
    for (int step = 0; step < steps; ++step) {
        const std::vector field{steer::chassis(fast), steer::chassis(slow)};
        steer::advance(fast, steer::race(field[0], circuit, field, fast_racer, dt), dt, yard);
        steer::advance(slow, steer::race(field[1], circuit, field, slow_racer, dt), dt, yard);
        const auto drive = [&](auto& car, steer::Driver<V>& driver, V goal) {
            const steer::Chassis<V> chassis = steer::chassis(car);
            const steer::Vehicle<V> me = steer::vehicle(chassis);
            const auto wish = steer::priority(steer::avoid_obstacles(me, yard), steer::arrive(me, goal));
            steer::advance(car, steer::drive(chassis, wish, driver, dt), dt, yard);
            record.add(car.position);
        };
        drive(van, van_driver, {-900, 600});
        drive(taxi, taxi_driver, {60, 29});
        record.add(fast.position);
        record.add(slow.position);
    }
    record.expect(fast_racer.progress.laps >= 2 && slow_racer.progress.laps >= 1, "the racers make laps");
    record.expect(taxi_driver.parked, "the taxi parks");
    return record;
}

// Routes on a changing grid, where equal costs abound, and units that follow a flow field and a graph.
inline Record search() {
    using V = glm::vec2;
    steer::TileGrid grid(32, 24, [](steer::Cell cell) { return cell.x % 8 != 4 || cell.y % 6 < 2; });
    const std::array<steer::Cell, 1> exit{{{30, 21}}};
    steer::GridSearch grid_search;
    steer::FlowField field;
    steer::Vehicle<V> follower{.position = {1.5F, 3.5F}, .max_speed = 3, .radius = 0.3F};

    const steer::Obstacles<V> level = rocks<V>();
    steer::ObstacleGraph<V> graph(0.5F);
    steer::RouteSearch route_search;
    const steer::Navigation navigation(level, graph, route_search);
    steer::Vehicle<V> unit{.position = {-9, -9}, .max_speed = 3};
    steer::Route<V> route;
    steer::Random random{5};

    Record record;
    const auto add_route = [&](steer::RouteStatus status) {
        record.expect(status == steer::RouteStatus::found, "grid routes are found");
        for (const steer::Cell cell : grid_search.route()) record.add(V(cell));
        record.add(grid_search.cost());
    };
    for (int step = 0; step < steps; ++step) {
        if (step % 50 == 0) {
            const steer::Cell start(random.uniform(V(0), V(3, 23)));
            // The first cost turns jump point search into plain A*.
            if (step >= steps / 2) grid.set_cost(start + steer::Cell(6, 0), 3);
            add_route(grid_search.find(grid, start, exit[0]));
            add_route(grid_search.find_any_angle(grid, start, exit[0]));
            field.build(grid, exit);
        }
        // The first goal is inside a rock.
        if (step == 0) steer::order(unit, {0, 0}, navigation, route);
        if (step == 1) steer::order(unit, route.nearest_reachable, navigation, route);
        if (step == steps / 2) steer::order(unit, {9, 8}, navigation, route);
        steer::advance(unit, steer::navigate(unit, navigation, route, dt), dt);
        steer::advance(follower, steer::follow_flow(follower, field, grid, dt), dt);
        record.add(unit);
        record.add(follower);
    }
    record.expect(steer::magnitude(unit.position - V(9, 8)) < 0.1F, "the unit arrives");
    record.expect(steer::Cell(follower.position) == exit[0], "the follower reaches the exit");
    return record;
}

}  // namespace determinism
