#pragma once

// Whether a straight line through a level is clear. Walls, ledges and floors block it. Closed areas and
// agents do not, and nor does a wall that either end lies in, so a point within a building can be a target.

#include <array>
#include <cmath>
#include <cstddef>

#include <steer/geometry/detail/fan.hpp>
#include <steer/groups/crowd_agent.hpp>
#include <steer/navigation/detail/mesh/world.hpp>
#include <steer/navigation/detail/volume/solids.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
Place<V> place_of(const CrowdAgent<V>& agent) {
    return {agent.vehicle.position, agent.elevation};
}

// The walls as one agent meets them: a mesh, or in the air the solids.
template <class Level, class V>
concept GroundOf = std::same_as<Level, mesh::World<Flat<V>>> || std::same_as<Level, volume::Solids<Solid<V>>>;

template <Vector3 V>
bool is_on_floor(const volume::Solids<V>& /*solids*/, const ElevationRange<Scalar<V>>& /*range*/,
                 Scalar<V> /*elevation*/) {
    return true;
}

// Only a mesh with floors heeds an obstacle's elevations.
template <Vector2 V>
bool is_on_floor(const mesh::World<V>& ground, const ElevationRange<Scalar<V>>& range, Scalar<V> elevation) {
    return !ground.level().surface.has_floors() || (range.low <= elevation && elevation <= range.high);
}

// The elevation of the floor at a place's point that is in a range, and nearest to the place.
template <Vector2 V>
Scalar<V> floor_within(const mesh::World<V>& ground, const Place<V>& place,
                       const ElevationRange<Scalar<V>>& range) {
    using T = Scalar<V>;
    const mesh::Surface& surface = ground.level().surface;
    if (!surface.has_floors()) return clamped(place.elevation, range.low, range.high);
    const mesh::Point point = ground.lattice().from_world(place.point);
    T best = unlimited<T>;
    const double rounding = ground.level().rounding;
    surface.for_each_patch({point - rounding, point + rounding}, [&](mesh::Id id) {
        const mesh::PlacedPatch& patch = surface.patches[id];
        const T elevation = ground.to_distance(patch.height_at(point));
        if (is_on_floor(ground, range, elevation) &&
            std::abs(elevation - place.elevation) < std::abs(best - place.elevation) &&
            mesh::distance_between(mesh::nearest_in(patch.corners(patch.base_at(point)), point), point) <=
                rounding)
            best = elevation;
    });
    return is_finite(best) ? best : clamped(place.elevation, range.low, range.high);
}

template <Vector2 V>
Scalar<V> size_of(const Shape<V>& shape) {
    const Box<V> box = bounds(shape);
    return largest_component(box.max - box.min);
}

template <Vector2 V>
bool has_obstacle_between(const mesh::World<V>& ground, const Place<V>& from, const Place<V>& to,
                          Scalar<V> least_size = 0) {
    const Obstacles<V>& obstacles = ground.obstacles();
    const Sweep<V> ray{from.point, to.point};
    const auto length = magnitude(to.point - from.point);
    const auto rounding = 4 * (resolution(from.point) + resolution(to.point)) + length / 4096;
    auto reach = length;  // a negative one ends the search
    obstacles.for_each_along(ray, reach, [&](const Shape<V>& shape, ObstacleHandle handle) {
        const auto holds = [&](V end) {
            const auto hit = nearest_of_one(obstacles, shape, handle, end, rounding);
            return hit && hit->distance <= rounding;
        };
        const auto hit = reach > 0 ? cast_one(obstacles, shape, handle, ray, length) : std::nullopt;
        if (!hit || size_of<V>(shape) < least_size || holds(from.point) || holds(to.point)) return;
        const auto elevation =
            from.elevation + (to.elevation - from.elevation) * share(hit->distance, length);
        if (is_on_floor(ground, obstacles.elevations(*obstacles.index_of(handle)), elevation)) reach = -1;
    });
    return reach < 0;
}

