#pragma once

// Click to drive: a car finds its own way through a level, backs up where that pays, and parks at a heading.

#include <cmath>

#include <steer/driving/curves.hpp>
#include <steer/driving/detail/controls.hpp>
#include <steer/driving/detail/stuck.hpp>
#include <steer/driving/detail/ways/car_follower.hpp>
#include <steer/navigation/plan_route.hpp>
#include <steer/navigation/route.hpp>

namespace steer {

/// Options of a car's `order`.
template <Real T>
struct CarRouteOptions {
    /// What a unit of distance costs in reverse. Higher turns around sooner, and changes gear less often.
    /// With 1, the route is just the shortest.
    T reverse_cost = 2;
    /// The elevation of the car, and of its goal. They choose the floors of a mesh that has several.
    T elevation = 0;
    /// See `elevation`.
    T goal_elevation = 0;
};

namespace detail::inline STEER_ISA {

template <Vector2 V>
struct CarRouteState {
    Way<V> way{};
    V facing{0};                           // at the goal, or zero for any
    CarRouteOptions<Scalar<V>> options{};  // whose elevation follows the car
    LevelStamp stamp{};
    bool is_cut_off = false;
    bool is_off_way = false;
    Scalar<V> pause = 0;  // the time left for the wheels to turn, before the car sets off
    StuckTimer<Scalar<V>> timer{};
};

}  // namespace detail::inline STEER_ISA

/// What one car remembers of its order. Its fields are for reading; to cancel the order, assign `{}`.
template <Vector2 V>
struct CarRoute {
    /// How the order stands. While it is `unreachable`, the car goes as near as it can.
    TravelStatus status = TravelStatus::arrived;
    V goal{0};  ///< Where the car's position was sent.

    /// The distance that the car has yet to drive, forward and backward.
    [[nodiscard]] Scalar<V> length_left() const { return state_.way.left(); }

private:
    friend struct detail::Internals;

