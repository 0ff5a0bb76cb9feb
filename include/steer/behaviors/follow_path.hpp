#pragma once

#include <cmath>
#include <optional>

#include <steer/agent/braking.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/geometry/path_progress.hpp>

namespace steer {

template <Real T>
struct FollowPathOptions {
    std::optional<Repeat> repeat{};  // by default it loops a closed path and does an open one once
    std::optional<T> speed{};        // max_speed by default
    std::optional<T> look_ahead{};   // how far on it aims; longer is smoother and cuts corners more
};

namespace detail {

template <Vector V>
Scalar<V> path_look_ahead(const Vehicle<V>& vehicle, Scalar<V> speed) {
    const auto sluggishness =
        greater(3 * speed * vehicle.response_time, braking_distance(speed, max_acceleration(vehicle)) / 8);
    return greater(2 * vehicle.radius, sluggishness);
}

// The speed from which it can still slow down for the bends ahead. `point_ahead` takes a distance from here.
template <Vector V, std::invocable<Scalar<V>> PointAhead>
Scalar<V> cornering_speed(const Vehicle<V>& vehicle, Scalar<V> speed, Scalar<V> progress,
                          Scalar<V> look_ahead, const PointAhead& point_ahead) {
    using T = Scalar<V>;
    const T grip = planned_braking(vehicle) / 2;  // for turning, and as much for braking
    const T horizon = braking_distance(speed, grip) + speed * vehicle.response_time + look_ahead;
    const T step = greater(look_ahead / 2, horizon / 64);
    if (!(step > 0 && is_finite(step))) return speed;
    // The samples stay put on the path as the vehicle moves, so the speed does not flutter.
    T slowest = speed;
    const T first = -std::fmod(progress, step);
    for (int i = 0; first + static_cast<T>(i) * step < horizon; ++i) {
        const T ahead = first + static_cast<T>(i) * step;
        const V corner = point_ahead(ahead);
        const T turn =
            angle_between(corner - point_ahead(ahead - look_ahead), point_ahead(ahead + look_ahead) - corner);
        const T run = greater(ahead - look_ahead / 2 - speed * vehicle.response_time, 0);
        if (turn > 0) slowest = lesser(slowest, std::sqrt(grip * (look_ahead / turn + 2 * run)));
    }
    return slowest;
}

}  // namespace detail

// Aims a little way along the path, slows for its bends, and arrives at its end. It first goes to where the
// progress stands: to join at the nearest point, start with `{.distance = path.project(position)}`.
template <Vector V>
Steering<V> follow_path(const Vehicle<V>& vehicle, const Path<V>& path, PathProgress<Scalar<V>>& progress,
                        const FollowPathOptions<Scalar<V>>& options = {}) {
    using T = Scalar<V>;
    if (path.empty()) return {};
    const Repeat repeat = detail::repeat_on(path, options.repeat);
    const bool endless = path.closed() && repeat == Repeat::loop;
    const T top_speed = detail::lesser(options.speed.value_or(vehicle.max_speed), vehicle.max_speed);
    const T wanted_look = options.look_ahead.value_or(detail::path_look_ahead(vehicle, top_speed));
    const T look_ahead =
        detail::lesser(wanted_look > 0 ? wanted_look : path.length() / 100, path.length() / 4);
    const auto place_ahead = [&](T ahead) {
        return path_distance(
            path, progress,
            endless ? ahead : detail::clamped(ahead, -progress.distance, path.length() - progress.distance));
    };
    const auto point_ahead = [&](T ahead) { return path.point_at(place_ahead(ahead)); };

    progress.joined = progress.joined || magnitude(point_ahead(0) - vehicle.position) <= 2 * look_ahead;
    // It keeps up with a vehicle that a long frame has carried past its aim, but takes no shortcut to do so.
    for (int tries = 0; progress.joined && tries < 16; ++tries) {
        const T here = place_ahead(0);
        const T moved = std::abs(path.project(vehicle.position, here, place_ahead(look_ahead)) - here);
        if (endless) {
            detail::move_progress(progress, moved, path.length(), repeat);
        } else {
            progress.distance = detail::lesser(progress.distance + moved, path.length());
        }
        if (moved < look_ahead * T(0.99)) break;
    }

    const V aim = point_ahead(look_ahead) - vehicle.position;
    const T speed = detail::cornering_speed(vehicle, top_speed, progress.distance, look_ahead, point_ahead);
    if (endless) return {unit(aim) * speed, 1};

    const T beyond_aim = detail::greater(path.length() - progress.distance - look_ahead, 0);
    if (!progress.finished && beyond_aim == 0 && has_arrived(vehicle, point_ahead(look_ahead))) {
        progress.distance = 0;
        detail::move_progress(progress, path.length(), path.length(), repeat);
        progress.joined = repeat != Repeat::loop;
    }
    return detail::stop_after(vehicle, unit(aim), magnitude(aim) + beyond_aim, speed);
}

// Turns back toward the middle when it is about to leave the path's width, and otherwise has no opinion.
// The vehicle may go either way, and the progress follows it.
template <Vector V>
Steering<V> stay_on_path(const Vehicle<V>& vehicle, const Path<V>& path, PathProgress<Scalar<V>>& progress) {
    using T = Scalar<V>;
    if (path.empty() || !(max_acceleration(vehicle) > 0)) return {};
    const T speed = magnitude(vehicle.velocity);
    const V ahead = vehicle.velocity * (2 * vehicle.response_time + speed / max_acceleration(vehicle));
    const auto [left, right] = path.width_at(path_distance(path, progress));
    const T range = 2 * detail::greater(left, right) + 2 * vehicle.radius + magnitude(ahead);
    T here = path_distance(path, progress);
    here = path.normalized(progress.joined ? path.project(vehicle.position, here - range, here + range)
                                           : path.project(vehicle.position));
    progress.distance = progress.reversed ? path.length() - here : here;
    progress.joined = true;

    // Judged where it is and where it is about to be.
    Steering<V> wish;
    for (const V& point : {vehicle.position, vehicle.position + ahead}) {
        const T place = path.project(point, here - range, here + range);
        const V outward = point - path.point_at(place);
        const PathWidth<T> width = path.width_at(place);
        T room = detail::lesser(width.left, width.right);
        if constexpr (Vector2<V>)
            room = wedge(path.tangent_at(place), outward) > 0 ? width.left : width.right;
        room = detail::greater(room - vehicle.radius, 0);
        const T strength = detail::share(magnitude(outward) - room / 2, room * T(0.4));
        if (strength <= wish.strength) continue;
        const V inward = -unit(outward);
        wish = {unit(lateral(course(vehicle), inward) + inward * (strength / 2)) * vehicle.max_speed,
                strength};
    }
    return wish;
}

}  // namespace steer