template <Vector2 V>
bool has_floor_between(const mesh::World<V>& ground, const Place<V>& from, const Place<V>& to) {
    const mesh::Surface& surface = ground.level().surface;
    const mesh::Point a = ground.lattice().from_world(from.point);
    const mesh::Point b = ground.lattice().from_world(to.point);
    bool is_crossed = false;
    const mesh::Point3 start(a, ground.to_steps(from.elevation));
    const mesh::Point3 end(b, ground.to_steps(to.elevation));
    const BoxRay<mesh::Point3> ray(start, unit(end - start), 1);
    const auto is_met = [&, length = magnitude(end - start)](const Box<mesh::Point3>& box) {
        return !is_crossed && ray(box) <= length;
    };
    const auto test = [&](const mesh::Facet& facet) {
        const double a_above = start.z - facet.plane_height_at(a);
        const double b_above = end.z - facet.plane_height_at(b);
        if (a_above * b_above >= 0) return;
        const mesh::Point point = a + (b - a) * (a_above / (a_above - b_above));
        is_crossed = mesh::distance_between(mesh::nearest_in(facet.corners, point), point) < 1;
    };
    surface.for_each_patch({(glm::min)(a, b), (glm::max)(a, b)},
                           [&](mesh::Id id) { surface.patches[id].for_each_facet(is_met, test); });
    return is_crossed;
}

// How a straight walk goes that no obstacle stops.
template <Real T>
struct StraightWalk {
    T end_elevation;
    bool crosses_tiles = false;  // blocked ones, with open ground before and after
    bool leaves_ground = false;
};

template <Vector2 V>
StraightWalk<Scalar<V>> walk_through(const mesh::World<V>& ground, const Place<V>& from, V to) {
    StraightWalk<Scalar<V>> walk{from.elevation};
    if (ground.is_open_ground()) return walk;
    const mesh::Surface& surface = ground.level().surface;
    const mesh::Point target = ground.lattice().from_world(to);
    bool has_been_in_the_open = false;
    bool has_entered_tiles = false;
    const auto visit = [&](mesh::Id face, mesh::Id, mesh::Id) {
        const bool is_tile = surface.mesh.label(face).is_tile();
        walk.crosses_tiles = has_entered_tiles && !is_tile;
        has_entered_tiles = has_been_in_the_open && is_tile;
        has_been_in_the_open = has_been_in_the_open || !is_tile;
        return !walk.crosses_tiles;
    };
    const mesh::Spot end = mesh::walk_straight(surface.mesh, ground.spot_at(from), target, visit).spot;
    walk.leaves_ground = mesh::distance_between(end.point, target) > 4 * ground.level().rounding;
    if (surface.has_floors()) walk.end_elevation = ground.place_at(end).elevation;
    return walk;
}

struct Line {
    bool is_on_one_floor;
    bool is_clear;
};

// The line between two bodies of this height. A mesh does not say which of its edges are walls. So on one
// floor each edge counts as one, and between floors none does.
template <Vector2 V>
Line line_between(const mesh::World<V>& ground, const Place<V>& from, const Place<V>& to, Scalar<V> height) {
    const auto is_level = [&](Scalar<V> elevation) {
        return std::abs(elevation - to.elevation) <= height / 2;
    };
    const auto is_on_ground = [&] {
        const Place<V> nearest = ground.place_at(ground.spot_at(to));
        return magnitude(nearest.point - to.point) <= ground.to_distance(4 * ground.level().rounding) &&
               is_level(nearest.elevation);
    };
    const auto walk = walk_through(ground, from, to.point);
    const bool is_on_one_floor =
        is_level(from.elevation) || (!walk.leaves_ground && is_level(walk.end_elevation));
    if (walk.crosses_tiles) return {is_on_one_floor, false};
    if (is_on_one_floor)
        return {true, !(walk.leaves_ground && is_on_ground()) && !has_obstacle_between(ground, from, to)};
    const Place<V> eye(from.point, from.elevation + height / 2);
    const Place<V> middle(to.point, to.elevation + height / 2);
    return {false, !has_obstacle_between(ground, eye, middle) &&
                       !(ground.level().surface.has_floors() && has_floor_between(ground, eye, middle))};
}

template <Vector3 V>
Line line_between(const volume::Solids<V>& solids, const Place<V>& from, const Place<V>& to,
                  Scalar<V> /*height*/) {
    return {true, !solids.hides(from.point, to.point)};
}

}  // namespace steer::detail::inline STEER_ISA
