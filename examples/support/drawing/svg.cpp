#include "examples/support/drawing/svg.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

#include "examples/support/running/text.hpp"

namespace sim {
namespace {

// All in pixels.
constexpr double longer_side = 960;
constexpr double caption_height = 32;
constexpr double dot_radius = 2.5;
constexpr double smallest_marker = 2.5;
constexpr double smallest_ringed_marker = 8;

std::string escape(std::string_view text) {
    std::string xml;
    for (const char c : to_utf8(printable(text))) {
        xml += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
    }
    return xml;
}

std::string attribute(const std::string& name, const std::string& value) {
    return " " + name + "=\"" + value + "\"";
}

/// A tenth of a pixel is finer than the eye, and keeps files small.
std::string number(double pixels) { return significant(std::round(pixels * 10) / 10, 7); }

std::string attribute(const std::string& name, double pixels) { return attribute(name, number(pixels)); }

std::string attribute(const std::string& name, Color color) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string hex = "#";
    for (const std::size_t channel : {color.r, color.g, color.b}) {
        hex += {digits[channel / 16], digits[channel % 16]};
    }
    return attribute(name, hex);
}

std::string paint(const Style& style) {
    return attribute(style.filled ? "fill" : "stroke", style.color) +
           (style.opacity < 1 ? attribute("opacity", significant(style.opacity, 2)) : "");
}

std::string path(const std::vector<Point>& points, bool closed, const Style& style) {
    if (points.empty() || !std::all_of(points.begin(), points.end(), is_finite)) return "";
    std::string data;
    for (const Point p : points)
        data.append(data.empty() ? "M" : " ").append(number(p.x) + " " + number(p.y));
    return "<path" + attribute("d", closed ? data + "Z" : data) + paint(style) + "/>\n";
}

std::string circle(Point center, double radius, const Style& style) {
    if (!is_finite(center) || !std::isfinite(radius) || radius < 0) return "";
    return "<circle" + attribute("cx", center.x) + attribute("cy", center.y) + attribute("r", radius) +
           paint(style) + "/>\n";
}

std::string text(Point start, std::string_view words, Color color) {
    constexpr double middle_to_baseline = 5;
    if (!is_finite(start)) return "";
    return "<text" + attribute("x", start.x) + attribute("y", start.y + middle_to_baseline) +
           attribute("fill", color) + ">" + escape(words) + "</text>\n";
}

/// Turns each kind of shape into elements.
struct Elements {
    Viewport viewport;

    [[nodiscard]] std::vector<Point> to_screen(std::vector<Point> points) const {
        for (Point& point : points) point = viewport.to_screen(point);
        return points;
    }

    std::string operator()(const Polyline& shape) const {
        return path(to_screen(shape.points), false, {shape.style.color, shape.style.opacity});
    }

    std::string operator()(const Polygon& shape) const {
        return path(to_screen(shape.points), true, shape.style);
    }

    std::string operator()(const Circle& shape) const {
        return circle(viewport.to_screen(shape.center), viewport.length_to_screen(shape.radius), shape.style);
    }

    std::string operator()(const Dot& shape) const {
        return circle(viewport.to_screen(shape.position), dot_radius, {.color = shape.color, .filled = true});
    }

    std::string operator()(const Marker& shape) const {
        const Style solid{.color = shape.color, .filled = true};
        const Point center = viewport.to_screen(shape.position);
        const double radius = std::max(viewport.length_to_screen(shape.radius), smallest_marker);
        const Point ahead = radius * glm::normalize(viewport.direction_to_screen(shape.heading));
        if (!is_finite(ahead)) return circle(center, radius, solid);

        const Point wing = 0.6 * Point{-ahead.y, ahead.x};
        const Point tail = center - 0.75 * ahead;
        const std::string dart =
            path({center + ahead, tail + wing, center - 0.4 * ahead, tail - wing}, true, solid);
        return radius < smallest_ringed_marker ? dart : circle(center, radius, {shape.color, 0.5}) + dart;
    }

    std::string operator()(const Label& shape) const {
        return text(viewport.to_screen(shape.position), shape.text, shape.color);
    }
};

}  // namespace

std::string to_svg(const Picture& picture, std::string_view caption) {
    const Point world = picture.view.size();
    const Point size = world * (longer_side / std::max(world.x, world.y));
    const Point page = size + Point{0, caption_height};

    std::string svg = "<svg" + attribute("xmlns", "http://www.w3.org/2000/svg") + attribute("width", page.x) +
                      attribute("height", page.y) +
                      attribute("viewBox", "0 0 " + number(page.x) + " " + number(page.y)) +
                      R"( fill="none" stroke-width="1.5" stroke-linejoin="round")" +
                      R"( font-family="monospace" font-size="14">)" + "\n";
    svg += "<title>" + escape(caption) + "</title>\n";
    svg += path(box({0, 0}, page).points, true, {.color = colors::background, .filled = true});

    // A nested <svg> cuts off what lies outside the view.
    svg += "<svg" + attribute("width", size.x) + attribute("height", size.y) + ">\n";
    const Elements elements{Viewport(picture.view, size)};
    for (const Shape& shape : picture.shapes) svg += std::visit(elements, shape);
    svg += "</svg>\n";

    return svg + text({12, size.y + caption_height / 2}, caption, colors::gray) + "</svg>\n";
}

}  // namespace sim
