#pragma once

// Turns shapes into polygons that contain them. A round part becomes a polygon of tangents: 16 evenly spaced
// ones, and one facing each obstacle nearby, so that the gap to that obstacle keeps its exact width.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <vector>

#include <steer/geometry/obstacles.hpp>
#include <steer/navigation/detail/mesh/canvas.hpp>
#include <steer/navigation/detail/rounded_polygon.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// A wall with no thickness gets this much on each side, in steps, so that rounding cannot open it.
inline constexpr double thin_wall_radius = 4;

// The corners of the even tangents stand off a circle by 2% of its radius, which is safely under this.
inline constexpr double round_stand_off = 0.03;

// Beyond this many radii from a circle's center, that is a third of a percent of a gap.
inline constexpr double tangent_reach = 7;

// What a test against a shape costs: the sides of a polygon, or else 1.
template <Vector2 V>
std::size_t count_sides(const Shape<V>& shape) {
    const auto* polygon = std::get_if<Polygon<V>>(&shape);
    return polygon ? polygon->points.size() : 1;
}

// Adds the unit direction from a point to each obstacle within reach, or for a polygon to each side.
template <Vector2 V>
void add_directions_to(const Obstacles<V>& obstacles, V center, Scalar<V> radius, const Canvas& canvas,
                       std::vector<Point>& directions) {
    const auto reach = radius * static_cast<Scalar<V>>(tangent_reach);
    const auto add = [&](const Hit<V>& hit) {
        if (hit.distance > radius && hit.distance < reach) directions.push_back(unit(Point(-hit.normal)));
    };
    const auto squared_distance = [&](const Box<V>& box) {
        return canvas.afford(1) ? squared(offset_from(box, center)) : unlimited<Scalar<V>>;
    };
    Internals::search(obstacles, squared_reach(reach), squared_distance,
                      [&](const Shape<V>& shape, ObstacleHandle) {
                          if (!canvas.afford(8 * count_sides<V>(shape))) return;
                          const auto* polygon = std::get_if<Polygon<V>>(&shape);
                          if (!polygon) return add(nearest(shape, center));
                          for (std::size_t i = 0; i < polygon->points.size(); ++i)
                              add(nearest(edge(*polygon, i), center));
                      });
}

// The polygon of a capsule's tangents with these outward normals, to which it adds the even ones.
inline Outline capsule_outline(Point from, Point to, double radius, std::vector<Point> normals) {
    constexpr double same_direction = 0.9999995;  // the cosine of a thousandth of a radian
    const Point along = unit(to - from, Point(1, 0));
    const Point across = perpendicular(along);
    const auto rotated = [&](Point v) { return along * v.x + across * v.y; };
    const auto is_even = [&](Point normal) { return std::abs(detail::dot(normal, across)) > same_direction; };
    std::erase_if(normals, is_even);
    const bool is_round = radius > 16 * thin_wall_radius;
    constexpr double cos = 0.9238795325112867;  // of a sixteenth of a turn
    constexpr double sin = 0.3826834323650898;
    constexpr double diagonal = 0.7071067811865476;
    for (Point normal : {Point(1, 0), Point(cos, sin), Point(diagonal), Point(sin, cos)}) {
        for (int quarter = 0; quarter < 4; ++quarter, normal = perpendicular(normal))
            normals.push_back(rotated(normal));
        if (!is_round) break;
    }
    std::stable_sort(normals.begin(), normals.end(),
                     [&](Point a, Point b) { return pseudo_angle(a) < pseudo_angle(b); });
    const auto is_same = [&](Point a, Point b) { return detail::dot(a, b) > same_direction; };
    normals.erase(std::unique(normals.begin(), normals.end(), is_same), normals.end());

    Outline outline;
    for (std::size_t i = 0; i < normals.size(); ++i) {
        const Point normal = normals[i];
        const Point following = normals[(i + 1) % normals.size()];
        const Point center = detail::dot(normal + following, along) > 0 ? to : from;
        outline.points.push_back(center +
                                 (normal + following) * (radius / (1 + detail::dot(normal, following))));
    }
    return outline;
}

