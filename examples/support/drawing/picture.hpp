// A picture is a list of shapes in world coordinates. The terminal and the SVG writer both render it.
#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <glm/vec2.hpp>

#include "examples/support/drawing/color.hpp"
#include "examples/support/drawing/space.hpp"
#include "examples/support/drawing/view.hpp"

namespace sim {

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
    std::optional<Camera> camera{};  ///< How solids are seen. Without one, they lose their z.
    unsigned debug_roles = 0;        ///< A bit for each `steer::DebugRole` that it shows.

    /// For a view in 3D, which shows `solids` and `scenery`, and no `shapes`.
    bool keeps_depth = false;
    std::vector<Solid> solids{};
    std::shared_ptr<const Scenery> scenery{};

    template <std::convertible_to<Shape> One>
    void add(One shape) {
        shapes.emplace_back(std::move(shape));
    }

    /// Unless the picture keeps depth, it adds the solid's outline to `shapes`.
    void add(Solid solid);

    [[nodiscard]] Point flatten(Position point) const {
        return camera ? project(point, *camera) : Point(point);
    }
};

inline Polyline line(Point from, Point to, Style style = {}) { return {{from, to}, style}; }

inline Polygon box(Point low, Point high, Style style = {}) {
    return {{low, {high.x, low.y}, high, {low.x, high.y}}, style};
}

/// The twelve edges of a box.
Wire wire_box(const Bounds& bounds, Style style = {});

}  // namespace sim