    detail::CarRouteState<V> state_{};
};

namespace detail::inline STEER_ISA {

// A car that is on its way keeps as much of that as it needs to brake.
template <Vector2 V>
void plan_car_route(const Chassis<V>& car, const Navigation<V>& navigation, CarRoute<V>& route) {
    CarRouteState<V>& state = Internals::state(route);
    Way<V>& way = state.way;
    const Rig<V> rig = rig_of(car, state.options.reverse_cost);
    Trip<V> trip{.rig = rig,
                 .height = car.width,
                 .least_gap = car.width / 10,
                 .start = {frame_of<V>({car.position, car.heading}), state.options.elevation},
                 .goal = {{route.goal, state.facing}, state.options.goal_elevation}};
    const auto braking = braking_distance(car.speed, braking_share<Scalar<V>> * rig.acceleration);
    if (car.speed == 0 && (way.is_empty() || state.is_off_way)) state.pause = 2 / car.steering_rate;
    if (state.is_off_way || car.speed == 0) way.clear();
    if (way.is_empty() && car.speed != 0)
        way.add(rig, trip.start.frame, {std::copysign(braking, car.speed), 0},
                [&](V) { return Grade<Scalar<V>>{trip.start.elevation}; });
    way.cut(rig, way.station + braking);
    if (!way.is_empty()) {
        const Stretch<V>& last = way.stretches.back();
        trip.start = {last.frame_at(last.to), last.grade.elevation};
        trip.gear = last.arc.gear();
    }
    const Planner<V> planner = Internals::planner(navigation, car.width / 2);
    state.is_cut_off =
        !is_finite(route.goal + state.facing) || !find_way(planner, Internals::memory(navigation), trip, way);
    state.stamp = planner.stamp();
    state.is_off_way = false;
    route.status = state.is_cut_off ? TravelStatus::unreachable : TravelStatus::moving;
}

// Plans again if a wall has come into the way, or one may have gone that cut the goal off.
template <Vector2 V>
void watch_level(const Chassis<V>& car, const Navigation<V>& navigation, CarRoute<V>& route) {
    CarRouteState<V>& state = Internals::state(route);
    const Planner<V> planner = Internals::planner(navigation, car.width / 2);
    if (state.stamp == planner.stamp()) return;
    const Rig<V> rig = rig_of(car, state.options.reverse_cost);
    const Stance<V> stance{frame_of<V>({car.position, car.heading}), state.options.elevation};
    Box<V> changed = nowhere<V>();
    bool may_open = false;
    planner.for_each_change(std::exchange(state.stamp, planner.stamp()), [&](const LevelChange<V>& change) {
        if (change.adds_wall || change.raises_cost) changed = merged(changed, change.box);
        may_open = may_open || change.removes_wall || change.lowers_cost;
    });
    Budget budget = no_budget;
    const auto wall = first_wall<V>({planner, rig, budget}, stance, state.way, changed, car.width / 20);
    if (wall) state.way.cut(rig, *wall);
    if (wall || (state.is_cut_off && may_open && state.way.is_empty()))
        plan_car_route(car, navigation, route);
}

template <Vector2 V>
TravelStatus order_car(const Chassis<V>& car, const Frame<V>& goal, const Navigation<V>& navigation,
                       CarRoute<V>& route, const CarRouteOptions<Scalar<V>>& options) {
    STEER_ASSERT(car.turn_radius > 0, "car.turn_radius must be positive");
    STEER_ASSERT(car.steering_rate > 0, "car.steering_rate must be positive");
    STEER_ASSERT(car.width > 0 && 2 * std::abs(car.center_offset) <= car.length,
                 "the car's position must be in its body");
    CarRouteState<V>& state = Internals::state(route);
    const bool is_same = route.goal == goal.position && state.facing == goal.facing &&
                         state.options.goal_elevation == options.goal_elevation &&
                         state.options.reverse_cost == options.reverse_cost;
    const bool is_under_way =
        route.status == TravelStatus::moving || route.status == TravelStatus::unreachable;
    const bool is_there =
        route.status == TravelStatus::arrived && car.speed == 0 &&
        magnitude(car.position - goal.position) < car.width / 8 &&
        detail::dot(goal.facing, from_angle<V>(car.heading)) >= squared(goal.facing) * Scalar<V>(0.99);
    if (is_same && (is_under_way || is_there)) return route.status;
    route.goal = goal.position;
    state.facing = goal.facing;
    state.options = options;
    state.timer = {};
    plan_car_route(car, navigation, route);
    return route.status;
}

}  // namespace detail::inline STEER_ISA

/// Sends a car's position to a point, at any heading, and plans its route at once. Returns `moving` or
/// `unreachable`. Repeating an order changes nothing. A car takes no links.
template <Vector2 V>
TravelStatus order(const Chassis<V>& car, Exactly<V> goal, const Given<Navigation<V>>& navigation,
                   CarRoute<V>& route, const CarRouteOptions<Scalar<V>>& options = {}) {
    return detail::order_car<V>(car, {goal, V(0)}, navigation, route, options);
}

/// The same, to park at a heading in radians.
template <Vector2 V>
TravelStatus order(const Chassis<V>& car, Exactly<V> goal, Scalar<V> heading,
                   const Given<Navigation<V>>& navigation, CarRoute<V>& route,
                   const CarRouteOptions<Scalar<V>>& options = {}) {
    return detail::order_car<V>(car, detail::frame_of<V>({goal, heading}), navigation, route, options);
}

/// The move that follows the route, for `drive`. It plans again if the route is blocked or the car is pushed
/// off it, and keeps `route.status` up to date. With nowhere to go, the move is to brake.
template <Vector2 V>
CarMove<Scalar<V>> navigate(const Chassis<V>& car, const Given<Navigation<V>>& navigation, CarRoute<V>& route,
                            Scalar<V> dt) {
    using T = Scalar<V>;
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    detail::CarRouteState<V>& state = detail::Internals::state(route);
    detail::Way<V>& way = state.way;
    if (route.status == TravelStatus::arrived || !(dt > 0)) return {};
    detail::watch_level(car, navigation, route);
    if (state.is_off_way && car.speed == 0) detail::plan_car_route(car, navigation, route);
    const detail::Rig<V> rig = detail::rig_of(car, state.options.reverse_cost);
    const T offset = way.is_empty() ? 0 : detail::catch_up(car, rig, dt, way);
    if (!way.is_empty() && car.speed == 0) {
        const T stop = detail::speed_limit(rig, way, dt).stop;
        if (stop - way.station < rig.tolerance()) state.pause = 2 / car.steering_rate;
        if (stop - way.station < rig.tolerance()) way.station = stop;
    }
    way.drop_passed();
    if (way.is_empty()) {
        if (!state.is_cut_off && car.speed == 0) route.status = TravelStatus::arrived;
        return {};
    }

    const detail::Stretch<V>& now = way.stretches.front();
    const T gear = now.arc.length < 0 ? -1 : 1;
    const T angle = angle_of(now.frame_at(way.station).local(from_angle<V>(car.heading)));
    state.options.elevation = now.grade.elevation;
    state.is_off_way =
        state.is_off_way || std::abs(offset) + std::abs(angle) * rig.reach() / 2 > car.width / 4;
    state.pause = detail::greater(state.pause - dt, 0);
    const detail::SpeedLimit<T> limit = detail::speed_limit(rig, way, dt);
    const bool stops = state.is_off_way || state.pause > 0 || limit.stop - way.station < rig.tolerance() / 2;
    const T speed = stops ? 0 : gear * detail::lesser(limit.speed, way.speed + rig.acceleration * dt);
    if (!state.is_cut_off &&
        (detail::is_stuck(state.timer, car, stops ? 0 : gear * limit.speed, dt) || car.speed != 0))
        route.status = car.speed == 0 ? TravelStatus::stuck : TravelStatus::moving;
    // The correction is critically damped, over a distance that the steering can keep up with.
    const T settling = detail::greater(rig.turn_radius / 3, way.speed * 2 * (dt + 1 / car.steering_rate));
    const T correction = (2 * gear * angle + offset / settling) / settling;
    return {speed, detail::curvature_ahead(rig, way, limit.stop, dt) - correction};
}

/// The controls that make a move.
template <Vector2 V>
Controls<Scalar<V>> drive(const Chassis<V>& car, const CarMove<Scalar<V>>& move, Scalar<V> dt) {
    if (!(dt > 0)) return {};
    Controls<Scalar<V>> controls = detail::pedals_for(car, move.speed, dt);
    controls.steering = detail::steering_for(car, move.curvature);
    return controls;
}

}  // namespace steer
