#pragma once

// Which changes to a level concern a route. Only those make it search again.

#include <concepts>
#include <cstddef>
#include <utility>

#include <steer/core/callback.hpp>
#include <steer/core/detail/inlining.hpp>
#include <steer/geometry/detail/box_distance.hpp>
#include <steer/navigation/detail/level_change.hpp>
#include <steer/navigation/route.hpp>

namespace steer::detail::inline STEER_ISA {

// What the follower asks of a level, beside the three tests that `PlannerOf` lists. planner.hpp explains it.
template <class P, class V>
concept FollowerPlanner = requires(const P& planner, const Query<V>& query, V point, const Box<V>& box) {
    { planner.goes_straight(query) } -> std::same_as<bool>;
    { planner.stamp() } -> std::same_as<LevelStamp>;
    planner.for_each_change(LevelStamp{}, {});
    { planner.least_distance(point, box) } -> std::same_as<Scalar<V>>;
    { planner.least_rate() } -> std::same_as<Scalar<V>>;
};

// Whether any leg that is still ahead passes a test, which takes the leg's start and the index of its end.
// Only those are tested that come near a box.
template <Vector V, std::predicate<const Place<V>&, std::size_t> Test>
bool any_leg_near(const Route<V>& route, Place<V> from, const Box<V>& box, Scalar<V> reach,
                  const Test& test) {
    for (std::size_t i = route.next; i < route.points.size(); ++i) {
        const V leg = route.points[i] - from.point;
        if (BoxRay<V>(from.point, unit(leg), reach)(box) <= magnitude(leg) && test(from, i)) return true;
        from = Internals::state(route).waypoints[i].place;
    }
    return false;
}

// Whether a way through a change that lowers a cost could be cheaper than the rest of the route.
template <Vector V, FollowerPlanner<V> Planner>
bool may_be_cheaper(const Route<V>& route, V position, const LevelChange<V>& change, const Planner& planner) {
    const RouteNotes<V>& notes = Internals::state(route).notes;
    const auto by_way_of = [&](const Box<V>& first, const Box<V>& second) {
        return planner.least_distance(position, first) + change.link_cost +
               planner.least_distance(route.points.back(), second);
    };
    return lesser(by_way_of(change.box, change.far_end), by_way_of(change.far_end, change.box)) *
               planner.least_rate() <
           distance_left(route, position) * notes.least_rate + notes.extra_cost;
}

// Takes note of the changes since the route was last tested. False if they call for a new route. The body
// needs `padded_radius` on its way, and its own radius where it stops.
template <Vector V, FollowerPlanner<V> Planner>
STEER_RARE bool survives_changes(Route<V>& route, const Place<V>& here, Scalar<V> radius,
                                 Scalar<V> padded_radius, const Planner& planner) {
    RouteState<V>& state = Internals::state(route);
    const auto reach = 2 * padded_radius + resolution(here.point);
    Box<V> ahead{here.point, here.point};
    for (std::size_t i = route.next; i < route.points.size(); ++i)
        ahead = merged(ahead, {route.points[i], route.points[i]});
    ahead = expanded(ahead, reach);

    const Box<V> enclosure = expanded(state.notes.enclosure, reach);
    bool is_concerned = false;
    Box<V> new_walls = nowhere<V>();
    planner.for_each_change(std::exchange(state.stamp, planner.stamp()), [&](const LevelChange<V>& change) {
        if (state.is_cut_off && (change.removes_wall || change.lowers_cost))
            is_concerned = is_concerned || boxes_overlap(enclosure, change.box) ||
                           boxes_overlap(enclosure, change.far_end);
        is_concerned = is_concerned || (change.adds_floor && contains(change.box, route.goal)) ||
                       (change.lowers_cost && may_be_cheaper(route, here.point, change, planner));
        if (!boxes_overlap(ahead, change.box)) return;
        if (change.adds_wall) new_walls = merged(new_walls, change.box);
        if (change.raises_cost)
            is_concerned = is_concerned ||
                           any_leg_near(route, here, change.box, reach, [](const auto&...) { return true; });
    });
    if (is_concerned || !boxes_overlap(ahead, new_walls)) return !is_concerned;

    return !any_leg_near(route, here, new_walls, reach, [&](const Place<V>& from, std::size_t end) {
        const Place<V>& to = state.waypoints[end].place;
        const bool is_walked = end == route.next || !state.waypoints[end - 1].link;
        const bool stops_there = end + 1 == route.points.size() || !is_walked;
        return (is_walked && !planner.is_clear(from, to, padded_radius)) ||
               (stops_there && !planner.margin(to, radius));
    });
}

}  // namespace steer::detail::inline STEER_ISA
