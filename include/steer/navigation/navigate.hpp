#pragma once

// The two ways to follow a route: `navigate` gives a steering wish, and `travel` moves at constant speed.

#include <cstddef>
#include <optional>
#include <span>

#include <steer/agent/entity.hpp>
#include <steer/agent/motion.hpp>
#include <steer/navigation/detail/lone_follower.hpp>
#include <steer/navigation/detail/route_steering.hpp>

namespace steer {

/// Options for `navigate`.
template <Real T>
struct NavigateOptions {
    /// A vehicle that can stop within this distance of the goal has arrived. At 0 it comes to rest exactly on
    /// the goal, which it may never do while a physics engine or a crowd jostles it.
    T arrival_distance = 0;

    /// The time without progress until the status is `stuck`. A short one notices sooner, but also reports
    /// brief holdups. By default it is four times what the vehicle needs to get up to speed and move by its
    /// own width.
    std::optional<T> patience{};

    /// Whether to brake when momentum would carry the vehicle into a wall. It costs a few casts in each step,
    /// so turn it off if a later stage does the same.
    bool guard = true;
};

/// Moves a position by a distance along a list of points, toward `points[next]` first. What is left over at a
/// point carries on toward the one after, and `next` follows. Returns true once it is exactly on the last
/// point.
template <Vector V>
bool move_along(V& position, Given<std::span<const V>> points, std::size_t& next, Scalar<V> distance) {
    STEER_ASSERT(distance >= 0, "distance must not be negative");
    for (; next < points.size(); ++next) {
        const V way = points[next] - position;
        const auto length = magnitude(way);
        if (length > distance) {
            position += way / length * distance;
            return false;
        }
        position = points[next];
        distance -= length;
    }
    return true;
}

namespace detail::inline STEER_ISA {

template <Vector V, PlannerOf<V> Planner>
TravelStatus give_order(const Vehicle<V>& vehicle, Scalar<V> elevation, const Place<V>& goal,
                        const Planner& navigation, Route<V>& route) {
    const LonePlanner<V, Planner> planner{navigation, vehicle.radius};
    const Follower<V, LonePlanner<V, Planner>> follower{vehicle, elevation, planner, route};
    follower.state.timer = {};
    follower.start(goal);
    search_if_needed(follower);
    return route.status;
}

// Whether a vehicle that had arrived has since been pushed well out of a reach of its goal.
template <Vector V>
bool has_left_goal(const Vehicle<V>& vehicle, const Route<V>& route, Scalar<V> reach) {
    if (route.status != TravelStatus::arrived || route.points.empty()) return false;
    return magnitude(route.goal - vehicle.position) > reach + arrival_slack(vehicle, route.goal);
}

template <Vector V, PlannerOf<V> Planner>
Steering<V> navigate_at(const Vehicle<V>& vehicle, Scalar<V> elevation, const Planner& navigation,
                        Route<V>& route, Scalar<V> dt, const NavigateOptions<Scalar<V>>& options) {
    const LonePlanner<V, Planner> planner{navigation, vehicle.radius};
    const Follower<V, LonePlanner<V, Planner>> follower{vehicle, elevation, planner, route};
    const auto rounding = 2 * (resolution(route.goal) + resolution(V(vehicle.radius)));
    const auto reach = greater(options.arrival_distance, circling_distance(vehicle)) + rounding;
    const auto wait = [&] {
        return is_plane(vehicle) ? plane_wish(vehicle, route, planner, vehicle.min_speed) : halt<V>();
    };
    if (has_left_goal(vehicle, route, reach)) follower.start(goal_of(route));
    if (!follow_alone(follower, dt, options.patience.value_or(default_patience(vehicle, dt)))) return wait();

    const auto left = distance_left(route, vehicle.position);
    const auto speed = magnitude(vehicle.velocity);
    const auto distance_to_stop =
        speed * braking_lag(vehicle) + braking_distance(speed, max_acceleration(vehicle));
    if (!has_link_ahead(route) && left <= reach &&
        (distance_to_stop <= options.arrival_distance || is_plane(vehicle))) {
        end_route(route);
        return wait();
    }

    const Steering<V> wish = left <= rounding ? halt<V>() : head_along(follower, dt);
    if (is_plane(vehicle)) return plane_wish(vehicle, route, planner, magnitude(wish.velocity));
    if (!options.guard) return wish;
    return vehicle.has_main_engine ? guarded_by_thrust(follower, wish, dt) : guarded(follower, wish, dt);
}

template <Vector V, PlannerOf<V> Planner>
TravelStatus travel_at(Vehicle<V>& mover, Scalar<V> elevation, const Planner& navigation, Route<V>& route,
                       Scalar<V> dt) {
    const LonePlanner<V, Planner> planner{navigation, mover.radius};
    const Follower<V, LonePlanner<V, Planner>> follower{mover, elevation, planner, route};
    const bool goes_on = follow_alone(follower, dt, default_patience(mover, dt));
    mover.velocity = V(0);
    if (!goes_on) return route.status;

    const std::size_t walk_end = follower.state.walk_end;
    std::size_t next = route.next;
    const bool is_at_end =
        move_along(mover.position, std::span(route.points).first(walk_end + 1), next, mover.max_speed * dt);
    if (next == route.points.size()) {
        route.next = next;
        end_route(route);
        return route.status;
    }
    if (next != route.next) head_for(route, lesser(next, walk_end), mover.position);
    follower.state.is_at_link = is_at_end;
    mover.velocity = unit(route.points[route.next] - mover.position) * mover.max_speed;
    turn(mover, {}, dt);
    return route.status;
}

#if defined(STEER_COMPILED)
STEER_FOLLOWER_INSTANCES(extern template, Navigation, glm::vec2)
#endif

}  // namespace detail::inline STEER_ISA

/// Sends the vehicle to a point, in place of any earlier order, and plans its route at once. Returns `moving`
/// or `unreachable`. A goal that is not finite is unreachable.
template <Vector V, PlannerOf<V> Planner = Navigation<V>, EntityOf<V> E>
TravelStatus order(const E& entity, Exactly<V> goal, const Planner& navigation, Route<V>& route) {
    return detail::give_order<V>(as_vehicle(entity), 0, goal, navigation, route);
}

/// The wish that follows the route and comes to rest on its goal. It plans again if the route is blocked or
/// the vehicle is pushed off it, and keeps `route.status` up to date. One that is pushed off its goal goes
/// back. With nowhere to go, or at a link, the wish is to brake, or for a plane to circle.
template <Vector V, PlannerOf<V> Planner = Navigation<V>, EntityOf<V> E>
Steering<V> navigate(const E& entity, const Planner& navigation, Route<V>& route, Scalar<V> dt,
                     const NavigateOptions<Scalar<V>>& options = {}) {
    const Vehicle<V>& vehicle = as_vehicle(entity);
    return detail::navigate_at(vehicle, 0, navigation, route, dt, options);
}

/// Moves a vehicle one step along the route at its `max_speed`, with no inertia. Call it in place of
/// `navigate` and `advance`. It plans again as `navigate` does, and returns `route.status`.
template <Vector V, PlannerOf<V> Planner = Navigation<V>, EntityOf<V> E>
TravelStatus travel(E& entity, const Planner& navigation, Route<V>& route, Scalar<V> dt) {
    auto&& mover = detail::edit<V>(entity);
    return detail::travel_at(mover, 0, navigation, route, dt);
}

}  // namespace steer
