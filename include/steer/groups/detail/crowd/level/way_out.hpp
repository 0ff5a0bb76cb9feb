#pragma once

// How an agent gets out of a building that has gone up on it. The nearest side of that building may be flush
// with a wall, so it looks in ever wider rings for a free place with no other wall before it.

#include <array>
#include <cstddef>
#include <optional>

#include <steer/groups/detail/crowd/level/line_of_sight.hpp>
#include <steer/navigation/detail/planner.hpp>

namespace steer::detail::inline STEER_ISA {

// A shallower overlap is left to the solver.
template <Vector2 V>
bool is_trapped(const Planner<V>& planner, const CrowdAgent<V>& agent) {
    return !planner.margin(place_of(agent), agent.vehicle.radius * Scalar<V>(0.75));
}

// Where the agent ends if it walks straight to a point, unless something stops it. Obstacles under a size do
// not.
template <Vector2 V>
std::optional<Place<V>> walk_out(const Planner<V>& planner, const CrowdAgent<V>& agent, V point,
                                 Scalar<V> least_size) {
    const mesh::World<V>& ground = *planner.world;
    const auto walk = walk_through(ground, place_of(agent), point);
    const Place<V> place(point, walk.end_elevation);
    const mesh::Point end = ground.lattice().from_world(point);
    const bool is_stopped =
        walk.crosses_tiles || walk.leaves_ground ||
        has_obstacle_between(ground, place_of(agent), place, least_size) ||
        (planner.spot.face != mesh::none &&
         mesh::walk_until_stopped(planner.walker(), planner.spot, end).edge != mesh::none);
    return is_stopped ? std::nullopt : std::optional(place);
}

template <Vector2 V>
bool is_way_out(const Planner<V>& planner, const CrowdAgent<V>& agent, V point) {
    const auto place = walk_out(planner, agent, point, 0);
    return place && planner.margin(*place, agent.vehicle.radius);
}

// One that other buildings hem in on all sides leaves through those, but through no long wall. It keeps away
// from a place that it has found taken.
template <Vector2 V>
STEER_RARE std::optional<V> find_way_out(const Planner<V>& planner, const CrowdAgent<V>& agent,
                                         std::optional<V> taken) {
    using T = Scalar<V>;
    constexpr int most_rings = 24;  // the last is about 200 radii away
    constexpr T growth = T(1.3);
    const Vehicle<V>& body = agent.vehicle;
    const auto hit = nearest(*planner.obstacles, body.position, body.radius);
    const T size =
        hit ? size_of<V>(planner.obstacles->shapes()[*planner.obstacles->index_of(hit->obstacle)]) : 0;
    const auto is_free = [&](const Place<V>& place) {
        return !(taken && magnitude(place.point - *taken) < body.radius) &&
               planner.margin(place, body.radius);
    };
    for (const T least_size : {T(0), 2 * size}) {
        auto fan = fan_around(hit ? hit->normal : axis<V>(0));
        T distance = body.radius / 2;
        for (int ring = 0; ring < most_rings; ++ring, distance *= growth) {
            for (V& direction : fan) {
                if (direction == V(0)) continue;
                const auto place = walk_out(planner, agent, body.position + direction * distance, least_size);
                if (place && is_free(*place)) return place->point;
                if (!place) direction = V(0);
            }
        }
    }
    return taken;
}

}  // namespace steer::detail::inline STEER_ISA
