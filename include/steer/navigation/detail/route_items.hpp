#pragma once

// Planners write a route as waypoints, or for `plan_route` as bare points.

#include <concepts>
#include <vector>

#include <steer/navigation/detail/reserve.hpp>
#include <steer/navigation/route_status.hpp>
#include <steer/navigation/waypoint.hpp>

namespace steer::detail::inline STEER_ISA {

template <class Item, class V>
concept RouteItem = std::same_as<Item, V> || std::same_as<Item, Waypoint<V>>;

template <class Item>
auto& point_of(Item& item) {
    if constexpr (requires { item.place; }) {
        return item.place.point;
    } else {
        return item;
    }
}

template <Vector V>
void append(std::vector<V>& route, const Given<Waypoint<V>>& waypoint) {
    route.push_back(waypoint.place.point);
}

// The standard library's part is inlined here, so that files with other flags do not share it; see isa.hpp.
template <Vector V>
STEER_RARE STEER_KERNEL void append(std::vector<Waypoint<V>>& route, const Given<Waypoint<V>>& waypoint) {
    route.push_back(waypoint);
}

template <Vector V, RouteItem<V> Item>
RouteStatus go_straight(const Place<V>& start, const Place<V>& goal, std::vector<Item>& route) {
    route.clear();
    route.reserve(usual_route_size);
    append(route, {start});
    append(route, {goal});
    return RouteStatus::found;
}

}  // namespace steer::detail::inline STEER_ISA
