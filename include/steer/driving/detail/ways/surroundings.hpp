#pragma once

// A level as a body that drives meets it: the walls around a box, and the ground along a way.

#include <concepts>
#include <type_traits>
#include <variant>

#include <steer/driving/detail/ways/way.hpp>
#include <steer/navigation/detail/planner.hpp>

namespace steer::detail::inline STEER_ISA {

// Where a body stands in a level.
template <Vector2 V>
struct Stance {
    Frame<V> frame{};
    Scalar<V> elevation = 0;
    mesh::Id face = mesh::none;  // only a hint

    [[nodiscard]] Place<V> place() const { return {frame.position, elevation}; }
};

template <Vector2 V>
struct Surroundings {
    using T = Scalar<V>;

    const Planner<V>& planner;
    const Rig<V>& rig;
    Budget& budget;
    bool has_mesh = !planner.goes_by_shapes();

    [[nodiscard]] mesh::Spot spot_of(const Stance<V>& stance) const {
        return has_mesh ? planner.world->spot_at(stance.place(), stance.face) : mesh::Spot{};
    }

    // Takes a spot along to a point. False if the body's center cannot go straight there.
    bool walk(mesh::Spot& spot, V to) const {
        if (!has_mesh) return true;
        const mesh::Walker walker = planner.walker();
        const mesh::Point end = planner.world->lattice().from_world(to);
        if (walker.has_climb_costs() && mesh::first_closed_slope(walker, spot, end)) return false;
        const mesh::WalkEnd walked = mesh::walk_until_stopped(walker, spot, end);
        spot = walked.spot;
        return walked.edge == mesh::none;
    }

    // `elevation` is that of flat ground.
    [[nodiscard]] Grade<T> grade_at(const mesh::Spot& spot, T elevation) const {
        if (!has_mesh || !planner.world->level().surface.has_floors()) return {elevation};
        return {planner.world->place_at(spot).elevation,
                static_cast<T>(planner.world->level().surface.slope(spot))};
    }

    // What each unit of distance costs, as a multiple of the least.
    [[nodiscard]] T rate_at(const mesh::Spot& spot) const {
        if (!has_mesh || planner.is_uniform) return 1;
        const mesh::Walker walker = planner.walker();
        return walker.is_open(spot.face) ? static_cast<T>(walker.cost(spot.face)) / planner.least_rate() : 1;
    }

    // Visits at least the walls that reach into an area, in which the spot must lie.
    template <std::invocable<const RoundedBox<V>&> Visit>
    void for_each_wall(const mesh::Spot& spot, const RoundedBox<V>& area, const Visit& visit) const {
        has_mesh ? for_each_edge(spot, area, visit) : for_each_shape(area, visit);
    }

    // Whether the body has a gap to all walls.
    [[nodiscard]] bool fits(const mesh::Spot& spot, const Frame<V>& frame, T gap) const {
        RoundedBox<V> area = rig.body(frame);
        area.radius += gap;
        bool is_free = !has_mesh || planner.walker().is_open(spot.face);
        for_each_wall(spot, area,
                      [&](const RoundedBox<V>& wall) { is_free = is_free && !are_within(area, wall); });
        return is_free;
    }

private:
    template <std::invocable<const RoundedBox<V>&> Visit>
    void for_each_shape(const RoundedBox<V>& area, const Visit& visit) const {
        constexpr Budget search_work = 2;
        const V middle = area.frame.position;
        const T reach = magnitude(area.half_size) + area.radius;
        const auto visit_side = [&](const Segment<V>& side) {
            --budget;
            visit(rounded_box(side));
        };
        budget -= search_work;
        planner.obstacles->for_each_near(middle, reach, [&](const Shape<V>& shape, ObstacleHandle handle) {
            --budget;
            const auto visit_shape = [&]<class S>(const S& each) {
                if constexpr (std::is_same_v<S, Polygon<V>>) {
                    for_each_side_near(*planner.obstacles, each, handle, middle, reach, visit_side);
                } else if constexpr (std::is_same_v<S, Plane<V>>) {
                    const Hit<V> hit = nearest(each, middle);
                    const T half = 4 * reach + std::abs(hit.distance);
                    visit(RoundedBox<V>{{hit.point - hit.normal * half, hit.normal}, V(half)});
                } else {
                    visit(rounded_box(each));
                }
            };
            std::visit(visit_shape, shape);
        });
    }

