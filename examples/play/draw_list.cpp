#include "examples/play/draw_list.hpp"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "examples/support/running/text.hpp"

namespace play {
namespace {

// All in pixels.
constexpr double dot_radius = 2.5;
constexpr double smallest_marker = 2.5;
constexpr double smallest_ringed_marker = 8;

/// Turns each kind of shape into items, which look as they do in an SVG.
struct Lister {
    std::vector<float>& list;
    sim::Viewport viewport;

    void add(Item item, const sim::Style& style, const std::vector<double>& numbers) const {
        if (!std::all_of(numbers.begin(), numbers.end(), [](double x) { return std::isfinite(x); })) return;
        const auto [r, g, b] = style.color;
        list.insert(list.end(), {static_cast<float>(item), static_cast<float>(r << 16 | g << 8 | b),
                                 static_cast<float>(style.opacity), style.filled ? 1.0F : 0.0F,
                                 static_cast<float>(numbers.size())});
        for (const double number : numbers) list.push_back(static_cast<float>(number));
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
    const Lister lister{list, sim::Viewport(picture.view, canvas_size)};
    const sim::Point size = glm::abs(lister.viewport.direction_to_screen(picture.view.size()));
    const sim::Point corner = (canvas_size - size) / 2.0;
    lister.add(Item::clip, {sim::colors::background}, {corner.x, corner.y, size.x, size.y});
    for (const sim::Shape& shape : picture.shapes) std::visit(lister, shape);
    return list;
}

}  // namespace play
