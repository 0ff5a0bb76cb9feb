#pragma once

// A car's step among obstacles and other cars.

#include <cmath>
#include <concepts>
#include <cstddef>
#include <optional>
#include <span>

#include <steer/driving/chassis.hpp>
#include <steer/geometry/obstacles.hpp>
#include <steer/geometry/overlap.hpp>

namespace steer {

// ArcadeCar, BicycleCar, or a model of your own with these fields and functions.
template <class C, class V>
concept CarOf = requires(C car, Controls<Scalar<V>> controls, Scalar<V> number, V point) {
    { chassis(car) } -> std::same_as<Chassis<V>>;
    advance(car, controls, number);
    car.position = point;
    car.heading = car.speed = number;
};

template <Vector2 V>
struct CrashOptions {
    std::span<const OrientedBox<V>> cars{};  // where the others are now; its own body may be among them
    bool slide = false;                      // scrapes along what it hits, where it would otherwise stop
};

template <Vector2 V>
struct Crash {
    V point{0};
    V normal{0};                       // unit, out of what was hit
    Scalar<V> impact_speed = 0;        // the car's own, against the normal
    ObstacleHandle obstacle{};         // what was hit: one of the set,
    std::optional<std::size_t> car{};  // or an index into `cars`
};

namespace detail {

template <Vector2 V>
struct Clearance {
    Scalar<V> room = 0;  // to the nearest thing, and negative by how much too deep the car is in it
    Crash<V> crash{};
};

// Looks as far as `reach` around a body that has moved on from `before`. What it overlapped there blocks it
// only from going deeper.
template <Vector2 V>
Clearance<V> clearance(const OrientedBox<V>& box, const OrientedBox<V>& before, Scalar<V> reach,
                       const Obstacles<V>& obstacles, std::span<const OrientedBox<V>> cars,
                       const OrientedBox<V>& own) {
    Clearance<V> least{reach};
    const auto measure = [&](const auto& shape, ObstacleHandle obstacle, std::optional<std::size_t> car) {
        Hit<V> hit = gap_between(box, shape);
        if (hit.distance < 0) {
            const auto allowed = gap_between(before, shape).distance;
            if (allowed < 0) hit.distance -= allowed - resolution(box.center) - resolution(box.half_size);
        }
        if (hit.distance < least.room) least = {hit.distance, {hit.point, hit.normal, 0, obstacle, car}};
    };
    const auto range = reach + magnitude(box.half_size);
    obstacles.for_each_near(
        box.center, range, [&](const Shape<V>& shape, ObstacleHandle handle) { measure(shape, handle, {}); });
    for (std::size_t i = 0; i < cars.size(); ++i) {
        // Its own box, which the caller may have rounded differently.
        if (magnitude(cars[i].center - own.center) <= resolution(own.center) + resolution(own.half_size))
            continue;
        if (magnitude(cars[i].center - box.center) <= range + magnitude(cars[i].half_size))
            measure(cars[i], {}, i);
    }
    return least;
}

}  // namespace detail

// One step that ends at the last free pose if anything is in the way, and returns the first thing hit.
template <Vector2 V, CarOf<V> Car>
std::optional<Crash<V>> advance(Car& car, const Controls<Scalar<V>>& controls, Scalar<V> dt,
                                const Obstacles<V>& obstacles, const Given<CrashOptions<V>>& options = {}) {
    using T = Scalar<V>;
    Chassis<V> pose = chassis(car);
    const OrientedBox<V> own = body(pose);
    advance(car, controls, dt);
    const V shift = car.position - pose.position;
    const T turn = angle_difference(pose.heading, car.heading);
    // No point of the body goes farther than this.
    const T travel =
        magnitude(shift) + std::abs(turn) * (magnitude(own.half_size) + std::abs(pose.center_offset));
    if (!(travel > 0)) return std::nullopt;
    const auto look = [&](const Chassis<V>& at) {
        return detail::clearance(body(at), body(pose), travel, obstacles, options.cars, own);
    };

    // It goes by as much as is known to be free, and close to something by strides far thinner than itself.
    const T stride = detail::greater(detail::lesser(pose.width, pose.length) / 16, travel / 1024);
    const T skin = stride / 64 + 2 * detail::resolution(pose.position);
    std::optional<Crash<V>> first;
    detail::Clearance<V> around = look(pose);
    for (T left = 1; left > 0;) {
        const T part = detail::lesser(detail::greater(around.room, stride) / travel, left);
        left -= part;
        Chassis<V> next = pose;
        next.position = left > 0 || first ? pose.position + shift * part : car.position;
        next.heading = left > 0 ? wrap_angle(pose.heading + turn * part) : car.heading;
        around = look(next);
        if (around.room < 0 && !first) {
            first = around.crash;
            first->impact_speed = detail::greater(-detail::dot(shift, first->normal) / dt, 0);
        }
        for (int pushes = 0; options.slide && pushes < 4; ++pushes) {
            if (around.room >= 0 || -around.room > 2 * stride) break;
            next.position += around.crash.normal * (skin - around.room);
            around = look(next);
        }
        if (around.room < 0) {
            car.speed = 0;
            break;
        }
        pose = next;
    }
    if (!first) return first;
    car.position = pose.position;
    car.heading = pose.heading;
    // A cap, since a loss in each step would depend on the frame rate. Head on, it is zero.
    const T cap = pose.max_speed * detail::square(wedge(from_angle<V>(pose.heading), first->normal));
    if (first->impact_speed > 0) car.speed = detail::clamped(car.speed, -cap, cap);
    return first;
}

}  // namespace steer
