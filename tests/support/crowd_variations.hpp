#pragma once

// Plays a crowd's scene in seeded variations. Jams are chaotic, so one run of a scene says little.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <variant>

#include <steer/core/random.hpp>
#include <steer/core/trig.hpp>

#include "examples/support/worlds/crowd_run.hpp"
#include "tests/support/crowd_record.hpp"
#include "tests/support/vehicle_record.hpp"

namespace support {

// Turns, mirrors and renumbers the scene, moves each start by up to a tenth of its radius, and picks a rate
// from 10 to 60 Hz. Variation 0 is the scene as it is.
inline sim::CrowdPlan varied(sim::CrowdPlan plan, int variation) {
    using V = glm::dvec2;
    if (variation == 0) return plan;
    steer::Random random{static_cast<std::uint64_t>(variation)};
    const V x = random.direction<V>();
    const V y = steer::perpendicular(x) * (random.next() % 2 == 0 ? 1.0 : -1.0);
    const auto turned = [&](V point) { return x * point.x + y * point.y; };

    for (std::size_t i = 0; i < plan.walkers.size(); ++i) {
        steer::Vehicle<V>& body = plan.walkers[i].vehicle;
        const V moved = body.position + random.direction<V>() * (body.radius / 10);
        const auto touches = [&](const sim::CrowdPlan::Walker& other) {
            return &other.vehicle != &body &&
                   glm::distance(moved, other.vehicle.position) < body.radius + other.vehicle.radius;
        };
        if (std::none_of(plan.walkers.begin(), plan.walkers.end(), touches) &&
            !steer::nearest(plan.obstacles, moved, body.radius))
            body.position = moved;
    }
    for (std::size_t i = 0; i < plan.walkers.size(); ++i) {
        auto& walker = plan.walkers[i];
        walker.vehicle.position = turned(walker.vehicle.position);
        walker.goal = turned(walker.goal);
        const std::size_t other = random.next() % (i + 1);
        if (!plan.builds.empty()) {
            walker.vehicle.facing = turned(walker.vehicle.facing);
            plan.builds[i].goal_facing = turned(plan.builds[i].goal_facing);
            std::swap(plan.builds[i], plan.builds[other]);
        }
        std::swap(walker, plan.walkers[other]);
    }
    for (steer::Shape<V>& shape : plan.obstacles) {
        if (auto* circle = std::get_if<steer::Circle<V>>(&shape)) {
            circle->center = turned(circle->center);
        } else if (auto* wall = std::get_if<steer::Segment<V>>(&shape)) {
            *wall = {turned(wall->from), turned(wall->to), wall->radius};
        } else {
            const steer::Box<V> box = steer::bounds(shape);
            shape = steer::OrientedBox<V>{turned(steer::center(box)), (box.max - box.min) / 2.0, x};
        }
    }
    constexpr std::array rates{30, 60, 20, 10, 45};
    plan.dt = 1.0 / rates[static_cast<std::size_t>(variation) % rates.size()];
    return plan;
}

struct Outcome {
    double lateness = 0;  // when the last arrived, as a share of the deadline; over 2 if some never did
    double turning = 0;   // see CrowdRecord
    double aside = 0;
    double overlap = 0;      // the deepest, with an agent or a wall
    bool has_ended = false;  // whether all had left or come to rest by a quarter past the deadline
    bool swerves = false;    // beyond the scene's limits

    [[nodiscard]] bool passes() const { return lateness <= 1 && has_ended && !swerves && overlap < 0.01; }
};

// The same as `play`, for a scene with vehicles.
template <steer::Vector2 V>
Outcome play_vehicles(const sim::CrowdPlan& plan) {
    sim::CrowdRun<V> run(plan);
    VehicleRecord<V> record;
    while (!run.is_done() && run.time() <= 2 * plan.deadline) {
        record.add(run.crowd.agents(), run.crowd.obstacles, static_cast<steer::Scalar<V>>(plan.dt));
        run.step();
    }
    const auto vehicles = std::count_if(plan.builds.begin(), plan.builds.end(),
                                        [](const auto& each) { return each.box.width > 0; });
    return {.lateness = run.time() / plan.deadline,
            .overlap = static_cast<double>(record.overlap),
            .has_ended = run.is_done(),
            .swerves =
                !record.is_clean() || record.reversals > plan.most_reversals * static_cast<double>(vehicles)};
}

// Plays until all are done, or for twice the deadline.
template <steer::Vector2 V>
Outcome play(const sim::CrowdPlan& plan) {
    if (!plan.builds.empty()) return play_vehicles<V>(plan);
    sim::CrowdRun<V> run(plan);
    CrowdRecord record(plan);
    while (!run.is_done() && run.time() <= 2 * plan.deadline) {
        run.step();
        record.add(run.time(), [&](std::size_t i) {
            return run.vehicle(i) ? std::optional(glm::dvec2(run.vehicle(i)->position)) : std::nullopt;
        });
    }
    return {.lateness = record.last_away / plan.deadline,
            .turning = record.turning,
            .aside = record.aside,
            .overlap = std::max(record.overlap, record.wall_overlap),
            .has_ended = run.is_done() && run.time() <= 1.25 * plan.deadline,
            .swerves = record.turning > plan.most_turning || record.aside > plan.most_aside};
}

// Even variations play in double, and odd ones in float.
inline Outcome play_variation(const sim::CrowdPlan& plan, int variation) {
    return variation % 2 == 0 ? play<glm::dvec2>(varied(plan, variation))
                              : play<glm::vec2>(varied(plan, variation));
}

}  // namespace support
