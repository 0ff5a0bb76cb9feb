#pragma once

// Routes for a crowd's agents, on graphs that are generated for each size of body.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include <steer/behaviors/arrive.hpp>
#include <steer/navigation/navigate.hpp>

namespace steer::detail {

// The graphs and the search memory that the agents share.
template <Vector2 V>
class CrowdRoutes {
public:
    using T = Scalar<V>;

    // Plans a route to `route.goal`. Afterward the route is always under way: if the goal is unreachable, the
    // route is `stuck` and leads to the nearest point that can be reached.
    void plan(const Vehicle<V>& vehicle, Route<V>& route, const Obstacles<V>& obstacles) {
        route.points.reserve(usual_points);
        const Navigation<V> navigation(obstacles, graph_for(vehicle.radius), search_);
        if (order(vehicle, route.goal, navigation, route) != TravelStatus::unreachable) return;
        route.status = TravelStatus::stuck;
        route.state.margin = route_margin(obstacles, route.nearest_reachable, vehicle.radius);
    }

private:
    static constexpr std::size_t usual_points = 8;  // so that planning again seldom allocates
    static constexpr T radius_steps = 64;           // rounds a radius up by at most 1/32

    // The radius's binary fraction, from 0.5 to 1, is rounded up, so that agents of about one size share a
    // graph.
    ObstacleGraph<V>& graph_for(T radius) {
        int exponent = 0;
        const T fraction = std::frexp(radius, &exponent);
        radius = std::ldexp(std::ceil(fraction * radius_steps) / radius_steps, exponent);
        const auto found = std::find_if(graphs_.begin(), graphs_.end(),
                                        [&](const auto& graph) { return graph.radius() == radius; });
        return found != graphs_.end() ? *found : graphs_.emplace_back(radius);
    }

    std::vector<ObstacleGraph<V>> graphs_;
    RouteSearch search_;
};

// Moves on to later points of the route, with no search. False if the route has to be planned again. A route
// whose status is `arrived` has not been planned yet.
template <Vector2 V>
bool keep_route(const Vehicle<V>& vehicle, Route<V>& route, const Obstacles<V>& obstacles) {
    const bool changed = route.state.obstacles_fingerprint != obstacles.fingerprint();
    if (route.status == TravelStatus::arrived) return false;
    if (changed && route.nearest_reachable != route.goal) return false;  // a way may have opened
    route.state.obstacles_fingerprint = obstacles.fingerprint();
    return look_ahead(vehicle, route, obstacles) && !(changed && is_blocked_ahead(vehicle, route, obstacles));
}

// The wish that follows the route. Its stop is as far off as the end of the route, because that distance
// decides the right of way.
template <Vector2 V>
Steering<V> route_wish(const Vehicle<V>& vehicle, const Route<V>& route) {
    const auto ahead = route.ahead();
    if (ahead.size() == 1) return arrive(vehicle, route.nearest_reachable);
    const V direction = unit(ahead[0] - vehicle.position);
    Steering<V> wish =
        stop_after(vehicle, direction, room_for_turns(vehicle, ahead, direction), vehicle.max_speed);
    wish.stop = direction * length_left(route, vehicle.position);
    return wish;
}

}  // namespace steer::detail
