#pragma once

// `nearest` and `cast` on a mesh's walls. On open ground those are only the obstacles, which answer exactly.

#include <optional>

#include <steer/navigation/detail/mesh/world.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// A hit on the lattice, in the game's coordinates and on the true wall behind the mesh's edge.
template <Vector2 V>
Hit<V> to_world(const World<V>& world, const Hit<Point>& hit) {
    const Point point = hit.point - hit.normal * world.level().baked_radius;
    return {V(world.lattice().to_world(point)), V(hit.normal), world.to_distance(hit.distance)};
}

// The mesh's copy of the obstacles has handles of its own, and does not follow their velocities.
template <Vector2 V>
std::optional<Hit<V>> unlabeled(const std::optional<Hit<V>>& hit) {
    return hit ? std::optional(Hit<V>{hit->point, hit->normal, hit->distance}) : std::nullopt;
}

// A spot on open ground near one that is in a wall, if a straight walk in one of 16 directions finds any.
inline std::optional<Spot> open_spot_near(const Triangulation& mesh, const Spot& buried) {
    constexpr int directions = 16;
    const auto is_buried = [&](Id, Id, Id exit) { return exit == none || mesh.is_wall(exit); };
    std::optional<Spot> best;
    for (int i = 0; i < directions; ++i) {
        const Point way = from_angle<Point>(2 * pi<double> * i / directions) * (2.0 * lattice_limit);
        const WalkEnd end = walk_straight(mesh, buried, buried.point + way, is_buried);
        if (end.edge == none || mesh.twin(end.edge) == none) continue;
        if (!best || squared(end.spot.point - buried.point) < squared(best->point - buried.point))
            best = Spot{face_of(mesh.twin(end.edge)), end.spot.point};
    }
    return best;
}

// The nearest edge of the open ground. The spot is as near to the point as the mesh goes.
inline std::optional<Hit<Point>> nearest_edge(const Walker& walker, Spot spot, Point point, double reach) {
    const Triangulation& mesh = walker.mesh;
    const double rounding = walker.level.rounding;
    const bool is_buried = mesh.label(spot.face).is_solid();
    if (is_buried) {
        const auto open = open_spot_near(mesh, spot);
        if (!open) return std::nullopt;
        spot = *open;
    }
    const bool is_in_wall = is_buried || distance_between(spot.point, point) > rounding;
    if (is_in_wall) reach = distance_between(spot.point, point) + rounding;

    std::optional<Hit<Point>> best;
    const auto is_near = [&](const Segment<Point>& side) {
        return distance_between(nearest_on(side.from, side.to, point), point) <= reach;
    };
    for_each_barrier(walker, spot.face, is_near, [&](Id edge) {
        if (!mesh.is_wall(edge)) return;
        const Segment<Point> side = mesh.segment(edge);
        best = nearest(side, point);
        reach = best->distance;
        if (is_in_wall) best = {best->point, -best->normal, -best->distance};
        // On the edge, the offset says nothing of the direction. The edge's own face is on its left.
        if (reach <= rounding) best->normal = unit(perpendicular(side.to - side.from));
    });
    return best;
}

template <Vector2 V>
std::optional<Hit<V>> nearest_wall(const World<V>& world, const Place<V>& place, Scalar<V> reach) {
    if (!is_finite(place)) return std::nullopt;
    if (world.is_open_ground()) return unlabeled(nearest(world.obstacles(), place.point, reach));
    const double baked = world.level().baked_radius;
    auto hit =
        nearest_edge(world.walker(0, no_filter), world.spot_at(place),
                     world.lattice().from_world(place.point), greater(world.to_steps(reach) - baked, 0));
    if (!hit || hit->distance + baked > world.to_steps(reach)) return std::nullopt;
    hit->distance += baked;
    return to_world(world, *hit);
}

template <Vector2 V>
std::optional<Hit<V>> cast_at_walls(const World<V>& world, const Sweep<V>& sweep, Scalar<V> elevation) {
    if (!is_finite(sweep.to - sweep.from) || !is_finite(elevation)) return std::nullopt;
    if (world.is_open_ground()) return unlabeled(cast(world.obstacles(), sweep));
    const Walker walker = world.walker(sweep.radius, no_filter);
    const Spot spot = world.spot_at({sweep.from, elevation});
    const Sweep<Point> way{world.lattice().from_world(sweep.from), world.lattice().from_world(sweep.to),
                           walker.contact_radius()};
    const Strip strip{way.from, unit(way.to - way.from), distance_between(way.from, way.to),
                      way.radius + walker.level.rounding};

    // From the edge or beyond it, only the way out is free.
    if (const auto edge = nearest_edge(walker, spot, way.from, walker.level.rounding)) {
        if (detail::dot(edge->normal, strip.along) < 0)
            return to_world(world, {edge->point, edge->normal, 0});
        if (edge->distance < -walker.level.rounding) return std::nullopt;
    }
    std::optional<Hit<Point>> first;
    const auto is_near = [&](const Segment<Point>& side) { return strip.may_touch(side); };
    const auto test = [&](Id edge) {
        if (walker.mesh.is_wall(edge)) keep_nearer(first, cast(walker.mesh.segment(edge), way));
    };
    walk_straight(walker.mesh, spot, way.to, [&](Id face, Id entry, Id exit) {
        for_each_barrier(walker, face, is_near, test, {entry, exit});
        if (exit != none) test(exit);
        return exit == none || !walker.mesh.is_wall(exit);
    });
    return first ? std::optional(to_world(world, *first)) : std::nullopt;
}

}  // namespace steer::detail::inline STEER_ISA::mesh
