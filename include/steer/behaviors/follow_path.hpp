#pragma once

// Following a path. `follow_path` is pure pursuit: the vehicle aims at a point that runs ahead on the path.
// `stay_on_path` keeps the vehicle within the path's width, and is the path following of Reynolds, "Steering
// Behaviors for Autonomous Characters" (1999).

#include <cmath>
#include <concepts>
#include <optional>

#include <steer/agent/braking.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/detail/rejoin.hpp>
#include <steer/geometry/path_progress.hpp>

namespace steer {

/// Options of `follow_path`.
template <Real T>
struct FollowPathOptions {
    /// What to do at the end. By default the vehicle loops a closed path, and follows an open one once.
    std::optional<Repeat> repeat{};
    /// Distance per time on the straights. The vehicle's `max_speed` by default, and at most.
    std::optional<T> speed{};
    /// The distance along the path to aim ahead, at most a quarter of the path. By default two radii, or more
    /// for a fast or sluggish vehicle. Longer is smoother, and cuts corners more.
    std::optional<T> look_ahead{};
};

namespace detail::inline STEER_ISA {

// The default distance to aim ahead: far enough that a vehicle that is slow to respond does not weave.
template <Vector V>
Scalar<V> path_look_ahead(const Vehicle<V>& vehicle, Scalar<V> speed) {
    const auto lag_distance =
        greater(3 * speed * vehicle.response_time, braking_distance(speed, max_acceleration(vehicle)) / 8);
    return greater(2 * vehicle.radius, lag_distance);
}

// The highest speed, up to `speed`, from which the vehicle can still slow down for the bends ahead.
// `point_ahead` gives the path's point at a distance from the progress.
template <Vector V, std::invocable<Scalar<V>> PointAhead>
Scalar<V> cornering_speed(const Vehicle<V>& vehicle, Scalar<V> speed, Scalar<V> progress,
                          Scalar<V> look_ahead, const PointAhead& point_ahead) {
    using T = Scalar<V>;
    const T grip = planned_braking(vehicle) / 2;  // Half is for turning, and half for braking.
    const T horizon = braking_distance(speed, grip) + speed * vehicle.response_time + look_ahead;
    constexpr int max_samples = 64;
    const T step = greater(look_ahead / 2, horizon / max_samples);
    if (!(step > 0 && is_finite(step))) return speed;
    // The samples stay put on the path as the vehicle moves, so the speed does not flutter.
    T slowest = speed;
    const T first = -std::fmod(progress, step);
    for (int i = 0; first + static_cast<T>(i) * step < horizon; ++i) {
        const T ahead = first + static_cast<T>(i) * step;
        const V corner = point_ahead(ahead);
        const T turn =
            angle_between(corner - point_ahead(ahead - look_ahead), point_ahead(ahead + look_ahead) - corner);
        const T braking_room = greater(ahead - look_ahead / 2 - speed * vehicle.response_time, 0);
        // The vehicle rounds the bend on a radius of look_ahead / turn, and brakes until it gets there.
        if (turn > 0) slowest = lesser(slowest, std::sqrt(grip * (look_ahead / turn + 2 * braking_room)));
    }
    return slowest;
}

}  // namespace detail::inline STEER_ISA

/// Aims a little way along the path, slows for its bends, and arrives at its end. No opinion on an empty
/// path.
///
/// The vehicle first goes to where the progress stands. To join at the nearest point, start with `{.distance
/// = path.project(position)}`, and do so again for each new path. A progress that cannot belong to the path,
/// such as one past its end, rejoins at the nearest point by itself.
template <AnyEntity E>
Steering<VectorOf<E>> follow_path(const E& entity, const Path<VectorOf<E>>& path,
                                  PathProgress<ScalarOf<E>>& progress,
                                  const FollowPathOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    if (path.empty()) return {};
    const Repeat repeat = detail::repeat_on(path, options.repeat);
    const bool endless = path.closed() && repeat == Repeat::loop;
    const T top_speed = detail::lesser(options.speed.value_or(vehicle.max_speed), vehicle.max_speed);
    const T wanted_look_ahead = options.look_ahead.value_or(detail::path_look_ahead(vehicle, top_speed));
    const T look_ahead =
        detail::lesser(wanted_look_ahead > 0 ? wanted_look_ahead : path.length() / 100, path.length() / 4);
    if (detail::is_from_another_path(path, progress, look_ahead))
        detail::rejoin(path, vehicle.position, progress);
    const auto distance_ahead = [&](T ahead) {
        return path_distance(
            path, progress,
            endless ? ahead : detail::clamped(ahead, -progress.distance, path.length() - progress.distance));
    };
    const auto point_ahead = [&](T ahead) { return path.point_at(distance_ahead(ahead)); };

    progress.joined = progress.joined || magnitude(point_ahead(0) - vehicle.position) <= 2 * look_ahead;
    // The progress keeps up with a vehicle that a long frame has carried past its aim. It moves by one
    // look-ahead at a time, so that it takes no shortcut to a later part of the path.
    constexpr int max_catch_up_steps = 16;
    for (int tries = 0; progress.joined && tries < max_catch_up_steps; ++tries) {
        const T here = distance_ahead(0);
        const T moved = std::abs(path.project(vehicle.position, here, distance_ahead(look_ahead)) - here);
        if (endless) {
            detail::move_progress(progress, moved, path.length(), repeat);
        } else {
            progress.distance = detail::lesser(progress.distance + moved, path.length());
        }
        const bool has_caught_up = moved < look_ahead * T(0.99);
        if (has_caught_up) break;
    }

    const V aim = point_ahead(look_ahead) - vehicle.position;
    const T speed = detail::cornering_speed(vehicle, top_speed, progress.distance, look_ahead, point_ahead);
    if (endless) return {unit(aim) * speed, 1};

    const T beyond_aim = detail::greater(path.length() - progress.distance - look_ahead, 0);
    if (!progress.finished && beyond_aim == 0 && has_arrived(vehicle, point_ahead(look_ahead))) {
        // Moving by the whole length from the start ends the lap exactly.
        progress.distance = 0;
        detail::move_progress(progress, path.length(), path.length(), repeat);
        progress.joined = repeat != Repeat::loop;
    }
    return detail::stop_after(vehicle, unit(aim), magnitude(aim) + beyond_aim, speed);
}

/// Turns back toward the middle when the vehicle is about to leave the path's width, and otherwise has no
/// opinion. The vehicle may go either way along the path, and the progress follows it.
template <AnyEntity E>
Steering<VectorOf<E>> stay_on_path(const E& entity, const Path<VectorOf<E>>& path,
                                   PathProgress<ScalarOf<E>>& progress) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    if (path.empty() || !(max_acceleration(vehicle) > 0)) return {};
    const T speed = magnitude(vehicle.velocity);
    const V ahead = vehicle.velocity * (2 * vehicle.response_time + speed / max_acceleration(vehicle));
    if (progress.distance > path.length()) detail::rejoin(path, vehicle.position, progress);
    const auto [left, right] = path.width_at(path_distance(path, progress));
    const T range = 2 * detail::greater(left, right) + 2 * vehicle.radius + magnitude(ahead);
    T here = path_distance(path, progress);
    here = path.normalized(progress.joined ? path.project(vehicle.position, here - range, here + range)
                                           : path.project(vehicle.position));
    progress.distance = progress.reversed ? path.length() - here : here;
    progress.joined = true;

    // The vehicle is judged where it is and where it is about to be, and the stronger wish wins.
    Steering<V> wish;
    for (const V& point : {vehicle.position, vehicle.position + ahead}) {
        const T place = path.project(point, here - range, here + range);
        const V outward = point - path.point_at(place);
        const PathWidth<T> width = path.width_at(place);
        T room = detail::lesser(width.left, width.right);
        if constexpr (Vector2<V>)
            room = wedge(path.tangent_at(place), outward) > 0 ? width.left : width.right;
        room = detail::greater(room - vehicle.radius, 0);
        // The wish fades in from 50% to 90% of the way to the edge.
        const T strength = detail::share(magnitude(outward) - room / 2, room * T(0.4));
        if (strength <= wish.strength) continue;
        const V inward = -unit(outward);
        const V along_edge = lateral(course(vehicle), inward);
        wish = {unit(along_edge + inward * (strength / 2)) * vehicle.max_speed, strength};
    }
    return wish;
}

}  // namespace steer
