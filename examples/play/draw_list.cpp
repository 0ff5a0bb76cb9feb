#include "examples/play/draw_list.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

#include "examples/support/running/text.hpp"

namespace play {
namespace {

// All in pixels.
constexpr double dot_radius = 2.5;
constexpr double smallest_ringed_marker = 8;

/// Turns each kind of shape into items, which look as they do in an SVG.
struct Lister {
    std::vector<float>& list;
    sim::Viewport viewport;
    double smallest_marker;

    void add(Item item, const sim::Style& style, const std::vector<double>& numbers) const {
        add_item(list, item, style, numbers);
    }

    void add_circle(sim::Point center, double radius, const sim::Style& style) const {
        if (radius >= 0) add(Item::circle, style, {center.x, center.y, radius});
    }

    [[nodiscard]] std::vector<double> to_screen(const std::vector<sim::Point>& points) const {
        std::vector<double> numbers;
        for (const sim::Point point : points) {
            const sim::Point at = viewport.to_screen(point);
            numbers.insert(numbers.end(), {at.x, at.y});
        }
        return numbers;
    }

    void operator()(const sim::Polyline& shape) const {
        add(Item::polyline, {shape.style.color, shape.style.opacity}, to_screen(shape.points));
    }

    void operator()(const sim::Polygon& shape) const {
        add(Item::polygon, shape.style, to_screen(shape.points));
    }

    void operator()(const sim::Circle& shape) const {
        add_circle(viewport.to_screen(shape.center), viewport.length_to_screen(shape.radius), shape.style);
    }

    void operator()(const sim::Dot& shape) const {
        add_circle(viewport.to_screen(shape.position), dot_radius, {.color = shape.color, .filled = true});
    }

    void operator()(const sim::Marker& shape) const {
        const sim::Style solid{.color = shape.color, .filled = true};
        const sim::Point center = viewport.to_screen(shape.position);
        const double radius = std::max(viewport.length_to_screen(shape.radius), smallest_marker);
        const sim::Point ahead = radius * glm::normalize(viewport.direction_to_screen(shape.heading));
        if (!sim::is_finite(ahead)) return add_circle(center, radius, solid);

        if (radius >= smallest_ringed_marker) add_circle(center, radius, {shape.color, 0.5});
        const sim::Point wing = 0.6 * sim::Point{-ahead.y, ahead.x};
        const sim::Point tip = center + ahead;
        const sim::Point left = center - 0.75 * ahead + wing;
        const sim::Point notch = center - 0.4 * ahead;
        const sim::Point right = center - 0.75 * ahead - wing;
        add(Item::polygon, solid, {tip.x, tip.y, left.x, left.y, notch.x, notch.y, right.x, right.y});
    }

    void operator()(const sim::Label& shape) const {
        std::vector<double> numbers = to_screen({shape.position});
        for (const char32_t code_point : sim::printable(shape.text)) numbers.push_back(code_point);
        add(Item::text, {.color = shape.color, .filled = true}, numbers);
    }
};

}  // namespace

std::vector<float> to_draw_list(const sim::Picture& picture, sim::Point canvas_size) {
    std::vector<float> list;
    // A few bodies in a large view, such as cars on a circuit, would be specks at their true size.
    const auto markers =
        std::count_if(picture.shapes.begin(), picture.shapes.end(),
                      [](const sim::Shape& shape) { return std::holds_alternative<sim::Marker>(shape); });
    const double smallest_marker =
        std::clamp(24 / std::sqrt(static_cast<double>(markers)), dot_radius, smallest_ringed_marker);
    const Lister lister{list, sim::Viewport(picture.view, canvas_size), smallest_marker};
    for (const sim::Shape& shape : picture.shapes) std::visit(lister, shape);
    return list;
}

}  // namespace play
