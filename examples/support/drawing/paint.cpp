#include "examples/support/drawing/paint.hpp"

#include <algorithm>
#include <numbers>

#include <glm/common.hpp>

#include "examples/support/running/text.hpp"

namespace sim {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

/// In dots. The arrow alone covers a smaller body.
constexpr double smallest_ring = 3;

/// With less room than this for each, arrows would hide one another, and markers become dots.
constexpr std::ptrdiff_t cells_per_arrow = 3;

Viewport viewport_for(const View& view, glm::ivec2 cells) {
    // Half a dot of slack keeps the view's right and bottom edges on the canvas.
    return {view, Point(cells) * Canvas::dots_per_cell - 0.5};
}

/// The nearest of eight arrows to a direction on the screen.
std::u32string_view arrow(Point direction) {
    constexpr std::u32string_view arrows =
        U"\u2192\u2198\u2193\u2199\u2190\u2196\u2191\u2197";  // → ↘ ↓ ↙ ← ↖ ↑ ↗
    if (!is_finite(direction) || direction == Point{0}) return U"o";
    const long eighths = std::lround(8 * std::atan2(direction.y, direction.x) / full_turn);
    return arrows.substr(static_cast<std::size_t>(eighths + 8) % 8, 1);
}

/// Draws each kind of shape.
struct Painter {
    Canvas& canvas;
    Viewport viewport;
    bool crowded;

    /// A cell has no transparency, and thin dots need more light than an SVG's lines.
    static Color ink(const Style& style) {
        return mix(colors::background, style.color, std::sqrt(std::max(style.opacity, 0.0)));
    }

    void operator()(const Polyline& shape) const {
        for (std::size_t i = 1; i < shape.points.size(); ++i) {
            canvas.line(viewport.to_screen(shape.points[i - 1]), viewport.to_screen(shape.points[i]),
                        ink(shape.style));
        }
    }

    void operator()(Polygon shape) const {
        if (shape.points.empty() || shape.style.svg_only) return;
        if (shape.style.filled) {
            for (Point& point : shape.points) point = viewport.to_screen(point);
            canvas.fill(shape.points, ink(shape.style));
        } else {
            shape.points.push_back(shape.points.front());
            (*this)(Polyline{std::move(shape.points), shape.style});
        }
    }

    void operator()(const Circle& shape) const {
        constexpr int sides = 48;
        Polygon outline{.style = shape.style};
        for (int i = 0; i < sides; ++i) {
            const double angle = full_turn * i / sides;
            outline.points.push_back(shape.center + shape.radius * Point{std::cos(angle), std::sin(angle)});
        }
        (*this)(std::move(outline));
    }

    void operator()(const Dot& shape) const { canvas.dot(viewport.to_screen(shape.position), shape.color); }

    void operator()(const Marker& shape) const {
        if (viewport.length_to_screen(shape.radius) >= smallest_ring) {
            (*this)(Circle{shape.position, shape.radius, {shape.color}});
        }
        const Point center = viewport.to_screen(shape.position);
        if (crowded) {
            canvas.dot(center, shape.color);
        } else {
            canvas.write(center, arrow(viewport.direction_to_screen(shape.heading)), shape.color);
        }
    }

    void operator()(const Label& shape) const {
        canvas.write(viewport.to_screen(shape.position), printable(shape.text), shape.color);
    }
};

}  // namespace

Canvas paint(const Picture& picture, glm::ivec2 cells) {
    Canvas canvas(cells);
    const Viewport viewport = viewport_for(picture.view, cells);
    const Point a = viewport.to_screen(picture.view.low);
    const Point b = viewport.to_screen(picture.view.high);
    canvas.clip(glm::floor(glm::min(a, b)), glm::floor(glm::max(a, b)) + 1.0);

    const auto markers = std::count_if(picture.shapes.begin(), picture.shapes.end(), [](const Shape& shape) {
        return std::holds_alternative<Marker>(shape);
    });
    const Painter painter{canvas, viewport, markers * cells_per_arrow > std::ptrdiff_t{cells.x} * cells.y};
    for (const Shape& shape : picture.shapes) std::visit(painter, shape);
    return canvas;
}

Point cell_to_world(glm::ivec2 cell, const View& view, glm::ivec2 cells) {
    return viewport_for(view, cells).to_world((Point(cell) + 0.5) * Canvas::dots_per_cell);
}

}  // namespace sim
