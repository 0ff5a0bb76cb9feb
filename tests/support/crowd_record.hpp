#pragma once

// Judges a crowd from its positions alone.

#include <algorithm>
#include <optional>
#include <utility>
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
    double turning =
        0;  // the walkers' mean of all changes of heading, in degrees, above a fifth of their speed
    double aside = 0;  // their mean of the greatest distance from the straight way

    explicit CrowdRecord(const sim::CrowdPlan& plan) : plan_(plan) {
        for (const auto& walker : plan.walkers) {
            tracks_.push_back({walker.vehicle.position});
            widest_ = std::max(widest_, 2 * walker.vehicle.radius);
        }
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
        for (std::size_t i = 0; i < tracks_.size(); ++i) {
            const std::optional<V> position = position_of(i);
            if (!position) continue;
            const auto& [body, goal] = plan_.walkers[i];
            Track& track = tracks_[i];
            const V velocity = (*position - track.position) / plan_.dt;
            speed = std::max(speed, glm::length(velocity) / body.max_speed);
            if (time >= plan_.grace) {
                acceleration = std::max(acceleration,
                                        glm::distance(velocity, track.velocity) / plan_.dt / body.max_force);
                discs.push_back({*position, body.radius, elevation_of(i)});
            }
            const bool is_on_another_floor =
                plan_.has_floors() &&
                std::abs(elevation_of(i) - plan_.elevations[i].goal) > sim::walker_height / 2;
            if (is_on_another_floor || glm::distance(*position, goal) > plan_.tolerance) ++away;
            track.position = *position;
            track.velocity = velocity;
            add_swerving(track, plan_.walkers[i]);
        }
        add_overlaps(discs);
        if (away > 0) last_away = time + plan_.dt;
    }

private:
    struct Disc {
        V center;
        double radius;
        double elevation;
    };

    struct Track {
        V position;
        V velocity{0};
        V heading{0};
        double aside = 0;
    };

    void add_swerving(Track& track, const sim::CrowdPlan::Walker& walker) {
        const auto count = static_cast<double>(tracks_.size());
        const double off =
            steer::nearest(steer::Segment<V>{walker.vehicle.position, walker.goal}, track.position).distance;
        aside += std::max(off - track.aside, 0.0) / count;
        track.aside = std::max(track.aside, off);
        if (glm::length(track.velocity) <= walker.vehicle.max_speed / 5) return;
        const V before = std::exchange(track.heading, track.velocity);
        if (before != V(0))
            turning +=
                std::abs(std::atan2(steer::wedge(before, track.heading), glm::dot(before, track.heading))) *
                180 / steer::pi<double> / count;
    }

    // Compares all pairs that are near enough along x.
    void add_overlaps(std::vector<Disc>& discs) {
        std::sort(discs.begin(), discs.end(),
                  [](const Disc& a, const Disc& b) { return a.center.x < b.center.x; });
        for (auto disc = discs.begin(); disc != discs.end(); ++disc) {
            for (auto other = disc + 1; other != discs.end() && other->center.x - disc->center.x < widest_;
                 ++other) {
                if (std::abs(other->center.y - disc->center.y) >= widest_) continue;
                double& deepest = std::abs(other->elevation - disc->elevation) < sim::walker_height
                                      ? overlap
                                      : overlap_from_above;
                deepest = std::max(
                    deepest, 1 - glm::distance(other->center, disc->center) / (other->radius + disc->radius));
            }
            if (const auto hit = steer::nearest(plan_.obstacles, disc->center))
                wall_overlap = std::max(wall_overlap, 1 - hit->distance / disc->radius);
        }
    }

    const sim::CrowdPlan& plan_;
    std::vector<Track> tracks_;
    double widest_ = 0;
};

}  // namespace support
