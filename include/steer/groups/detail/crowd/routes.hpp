#pragma once

// Routes for a crowd's agents, on graphs that are generated for each size of body.

#include <algorithm>
#include <cmath>
#include <vector>

#include <steer/behaviors/arrive.hpp>
#include <steer/navigation/navigate.hpp>

namespace steer::detail {

template <Vector2 V>
class CrowdRoutes {
public:
    using T = Scalar<V>;

    void plan(const Vehicle<V>& vehicle, Route<V>& route, const Obstacles<V>& obstacles) {
        route.points.reserve(8);
        const Navigation<V> navigation(obstacles, graph_for(vehicle.radius), search_);
        if (order(vehicle, route.goal, navigation, route) != TravelStatus::unreachable) return;
        // It goes as near as it can.
        route.status = TravelStatus::stuck;
        route.state.margin = route_margin(obstacles, route.nearest_reachable, vehicle.radius);
    }

private:
    // Radii are rounded up by at most 3%, so that agents of about one size share a graph.
    ObstacleGraph<V>& graph_for(T radius) {
        int exponent = 0;
        const T fraction = std::frexp(radius, &exponent);
        radius = std::ldexp(std::ceil(fraction * 64) / 64, exponent);
        const auto found = std::find_if(graphs_.begin(), graphs_.end(),
                                        [&](const auto& graph) { return graph.radius() == radius; });
        return found != graphs_.end() ? *found : graphs_.emplace_back(radius);
    }

    std::vector<ObstacleGraph<V>> graphs_;
    RouteSearch search_;
};

// Follows the route on, with no search. False if it has to be planned again.
template <Vector2 V>
bool keep_route(const Vehicle<V>& vehicle, Route<V>& route, const Obstacles<V>& obstacles) {
    const bool changed = route.state.obstacles_revision != obstacles.revision();
    if (route.status == TravelStatus::arrived) return false;
    if (changed && route.nearest_reachable != route.goal) return false;
    route.state.obstacles_revision = obstacles.revision();
    return look_ahead(vehicle, route, obstacles) && !(changed && is_blocked_ahead(vehicle, route, obstacles));
}

// Its stop is as far off as the end of the route, which is what decides the right of way.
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
