#include "examples/support/drawing/view.hpp"

#include <algorithm>
#include <array>

#include <glm/common.hpp>

namespace sim {

View view_around(std::span<const Point> points, double margin) {
    if (points.empty()) return {};
    View view{points.front(), points.front()};
    for (const Point point : points) view = {glm::min(view.low, point), glm::max(view.high, point)};
    if (margin <= 0 && (view.size().x == 0 || view.size().y == 0)) margin = 1;
    return {view.low - margin, view.high + margin};
}

Point project(Position point, const Camera& camera) {
    const auto [aside, above, y_up] = camera;
    if (y_up) point = {point.x, -point.z, point.y};
    const double right = point.x * std::cos(aside) + point.y * std::sin(aside);
    const double away = point.y * std::cos(aside) - point.x * std::sin(aside);
    return {right, point.z * std::cos(above) + away * std::sin(above)};
}

Bounds bounds_of(std::span<const glm::vec3> points) {
    if (points.empty()) return {};
    Bounds bounds{points.front(), points.front()};
    for (const Position point : points) bounds = {glm::min(bounds.low, point), glm::max(bounds.high, point)};
    return bounds;
}

View view_of(const Space& space, double margin) {
    std::array<Point, 8> corners{};
    for (int bits = 0; Point & corner : corners) corner = project(space.bounds.corner(bits++), space.camera);
    return view_around(corners, margin);
}

Viewport::Viewport(const View& view, Point screen_size) {
    const Point room = screen_size / view.size();
    scale_ = std::min(room.x, room.y) * Point{1, view.y_down ? 1 : -1};
    origin_ = (screen_size - (view.low + view.high) * scale_) / 2.0;
}

}  // namespace sim
