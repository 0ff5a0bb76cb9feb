// Shows the library's 2D obstacles.
#pragma once

#include <span>

#include <steer/navigation/obstacle_graph.hpp>

#include "examples/support/drawing/picture.hpp"

namespace sim {

/// Planes are left out, as they have no outline.
template <steer::Vector2 V>
void draw_obstacles(Picture& picture, const steer::Obstacles<V>& obstacles) {
    const Style solid{colors::gray, 0.8, true};
    for (const steer::Shape<V>& shape : obstacles.shapes()) {
        const auto [core, rim] = steer::detail::outline<V>(shape);
        const std::vector<Point> points(core.points.begin(), core.points.end());
        if (points.size() == 1) picture.add(Circle{points[0], static_cast<double>(rim), solid});
        if (points.size() == 2) picture.add(Polyline{points});
        if (points.size() > 2) picture.add(Polygon{points, solid});
    }
}

}  // namespace sim
