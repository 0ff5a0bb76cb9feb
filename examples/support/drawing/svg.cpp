#include "examples/support/drawing/svg.hpp"

#include <algorithm>
#include <numbers>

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

std::string hex_code(Color color) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string hex = "#";
    for (const std::size_t channel : {color.r, color.g, color.b}) {
        hex += {digits[channel / 16], digits[channel % 16]};
    }
    return hex;
}

std::string attribute(const std::string& name, Color color) { return attribute(name, hex_code(color)); }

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

/// Moves one body of a film with SMIL, which needs no script and so also plays in an <img>.
std::string moving_body(const Film& film, std::size_t body, const Viewport& viewport) {
    constexpr double longest_move = longer_side / 4;  // a body that moves farther was put somewhere else
    const auto last = static_cast<double>(film.frames.size() - 1);
    std::string places;
    std::string angles;
    std::string fills;
    std::string fill_times;
    std::string place;
    std::string fill;
    double degrees = 0;
    for (std::size_t i = 0; i < film.frames.size(); ++i) {
        const Marker& now = film.frames[i][body];
        const Marker& next = film.frames[std::min(i + 1, film.frames.size() - 1)][body];
        const std::string separator = i == 0 ? "" : ";";

        const Point at = viewport.to_screen(now.position);
        place = number(std::round(at.x)) + " " + number(std::round(at.y));
        places += separator + place;

        // The angle grows past a whole turn, so that the body turns the short way between two frames.
        const Point ahead = viewport.direction_to_screen(now.heading);
        degrees += std::remainder(std::atan2(ahead.y, ahead.x) * 180 / std::numbers::pi - degrees, 360);
        angles += separator + std::to_string(std::lround(degrees));

        const bool jumps = glm::distance(at, viewport.to_screen(next.position)) > longest_move;
        if (const std::string color = jumps ? "none" : hex_code(now.color); color != fill) {
            fill = color;
            fills += separator + fill;
            fill_times += separator + significant(static_cast<double>(i) / std::max(last, 1.0), 4);
        }
    }

    const std::string loop =
        attribute("dur", significant(last * film.frame_seconds, 4) + "s") + " repeatCount=\"indefinite\"/>\n";
    const double radius = std::max(viewport.length_to_screen(film.frames[0][body].radius), smallest_marker);
    const std::string pose = "translate(" + place + ") rotate(" + std::to_string(std::lround(degrees)) + ")";
    std::string svg = "<g" + attribute("fill", fill) + attribute("transform", pose) + ">\n";
    svg += "<g" + attribute("transform", "scale(" + number(radius) + ")") + ">";
    svg += R"(<circle r="1" opacity="0.25"/><path d="M1 0 -.75 .6 -.4 0 -.75 -.6Z"/></g>)";
    svg += R"(<animateTransform attributeName="transform" type="translate")";
    svg += attribute("values", places) + loop;
    svg += R"(<animateTransform attributeName="transform" type="rotate" additive="sum")";
    svg += attribute("values", angles) + loop;
    svg += R"(<animate attributeName="fill" calcMode="discrete")";
    svg += attribute("values", fills) + attribute("keyTimes", fill_times) + loop;
    return svg + "</g>\n";
}

}  // namespace

std::string to_svg(const Picture& picture, std::string_view caption, const Film& film) {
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
    for (std::size_t body = 0; !film.frames.empty() && body < film.frames[0].size(); ++body)
        svg += moving_body(film, body, elements.viewport);
    svg += "</svg>\n";

    return svg + text({12, size.y + caption_height / 2}, caption, colors::gray) + "</svg>\n";
}

}  // namespace sim
