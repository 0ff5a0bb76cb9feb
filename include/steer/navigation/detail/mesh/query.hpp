#pragma once

// Translates a query onto a mesh's lattice, and the route that was found back into the game's coordinates.

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include <steer/navigation/detail/mesh/route_finder.hpp>
#include <steer/navigation/detail/mesh/world.hpp>
#include <steer/navigation/detail/route_items.hpp>
#include <steer/navigation/detail/slide_toward.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

template <Vector2 V>
Request request_for(const World<V>& world, const Query<V>& query, const AreaFilter& filter,
                    Scalar<V> height) {
    const auto on_lattice = [&](const Place<V>& place) {
        return RoutePoint{world.lattice().from_world(place.point), world.to_steps(place.elevation)};
    };
    // Among strays, the game's numbers are coarser than the level allows for.
    const double rounding = rounding_at<Scalar<V>>(
        world.to_steps(lesser(largest_component(query.start.point), largest_component(query.goal.point))));
    return {.start = on_lattice(query.start),
            .goal = on_lattice(query.goal),
            .radius = world.to_steps(query.radius) +
                      (rounding > stray_widths * world.level().rounding ? rounding : 0),
            .height = world.to_steps(height),
            .filter = filter,
            .level_fingerprint = world.fingerprint()};
}

template <Vector2 V>
std::span<const Toll<Point>> tolls_on(const World<V>& world, std::span<const Toll<V>> tolls,
                                      std::array<Toll<Point>, most_tolls>& storage) {
    tolls = tolls.first(lesser(tolls.size(), most_tolls));
    std::transform(tolls.begin(), tolls.end(), storage.begin(), [&](const Toll<V>& toll) {
        return Toll<Point>{world.lattice().from_world(toll.from), world.lattice().from_world(toll.to),
                           world.to_steps(toll.cost), world.to_steps(toll.reach)};
    });
    return {storage.data(), tolls.size()};
}

// Writes the route that a finder has found for a query. There are always two waypoints or more.
template <Vector2 V, RouteItem<V> Item>
RouteStatus read_route(const World<V>& world, const Query<V>& query, const RouteFinder& finder,
                       RouteStatus status, std::vector<Item>& route) {
    const V goal = query.goal.point;
    route.clear();
    route.reserve(usual_route_size);
    for (const auto& [point, height, link, is_pinned, portal] : finder.route)
        append(route,
               {world.place_at(point, height), link != none ? world.link_at(link) : LinkHandle{}, is_pinned});
    point_of(route.front()) = query.start.point;
    if (status == RouteStatus::found) {
        point_of(route.back()) = goal;
        return status;
    }
    if (!world.is_open_ground() || !world.walker(0, finder.request().filter).is_uniform()) return status;

    // The mesh stands off round shapes a little, and ends somewhere, so the last stretch goes by the shapes.
    const auto padded = planned_radius(world.obstacles(), goal, query.radius);
    const V last = point_of(route.back());
    if (is_clear(world.obstacles(), last, goal, padded)) {
        append(route, {goal});
        return RouteStatus::found;
    }
    const V nearer = slide_toward(world.obstacles(), last, goal, padded, [](V) {});
    const bool gains = magnitude(goal - nearer) < magnitude(goal - last) - skin(query.radius);
    if (gains && is_clear(world.obstacles(), last, nearer, padded)) append(route, {nearer});
    return status;
}

template <Vector2 V>
void read_notes(const World<V>& world, const RouteFinder& finder, bool with_portals, RouteNotes<V>& notes) {
    const Lattice& lattice = world.lattice();
    const Walker walker = world.walker(0, finder.request().filter);
    const Box<Point> enclosure = lattice.to_world(finder.enclosure());
    notes.enclosure = {V(enclosure.min), V(enclosure.max)};

    double walked = 0;
    for (std::size_t i = 0; i < finder.route.size(); ++i) {
        const RoutePoint& point = finder.route[i];
        if (i + 1 < finder.route.size() && point.link == none)
            walked += distance_between(point.point, finder.route[i + 1].point);
        if (!with_portals) continue;
        auto& portal = notes.portals.emplace_back();
        if (point.portal)
            portal = {V(lattice.to_world(point.portal->corner)), V(point.portal->across * lattice.step)};
    }
    const double least_rate = walker.has_even_costs() ? 1 : walker.least_cost();
    notes.least_rate = static_cast<Scalar<V>>(least_rate);
    notes.extra_cost = world.to_distance(greater(finder.cost() - least_rate * walked, 0));
}

}  // namespace steer::detail::inline STEER_ISA::mesh