    // A baked mesh's edges stand off the true walls, so the body may reach over them by as much as is safe
    // for its corners.
    template <std::invocable<const RoundedBox<V>&> Visit>
    void for_each_edge(const mesh::Spot& spot, const RoundedBox<V>& area, const Visit& visit) const {
        const mesh::World<V>& world = *planner.world;
        const mesh::Walker walker = planner.walker();
        const T overhang = lesser(world.to_distance(world.level().baked_radius) * T(0.7),
                                  lesser(rig.width(), rig.length()) / 2);
        const V tail = area.frame.position - area.frame.facing * area.half_size.x;
        const mesh::Strip strip{world.lattice().from_world(tail), mesh::Point(area.frame.facing),
                                world.to_steps(2 * area.half_size.x),
                                world.to_steps(area.half_size.y + area.radius)};
        const auto is_near = [&](const Segment<mesh::Point>& side) {
            --budget;
            return strip.may_touch(side);
        };
        mesh::for_each_barrier(walker, spot.face, is_near, [&](mesh::Id edge) {
            const Segment<mesh::Point> side = walker.mesh.segment(edge);
            visit(rounded_box(Segment<V>{V(world.lattice().to_world(side.from)),
                                         V(world.lattice().to_world(side.to)),
                                         walker.mesh.is_wall(edge) ? -overhang : 0}));
        });
    }
};

// Adds a curve to a way, and moves a stance to its end.
template <Vector2 V>
void add_curve(const Surroundings<V>& around, Stance<V>& stance, const Curve<Scalar<V>>& curve, Way<V>& way) {
    mesh::Spot spot = around.spot_of(stance);
    const auto grade_at = [&](V point) {
        around.walk(spot, point);
        return around.grade_at(spot, stance.elevation);
    };
    for (const Arc<Scalar<V>>& arc : curve.arcs()) {
        way.add(around.rig, stance.frame, arc, grade_at);
        stance.frame = after(stance.frame, arc);
    }
    stance.elevation = grade_at(stance.frame.position).elevation;
    stance.face = spot.face;
}

// The first station from which a way would take the body into a wall, among its stretches that reach into a
// box. A wall that the body is in already counts only if it goes deeper.
template <Vector2 V>
std::optional<Scalar<V>> first_wall(const Surroundings<V>& around, const Stance<V>& now, const Way<V>& way,
                                    const Box<V>& box, Scalar<V> gap = 0) {
    using T = Scalar<V>;
    const Rig<V>& rig = around.rig;
    std::optional<T> first;
    mesh::Spot spot = around.spot_of(now);
    way.for_each_part(rig, way.station, way.end(), [&](const Stretch<V>& part) {
        if (!around.walk(spot, part.start.position)) first = part.from;
        RoundedBox<V> area = part.box;
        area.radius += gap;
        if (first || !boxes_overlap(area.bounds(), box)) return !first;
        around.for_each_wall(spot, area, [&](const RoundedBox<V>& wall) {
            if (!are_within(area, wall)) return;
            const T at_present = separation(rig.body(now.frame), wall).gap;
            T least = lesser(gap, lesser(at_present, at_present / 2)) - 2 * rig.tolerance();
            // A body that asks anew in each step must not creep in by the tolerance each time.
            if (gap > 0 && at_present > -rig.tolerance()) least = greater(least, 0);
            const auto touch = rig.first_touch(part.start, part.arc, wall, least, rig.tolerance());
            if (touch) first = lesser(first.value_or(part.to), part.station_at(*touch));
        });
        return !first;
    });
    return first;
}

}  // namespace steer::detail::inline STEER_ISA
