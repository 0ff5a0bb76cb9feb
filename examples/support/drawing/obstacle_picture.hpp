// Shows the library's 2D obstacles.
#pragma once

#include <variant>
#include <vector>

#include <steer/geometry/obstacles.hpp>

#include "examples/support/drawing/picture.hpp"

namespace sim {

/// Draws one shape of any kind. Use it with std::visit.
template <steer::Vector2 V>
struct ShapePainter {
    Picture& picture;
    Style solid;  ///< For areas.
    Style thin;   ///< For segments, and for shapes with no area.

    void operator()(const steer::Circle<V>& circle) const {
        picture.add(Circle{Point(circle.center), static_cast<double>(circle.radius), solid});
    }

    void operator()(const steer::Segment<V>& wall) const {
        picture.add(line(Point(wall.from), Point(wall.to), thin));
    }

    void operator()(const steer::Box<V>& area) const {
        // A sliver, such as the box of a straight stroke, has too little area for a fill to show.
        const V size = area.max - area.min;
        const bool is_sliver = size.x * 100 < size.y || size.y * 100 < size.x;
        picture.add(box(Point(area.min), Point(area.max), is_sliver ? thin : solid));
    }

    void operator()(const steer::OrientedBox<V>& area) const {
        const V facing = steer::unit(area.facing, V(1, 0));
        const V x = facing * area.half_size.x;
        const V y = steer::perpendicular(facing) * area.half_size.y;
        if (x == V(0) || y == V(0))
            return (*this)(steer::Segment<V>{area.center - x - y, area.center + x + y});
        (*this)(steer::Polygon<V>{
            {area.center - x - y, area.center + x - y, area.center + x + y, area.center - x + y}});
    }

    void operator()(const steer::Polygon<V>& area) const {
        if (area.points.size() < 3)
            return (*this)(steer::Segment<V>{area.points.front(), area.points.back()});
        picture.add(Polygon{std::vector<Point>(area.points.begin(), area.points.end()), solid});
    }

    /// A plane is left out, as it has no outline.
    void operator()(const steer::Plane<V>& /*plane*/) const {}
};

/// Fills areas in gray, and draws segments as lines of the given color.
template <steer::Vector2 V>
void draw_obstacles(Picture& picture, const steer::Obstacles<V>& obstacles, double opacity = 0.8,
                    Color wall_color = colors::gray) {
    const ShapePainter<V> painter{picture, {colors::gray, opacity, true}, {wall_color}};
    for (const steer::Shape<V>& shape : obstacles.shapes()) std::visit(painter, shape);
}

}  // namespace sim