// Calls visit(outline) for polygons that together cover the shape grown by a distance in the world. For each
// round part, add_normals(center, radius, normals) adds the directions that need a tangent.
template <Vector2 V, std::invocable<V, Scalar<V>, std::vector<Point>&> AddNormals,
          std::invocable<Outline> Visit>
void for_each_outline(const Shape<V>& shape, Scalar<V> growth, const Lattice& lattice,
                      const AddNormals& add_normals, const Visit& visit) {
    if (const auto* plane = std::get_if<Plane<V>>(&shape)) {
        const Point normal = unit(Point(plane->normal));
        const Point point =
            lattice.from_world(plane->point) + normal * (static_cast<double>(growth) / lattice.step);
        const Point foot = normal * detail::dot(point, normal);
        Outline outline = outline_of(whole_lattice);
        clip(outline, foot, foot + perpendicular(normal) * (lattice_limit + largest_component(foot)));
        return visit(std::move(outline));
    }
    const auto [core, own_radius] = rounded_polygon<V>(shape);
    const std::size_t count = core.points.size();
    Outline body;
    double twice_area = 0;
    for (const V& point : core.points) body.points.push_back(lattice.from_world(point));
    for (std::size_t i = 2; i < count; ++i)
        twice_area += turn(body.points[0], body.points[i - 1], body.points[i]);
    const Box<Point> box = bounds(body);
    const bool is_thin = twice_area <= 4 * thin_wall_radius * distance_between(box.min, box.max);
    if (!is_thin) visit(copy_of(body));

    const Scalar<V> radius = own_radius + growth;
    // Rounding would wear down a sharp tip, so its sides are thin walls too.
    const auto is_sharp = [&](std::size_t i) {
        constexpr double sharp_cosine = 0.995;  // 6 degrees
        const Point tip = body.points[i % count];
        return detail::dot(unit(body.points[(i + 1) % count] - tip),
                           unit(body.points[(i + count - 1) % count] - tip)) > sharp_cosine;
    };
    for (std::size_t i = 0; i < (count == 2 ? 1 : count); ++i) {
        if (!is_thin && radius == 0 && !is_sharp(i) && !is_sharp(i + 1)) continue;
        const Segment<V> side = edge(core, i);
        std::vector<Point> normals;
        if (own_radius > 0) add_normals(side.from, radius, normals);
        if (own_radius > 0 && count > 1) add_normals(side.to, radius, normals);
        visit(capsule_outline(body.points[i], body.points[(i + 1) % count],
                              greater(static_cast<double>(radius) / lattice.step, thin_wall_radius),
                              std::move(normals)));
    }
}

// Adds vertices along the sides, about as far apart as the outline is wide. A search can turn onto a road, or
// off it, only once at each edge.
inline Outline subdivided(const Outline& outline) {
    constexpr double most_parts = 64;  // of one side
    double perimeter = 0;
    double twice_area = 0;
    for (std::size_t i = 0; i < outline.points.size(); ++i) {
        const Segment<Point> side = edge(outline, i);
        perimeter += distance_between(side.from, side.to);
        twice_area += turn(outline.points[0], side.from, side.to);
    }
    const double spacing = greater(std::abs(twice_area) / greater(perimeter, 1), 64 * snap_distance);
    Outline result;
    for (std::size_t i = 0; i < outline.points.size(); ++i) {
        const Segment<Point> side = edge(outline, i);
        const double fitting = distance_between(side.from, side.to) / spacing;  // NaN for a vast outline
        const int parts = fitting > 1 ? static_cast<int>(lesser(fitting, most_parts)) : 1;
        for (int part = 0; part < parts; ++part)
            result.points.push_back(side.from + (side.to - side.from) * (static_cast<double>(part) / parts));
    }
    return result;
}

}  // namespace steer::detail::inline STEER_ISA::mesh
