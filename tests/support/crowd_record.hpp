#pragma once

// Judges a crowd from its positions alone, by comparing all pairs.

#include <algorithm>
#include <optional>
#include <vector>

#include <steer/geometry/cast.hpp>

#include "examples/support/readers/crowd_plan.hpp"

namespace support {

struct CrowdRecord {
    using V = glm::dvec2;

    double overlap = 0;             // the deepest, as a share of the two radii
    double overlap_from_above = 0;  // the same among walkers of whom one is over the other
    double wall_overlap = 0;        // as a share of the radius
    double speed = 0;               // the highest, as a share of the limit
    double acceleration = 0;        // likewise
    double last_away = 0;           // when a walker was last outside its tolerance
    std::size_t away = 0;           // how many are now

    explicit CrowdRecord(const sim::CrowdPlan& plan) : plan_(plan), velocities_(plan.walkers.size(), V(0)) {
        for (const auto& walker : plan.walkers) positions_.push_back(walker.vehicle.position);
    }

    // Call it after each step. `position_of` gives none for a walker that has left.
    template <std::invocable<std::size_t> PositionOf>
    void add(double time, const PositionOf& position_of) {
        add(time, position_of, [](std::size_t) { return 0.0; });
    }

    // The same on floors.
    template <std::invocable<std::size_t> PositionOf, std::invocable<std::size_t> ElevationOf>
    void add(double time, const PositionOf& position_of, const ElevationOf& elevation_of) {
        std::vector<Disc> discs;
        away = 0;
        for (std::size_t i = 0; i < positions_.size(); ++i) {
            const std::optional<V> position = position_of(i);
            if (!position) continue;
            const auto& [body, goal] = plan_.walkers[i];
            const V velocity = (*position - positions_[i]) / plan_.dt;
            speed = std::max(speed, glm::length(velocity) / body.max_speed);
            if (time >= plan_.grace) {
                acceleration = std::max(acceleration,
                                        glm::distance(velocity, velocities_[i]) / plan_.dt / body.max_force);
                touch({*position, body.radius, elevation_of(i)}, discs);
            }
            const bool is_on_another_floor =
                plan_.has_floors() &&
                std::abs(elevation_of(i) - plan_.elevations[i].goal) > sim::walker_height / 2;
            if (is_on_another_floor || glm::distance(*position, goal) > plan_.tolerance) ++away;
            positions_[i] = *position;
            velocities_[i] = velocity;
        }
        if (away > 0) last_away = time + plan_.dt;
    }

private:
    struct Disc {
        V center;
        double radius;
        double elevation;
    };

    void touch(const Disc& disc, std::vector<Disc>& others) {
        for (const auto& [center, radius, elevation] : others) {
            if (std::abs(center.x - disc.center.x) >= radius + disc.radius) continue;
            double& deepest =
                std::abs(elevation - disc.elevation) < sim::walker_height ? overlap : overlap_from_above;
            deepest = std::max(deepest, 1 - glm::distance(center, disc.center) / (radius + disc.radius));
        }
        if (const auto hit = steer::nearest(plan_.obstacles, disc.center))
            wall_overlap = std::max(wall_overlap, 1 - hit->distance / disc.radius);
        others.push_back(disc);
    }

    const sim::CrowdPlan& plan_;
    std::vector<V> positions_;
    std::vector<V> velocities_;
};

}  // namespace support
