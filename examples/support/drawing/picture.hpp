// A picture is a list of shapes in world coordinates. The terminal and the SVG writer both render it.
#pragma once

#include <concepts>
#include <string>
#include <variant>
#include <vector>

#include <glm/vec2.hpp>

#include "examples/support/drawing/color.hpp"
#include "examples/support/drawing/view.hpp"

namespace sim {

struct Style {
    Color color = colors::gray;
    double opacity = 1;
    bool filled = false;    ///< For polygons and circles.
    bool svg_only = false;  ///< For a polygon whose dots would drown all else in a terminal.
};

struct Polyline {
    std::vector<Point> points{};
    Style style{};
};

struct Polygon {
    std::vector<Point> points{};
    Style style{};
};

struct Circle {
    Point center{0};
    double radius = 0;
    Style style{};
};

/// A mark of the same small size at any scale.
struct Dot {
    Point position{0};
    Color color = colors::white;
};

/// A body and the way it faces. It stays visible however small its radius is.
struct Marker {
    Point position{0};
    Point heading{0};  ///< Of any length. Zero draws a body without a front.
    double radius = 0;
    Color color = colors::white;
};

/// One line of UTF-8 text that starts at the position.
struct Label {
    Point position{0};
    std::string text{};
    Color color = colors::white;
};

using Shape = std::variant<Polyline, Polygon, Circle, Dot, Marker, Label>;

/// Later shapes cover earlier ones. What lies outside the view is cut off.
struct Picture {
    View view{};
    std::vector<Shape> shapes{};

    template <std::convertible_to<Shape> One>
    void add(One shape) {
        shapes.emplace_back(std::move(shape));
    }
};

inline Polyline line(Point from, Point to, Style style = {}) { return {{from, to}, style}; }

inline Polygon box(Point low, Point high, Style style = {}) {
    return {{low, {high.x, low.y}, high, {low.x, high.y}}, style};
}

/// The twelve edges of a 3D box, as `project` shows them.
inline Polyline wire_box(glm::dvec3 low, glm::dvec3 high, Style style = {}, const Camera& camera = {}) {
    Polyline edges{.style = style};
    // One stroke, which has to retrace three edges. A corner's bits choose `high` for x, y and z.
    for (const int corner : {0, 1, 3, 2, 0, 4, 5, 1, 5, 7, 3, 7, 6, 2, 6, 4}) {
        const glm::dvec3 choice{corner & 1, corner >> 1 & 1, corner >> 2};
        edges.points.push_back(project(low + choice * (high - low), camera));
    }
    return edges;
}

}  // namespace sim
