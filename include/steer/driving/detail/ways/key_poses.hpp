#pragma once

// The poses that a search for a way aims at: a place to end, and one or more at each corner of a route that
// was found for the body's width. They are only hints, but most ways just join them up.

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <steer/driving/detail/ways/trip.hpp>
#include <steer/navigation/waypoint.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
struct KeyPose {
    Stance<V> stance{};
    Scalar<V> way_left = 0;  // from there, by the later ones
};

// The stance at a frame, if the body fits there and its center can go straight there from a spot.
template <Vector2 V>
std::optional<Stance<V>> stance_near(const Surroundings<V>& around, mesh::Spot spot, Scalar<V> elevation,
                                     const Frame<V>& frame, Scalar<V> gap) {
    if (!around.walk(spot, frame.position) || !around.fits(spot, frame, gap)) return std::nullopt;
    return Stance<V>{frame, around.grade_at(spot, elevation).elevation, spot.face};
}

// The free stance that is nearest to a trip's goal, and among those to where the body comes from. If the goal
// has no facing, it gets the one nearest to the body's course that fits.
template <Vector2 V>
std::optional<Stance<V>> find_berth(const Surroundings<V>& around, const Trip<V>& trip, V comes_from) {
    using T = Scalar<V>;
    constexpr int most_rings = 24;
    const Rig<V>& rig = trip.rig;
    const Frame<V>& goal = trip.goal.frame;
    const mesh::Spot spot = around.spot_of(trip.goal);
    const Frame<V> course{goal.position, unit(goal.position - comes_from, trip.start.frame.facing)};
    // Both sides in turn, ever farther from a direction.
    const auto fanned = [&](int i, int count) {
        const int steps = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
        return course.global(from_angle<V>(2 * pi<T> * static_cast<T>(steps) / static_cast<T>(count)));
    };
    const auto try_pose = [&](const Frame<V>& frame, T gap) -> std::optional<Stance<V>> {
        const auto is_in_way = [&](const Occupant<V>& other) {
            return other.stays && trip.meets(rig.body(frame), trip.goal.elevation, other, 2 * gap);
        };
        around.budget -= 1 + std::ssize(trip.others) / 32;
        if (any_of(trip.others, is_in_way) || (!around.has_mesh && frame.position != goal.position &&
                                               !around.planner.is_clear(frame.position, goal.position, 0) &&
                                               around.planner.margin(goal.position, 0)))
            return std::nullopt;
        return stance_near(around, spot, trip.goal.elevation, frame, gap);
    };
    const auto try_point = [&](V point, int facings, T gap) {
        if (goal.facing != V(0)) return try_pose({point, goal.facing}, gap);
        std::optional<Stance<V>> found;
        for (int i = 0; i < facings && !found; ++i) found = try_pose({point, fanned(i, facings)}, gap);
        return found;
    };
    if (const auto found = try_point(goal.position, 24, 0)) return found;
    T radius = rig.width() / 4;
    for (int ring = 0; ring < most_rings; ++ring, radius += greater(rig.width() / 4, radius / 5)) {
        const int count = lesser(8 + 2 * ring, 24);
        for (int i = 0; i < count; ++i) {
            if (const auto found = try_point(goal.position - fanned(i, count) * radius, 1, trip.good_gap()))
                return found;
        }
    }
    return std::nullopt;
}

// The nearest points of the walls on both sides of a point.
template <Vector2 V>
struct Flanks {
    std::optional<V> inner;
    std::optional<V> outer;
};

template <Vector2 V>
Flanks<V> flanks_of(const Surroundings<V>& around, const Stance<V>& stance, Scalar<V> reach) {
    const V point = stance.frame.position;
    Flanks<V> flanks;
    const auto find = [&](std::optional<V>& best, V side) {
        around.for_each_wall(around.spot_of(stance), {{point}, V(0), reach}, [&](const RoundedBox<V>& wall) {
            const auto [gap, normal] = separation(wall, point);
            if (gap < (best ? magnitude(*best - point) : reach) && detail::dot(normal, side) <= 0)
                best = point - normal * gap;
        });
    };
    find(flanks.inner, V(0));
    if (flanks.inner) find(flanks.outer, point - *flanks.inner);
    return flanks;
}

// Adds the poses for a corner. The body keeps a good way off it, or to the middle of a gap. It lines up
// before a gap that it could not turn in, and goes straight on after it.
template <Vector2 V>
void add_corner(const Surroundings<V>& around, const Trip<V>& trip, const Stance<V>& corner,
                std::vector<KeyPose<V>>& keys) {
    using T = Scalar<V>;
    const Rig<V>& rig = trip.rig;
    const mesh::Spot spot = around.spot_of(corner);
    const auto add = [&](const Frame<V>& frame) {
        const Frame<V>& last = keys.empty() ? trip.start.frame : keys.back().stance.frame;
        const bool is_passed = detail::dot(frame.position - last.position, frame.facing) < rig.width() / 4 &&
                               magnitude(frame.position - last.position) < 3 * rig.reach() &&
                               detail::dot(last.facing, frame.facing) > T(0.9);
        if (is_passed) return;
        if (const auto stance = stance_near(around, spot, corner.elevation, frame, trip.least_gap))
            keys.push_back({*stance});
    };
    const auto [inner, outer] = flanks_of(around, corner, 2 * rig.width());
    if (!inner) return add(corner.frame);
    const T gap = outer ? magnitude(*outer - *inner) : unlimited<T>;
    if (gap > 2 * rig.width()) {
        const V away = unit(corner.frame.position - *inner);
        return add({*inner + away * (rig.width() / 2 + 2 * trip.good_gap()), corner.frame.facing});
    }
    const V middle = (*inner + *outer) / T(2);
    const V across = unit(*outer - *inner);
    const V through = perpendicular(across) * T(wedge(across, corner.frame.facing) < 0 ? -1 : 1);
    for (const T side : {T(-1), T(1)})
        add({middle + through * (side * (rig.reach() + trip.good_gap())), through});
}

// The route's points lie close together around each corner, and those that turn by up to a right angle make
// one key. The goal is the last.
template <Vector2 V>
void list_key_poses(const Surroundings<V>& around, const Trip<V>& trip, std::span<const Waypoint<V>> route,
                    std::vector<KeyPose<V>>& keys) {
    using T = Scalar<V>;
    const auto leg_to = [&](std::size_t i) { return route[i].place.point - route[i - 1].place.point; };
    keys.clear();
    for (std::size_t first = 1, last = 1; first + 1 < route.size(); first = ++last) {
        while (last + 2 < route.size() && magnitude(leg_to(last + 1)) < trip.rig.width() * T(0.75) &&
               detail::dot(unit(leg_to(first)), unit(leg_to(last + 2))) > T(-0.2))
            ++last;
        const Place<V>& place = route[(first + last) / 2].place;
        const V facing = unit(unit(leg_to(first)) + unit(leg_to(last + 1)), axis<V>(0));
        add_corner(around, trip, {{place.point, facing}, place.elevation}, keys);
    }
    keys.push_back({trip.goal});
    for (std::size_t i = keys.size() - 1; i > 0; --i)
        keys[i - 1].way_left =
            keys[i].way_left + magnitude(keys[i].stance.frame.position - keys[i - 1].stance.frame.position);
}

}  // namespace steer::detail::inline STEER_ISA
