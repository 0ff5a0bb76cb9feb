#pragma once

#include <algorithm>
#include <optional>

#include <steer/behaviors/avoid_obstacles.hpp>
#include <steer/behaviors/pursue.hpp>

namespace steer {

template <Real T>
struct HideOptions {
    std::optional<T> range{};   // how far it looks for cover; 60 radii by default
    std::optional<T> margin{};  // room between its body and the cover; one radius by default
    std::optional<T> berth{};   // it runs no closer past the threat; 4 times their radii's sum by default
    T panic_distance = unlimited<T>;  // no opinion about a threat farther than this
};

// An Obstacles set or a range of shapes. Casts alone cannot list the places to hide.
template <class Set, class V>
concept CoverOf = std::same_as<Set, Obstacles<V>> || ShapeRange<Set, V>;

namespace detail {

template <Vector V>
struct Hideout {
    V spot;
    V direction;       // unit: the way to set off
    V corner;          // to pass on the way, or the spot itself
    Scalar<V> length;  // of the way, by the corner
};

// Where a body of that radius touches the shape's far side, on the line from the eye through its middle.
template <Vector V, ShapeOf<V> S>
std::optional<V> spot_behind(const S& shape, V eye, Scalar<V> radius) {
    const Box<V> box = bounds(shape);
    if (!is_finite(box.max - box.min)) return std::nullopt;
    V middle = center(box);
    // A bent shape may not cover the center of its bounds.
    if (const Hit<V> hit = nearest(shape, middle); hit.distance > 0) middle = hit.point - hit.normal * radius;
    const V away = unit(middle - eye);
    const V beyond = middle + away * (magnitude(box.max - box.min) + 3 * radius);
    const auto hit = cast(shape, Sweep<V>{beyond, eye, radius});
    return hit ? std::optional(beyond - away * hit->distance) : std::nullopt;
}

// Whether the center and the flanks of a body there are out of the eye's sight.
template <Vector V, CoverOf<V> Set>
bool is_covered(const Set& obstacles, V eye, V spot, Scalar<V> radius) {
    const auto is_unseen = [&](V side) {
        return cast(obstacles, Sweep<V>{eye, spot + side * radius}).has_value();
    };
    const V sight = unit(spot - eye);
    const auto flanks = sides(sight, perpendicular(sight));
    return is_unseen(V(0)) && std::all_of(flanks.begin(), flanks.end(), is_unseen);
}

// Goes around the shape on the side of the line of sight that it is on. Doing so keeps it on that side,
// whereas the smaller turn changes sides halfway along a wall.
template <Vector V, ShapeOf<V> S>
Hideout<V> way_around(const S& shape, const Vehicle<V>& vehicle, V eye, V spot, Scalar<V> margin) {
    using T = Scalar<V>;
    const V from = vehicle.position;
    const V forward = unit(spot - from);
    const T radius = lesser(vehicle.radius + margin * T(0.75), nearest(shape, from).distance * T(0.99));
    Hideout<V> way{spot, forward, spot, magnitude(spot - from)};
    auto hit = cast(shape, Sweep<V>{from, spot, greater(radius, 0)});
    if (!hit || !(radius > 0)) return way;

    const V sight = unit(spot - eye);
    const V flank = side_toward(from - spot, sight);
    const V side =
        side_toward(flank * detail::dot(sight, forward) - sight * detail::dot(flank, forward), forward);
    const T reach = way.length + magnitude(bounds(shape).max - bounds(shape).min);
    for (T angle = 0, least = T(0.01); hit && angle < pi<T>; least *= T(1.2)) {
        way.corner = hit->point;
        angle = greater(angle, angle_past(way.corner - from, forward, side, radius, reach)) + least;
        way.direction = rotation(forward, side * angle)(forward);
        hit = cast(shape, Sweep<V>{from, from + way.direction * reach, radius});
    }
    way.length = magnitude(way.corner - from) + magnitude(spot - way.corner);
    return way;
}

template <Vector V, CoverOf<V> Set>
std::optional<Hideout<V>> best_hideout(const Vehicle<V>& vehicle, const Vehicle<V>& threat,
                                       const Set& obstacles, const HideOptions<Scalar<V>>& options) {
    using T = Scalar<V>;
    const V eye = threat.position;
    const T range = options.range.value_or(60 * vehicle.radius);
    const T margin = options.margin.value_or(vehicle.radius);
    const T apart = magnitude(eye - vehicle.position);
    const T berth = lesser(options.berth.value_or(4 * (vehicle.radius + threat.radius)), apart * T(0.75));
    const T acceleration = max_acceleration(vehicle);
    const T inertia = vehicle.response_time + (acceleration > 0 ? vehicle.max_speed / acceleration : 0);

    std::optional<Hideout<V>> best;
    T least_cost = unlimited<T>;
    const auto consider = [&](const auto& shape, ObstacleHandle = {}) {
        if (nearest(shape, vehicle.position).distance > lesser(range, least_cost)) return;
        const auto spot = spot_behind(shape, eye, vehicle.radius + margin);
        if (!spot || nearest(obstacles, *spot, vehicle.radius * T(0.99))) return;
        const Hideout<V> way = way_around(shape, vehicle, eye, *spot, margin);
        const T passing = lesser(nearest(Segment<V>{vehicle.position, way.corner}, eye).distance,
                                 nearest(Segment<V>{way.corner, *spot}, eye).distance);
        // Length, closing in on the threat, and changing course. Setting off lowers all three, so it sticks
        // to its choice without having to remember it.
        const T cost = way.length + 2 * (apart - passing) +
                       inertia * magnitude(way.direction * vehicle.max_speed - vehicle.velocity) / 2;
        if (passing < berth || !(cost < least_cost) || !is_covered(obstacles, eye, *spot, vehicle.radius))
            return;
        best = way;
        least_cost = cost;
    };
    if constexpr (ShapeRange<Set, V>) {
        for (const auto& shape : obstacles) consider(shape);
    } else {
        obstacles.for_each_near(vehicle.position, range, consider);
    }
    return best;
}

}  // namespace detail

// The point that `hide` makes for, if there is cover.
template <Vector V, CoverOf<V> Set>
std::optional<V> hiding_spot(const Vehicle<V>& vehicle, const Vehicle<V>& threat, const Set& obstacles,
                             const HideOptions<Scalar<V>>& options = {}) {
    const auto hideout = detail::best_hideout(vehicle, threat, obstacles, options);
    return hideout ? std::optional(hideout->spot) : std::nullopt;
}

// Goes around an obstacle and rests behind it, out of the threat's sight. Evades if there is no cover.
// Either way it avoids the obstacles.
template <Vector V, CoverOf<V> Set>
Steering<V> hide(const Vehicle<V>& vehicle, const Vehicle<V>& threat, const Set& obstacles,
                 const HideOptions<Scalar<V>>& options = {}) {
    if (magnitude(threat.position - vehicle.position) > options.panic_distance) return {};
    const auto way = detail::best_hideout(vehicle, threat, obstacles, options);
    return priority(
        avoid_obstacles(vehicle, obstacles, {.margin = options.margin.value_or(vehicle.radius) / 2}),
        way ? detail::stop_after(vehicle, way->direction, way->length, vehicle.max_speed)
            : evade(vehicle, threat));
}

}  // namespace steer
