// A flock that follows the last stroke of a drawing around the others. The `strokes` sim shows it, and tests
// hold it to its figures. All sizes follow from the drawing's, so any units will do.
#pragma once

#include <cstdint>
#include <optional>

#include <steer/geometry/path_progress.hpp>
#include <steer/groups/flock.hpp>

#include "examples/support/readers/strokes.hpp"

namespace sim {

struct DrawnFlock {
    using V = glm::dvec2;
    static constexpr double dt = 1.0 / 60;

    struct Settings {
        int boids = 500;
        bool outlines = false;  ///< Strokes block with their own outlines instead of their bounding boxes.
        bool avoid = true;
        std::uint64_t seed = 1;
        std::optional<steer::Box<V>> screen{};  ///< By default it follows from the drawing.
    };

    steer::Box<V> screen;  ///< Holds the route and the strokes near it.
    double size;           ///< The screen's diagonal.
    steer::Path<V> route;
    steer::PathProgress<double> progress;
    steer::Obstacles<V> obstacles;
    steer::Flock<V> flock;

    DrawnFlock(Drawing drawing, const Settings& settings);

    void step();

    /// The share of the boids that are within a fifth of `size` of the leader.
    [[nodiscard]] double keeping_up() const;
};

}  // namespace sim
