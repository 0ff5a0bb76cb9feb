#pragma once

// A route query in the game's own coordinates.

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include <steer/navigation/detail/mesh/route_finder.hpp>
#include <steer/navigation/detail/mesh/world.hpp>
#include <steer/navigation/detail/route_items.hpp>
#include <steer/navigation/detail/slide_toward.hpp>
#include <steer/navigation/waypoint.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

template <Vector2 V>
struct Query {
    using T = Scalar<V>;

    Place<V> start{};
    Place<V> goal{};
    T radius = 0;
    // Whether the route is for a follower. One whose center may touch a corner would catch on it, so its
    // route keeps half a radius from such corners where there is room.
    bool is_followed = false;
    bool shares_search = false;  // see Request

    [[nodiscard]] bool is_valid(const Costs& filter) const {
        return is_finite(goal.point - start.point) && is_finite(goal.elevation - start.elevation) &&
               is_finite(radius) && radius >= 0 && are_positive(filter);
    }

    // The whole query at once.
    template <RouteItem<V> Item>
    RouteStatus run(const World<V>& world, const Costs& filter, RouteFinder& finder,
                    std::vector<Item>& route) const {
        std::size_t budget = no_budget;
        return begin(world, filter, finder, budget, route);
    }

    // The same in slices. While these two return `searching`, call `resume` on the unchanged world.
    template <RouteItem<V> Item>
    RouteStatus begin(const World<V>& world, const Costs& filter, RouteFinder& finder, std::size_t& budget,
                      std::vector<Item>& route, std::span<const Toll<V>> tolls = {}) const {
        if (!is_valid(filter)) return RouteStatus::invalid;
        if (world.is_blank()) return go_straight<V>(start.point, goal.point, route);
        std::array<Toll<Point>, most_tolls> on_lattice;
        std::transform(tolls.begin(), tolls.end(), on_lattice.begin(), [&](const Toll<V>& toll) {
            return Toll<Point>{world.lattice().from_world(toll.from), world.lattice().from_world(toll.to),
                               world.to_steps(toll.cost)};
        });
        finder.begin(world.level(), request(world, filter), std::span(on_lattice).first(tolls.size()),
                     budget);
        return resume(world, finder, budget, route);
    }

    template <RouteItem<V> Item>
    RouteStatus resume(const World<V>& world, RouteFinder& finder, std::size_t& budget,
                       std::vector<Item>& route) const {
        const RouteStatus status = finder.resume(world.level(), budget);
        return status == RouteStatus::searching ? status : read(world, finder, status, route);
    }

private:
    [[nodiscard]] Request request(const World<V>& world, const Costs& filter) const {
        const auto on_lattice = [&](const Place<V>& place) {
            return RoutePoint{world.lattice().from_world(place.point), world.to_steps(place.elevation)};
        };
        const double margin = is_followed ? world.to_steps(radius / 2) : 0;
        return {on_lattice(start),   on_lattice(goal), world.to_steps(radius), margin, filter,
                world.fingerprint(), shares_search};
    }

    // Writes what a finder has found for this query. There are always two waypoints or more.
    template <RouteItem<V> Item>
    RouteStatus read(const World<V>& world, const RouteFinder& finder, RouteStatus status,
                     std::vector<Item>& route) const {
        route.clear();
        route.reserve(usual_route_size);
        for (const auto& [point, height, link, is_pinned, portal] : finder.route) {
            Waypoint<V> waypoint{world.place_at(point, height),
                                 link != none ? world.link_at(link) : LinkHandle{}, is_pinned};
            if (portal)
                waypoint.portal = {V(world.lattice().to_world(portal->corner)),
                                   V(portal->across * world.lattice().step)};
            append(route, waypoint);
        }
        point_of(route.front()) = start.point;
        if (status == RouteStatus::found) {
            point_of(route.back()) = goal.point;
            return status;
        }
        if (!world.is_open_ground() || !world.walker(0, finder.request().filter).is_uniform()) return status;
        // The mesh stands off round shapes a little, and ends somewhere, so the last stretch goes by the
        // shapes.
        const T padded = planned_radius(world.obstacles(), goal.point, radius);
        const V last = point_of(route.back());
        if (is_clear(world.obstacles(), last, goal.point, padded)) {
            append(route, {goal.point});
            return RouteStatus::found;
        }
        const V nearer = slide_toward(world.obstacles(), last, goal.point, padded, [](V) {});
        const bool gains = magnitude(goal.point - nearer) < magnitude(goal.point - last) - skin(radius);
        if (gains && is_clear(world.obstacles(), last, nearer, padded)) append(route, {nearer});
        return status;
    }
};

}  // namespace steer::detail::inline STEER_ISA::mesh
