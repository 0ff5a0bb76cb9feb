#include "examples/support/drawing/floor_picture.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

namespace sim {
namespace {

using Polygons = steer::MeshPolygons<double>;
using Side = std::pair<std::uint32_t, std::uint32_t>;

constexpr Camera from_above{.aside = 0, .above = std::numbers::pi / 2, .y_up = true};
constexpr Camera from_aside{.aside = 0.35, .above = 0.7, .y_up = true};

/// A larger mesh shows only its outline, which keeps a live picture quick.
constexpr std::size_t most_filled_faces = 20'000;

Side side_of(const std::vector<std::uint32_t>& face, std::size_t corner) {
    return std::minmax(face[corner], face[(corner + 1) % face.size()]);
}

/// Sorted. A side that two faces share is listed twice.
std::vector<Side> all_sides(const Polygons& polygons) {
    std::vector<Side> sides;
    for (const auto& face : polygons.faces) {
        for (std::size_t i = 0; i < face.size(); ++i) sides.push_back(side_of(face, i));
    }
    std::sort(sides.begin(), sides.end());
    return sides;
}

/// Each face's mean height and its index, from the lowest up.
std::vector<std::pair<double, std::size_t>> faces_by_height(const Polygons& polygons) {
    std::vector<std::pair<double, std::size_t>> order;
    for (const auto& face : polygons.faces) {
        double sum = 0;
        for (const std::uint32_t vertex : face) sum += polygons.vertices[vertex].y;
        order.emplace_back(sum / static_cast<double>(face.size()), order.size());
    }
    std::sort(order.begin(), order.end());
    return order;
}

View view_of(const Polygons& polygons, const Camera& camera) {
    std::vector<Point> corners;
    for (const auto& face : polygons.faces) {
        for (const std::uint32_t vertex : face) corners.push_back(project(polygons.vertices[vertex], camera));
    }
    const Point size = view_around(corners, 0).size();
    return view_around(corners, std::max(size.x, size.y) / 50);
}

/// They let those who walk under a bridge show through.
Sheet fanned(const Polygons& polygons) {
    Sheet faces{.style = {.opacity = 0.7, .filled = true}};
    for (const auto& face : polygons.faces) {
        for (std::size_t i = 2; i < face.size(); ++i) {
            for (const std::uint32_t vertex : {face[0], face[i - 1], face[i]})
                faces.corners.emplace_back(polygons.vertices[vertex]);
        }
    }
    return faces;
}

}  // namespace

FloorPicture floor_picture(const Polygons& polygons) {
    const auto order = faces_by_height(polygons);
    const auto sides = all_sides(polygons);
    const double lowest = order.front().first;
    const double rise = order.back().first - lowest;
    const Point extent = view_of(polygons, from_above).size();
    const bool is_flat = rise <= std::max(extent.x, extent.y) / 1000;  // under a pixel

    const Camera camera = is_flat ? from_above : from_aside;
    Sheet faces = fanned(polygons);
    Sheet walls{.style = {colors::blue}};
    FloorPicture picture{{bounds_of(faces.corners), camera}, view_of(polygons, camera)};
    const auto point_of = [&](std::uint32_t vertex) { return project(polygons.vertices[vertex], camera); };
    for (const auto& [height, index] : order) {
        const std::vector<std::uint32_t>& face = polygons.faces[index];
        const double share = is_flat ? 0 : (height - lowest) / rise;
        const Color tint = mix(colors::gray, colors::blue, share);
        if (order.size() <= most_filled_faces) {
            const Color fill = mix(colors::background, tint, 0.3 + 0.25 * share);
            Polygon floor{.style = {.color = fill, .opacity = 0.8, .filled = true, .svg_only = true}};
            for (const std::uint32_t vertex : face) floor.points.push_back(point_of(vertex));
            picture.shapes.emplace_back(std::move(floor));
        }
        for (std::size_t i = 0; i < face.size(); ++i) {
            const Side side = side_of(face, i);
            const auto [first, last] = std::equal_range(sides.begin(), sides.end(), side);
            if (last - first > 1) continue;
            picture.shapes.emplace_back(line(point_of(side.first), point_of(side.second), {tint, 0.8}));
            for (const std::uint32_t end : {side.first, side.second})
                walls.corners.emplace_back(polygons.vertices[end]);
        }
    }
    picture.scenery = std::make_shared<Scenery>(Scenery{std::move(faces), std::move(walls)});
    return picture;
}

}  // namespace sim
