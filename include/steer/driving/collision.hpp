#pragma once

// Moving a car among obstacles and other cars. The car's box is swept through the step by conservative
// advancement (Mirtich, "Impulse-based Dynamic Simulation of Rigid Body Systems", 1996): the box moves by as
// much as is known to be free and then measures again, so it cannot tunnel.

#include <cmath>
#include <concepts>
#include <cstddef>
#include <optional>
#include <span>

#include <steer/driving/chassis.hpp>
#include <steer/geometry/obstacles.hpp>
#include <steer/geometry/overlap.hpp>

namespace steer {

/// `ArcadeCar`, `BicycleCar`, or a model of your own with the fields `position`, `heading` and `speed` and
/// the free functions `chassis(car)` and `advance(car, controls, dt)`.
template <class C, class V>
concept CarOf = requires(C car, Controls<Scalar<V>> controls, Scalar<V> number, V point) {
    { chassis(car) } -> std::same_as<Chassis<V>>;
    advance(car, controls, number);
    car.position = point;
    car.heading = car.speed = number;
};

/// Options of the `advance` that takes obstacles.
template <Vector2 V>
struct CrashOptions {
    /// The bodies of the other cars, which may include this car's own. Update each right after its car moves.
    std::span<const OrientedBox<V>> cars{};
    /// Whether the car scrapes along what it hits, where it would otherwise stop. Its speed is then capped by
    /// how squarely it hit.
    bool slide = false;
};

/// What a car hit, and how hard.
template <Vector2 V>
struct Crash {
    V point{0};                        ///< The point of contact.
    V normal{0};                       ///< The unit direction out of what was hit.
    Scalar<V> impact_speed = 0;        ///< The car's own speed against the normal.
    ObstacleHandle obstacle{};         ///< The obstacle that was hit, or an empty handle for a car.
    std::optional<std::size_t> car{};  ///< The index in `CrashOptions::cars` of the car that was hit.
};

namespace detail::inline STEER_ISA {

// The nearest thing to a car's body, and what hitting it would report.
template <Vector2 V>
struct Clearance {
    Scalar<V> room = 0;  // The gap to it. Negative by how much too deep the car is in it.
    Crash<V> crash{};
};

// Looks as far as `reach` around a body that has moved on from `before`. Whatever the body already overlapped
// there blocks it only from going deeper.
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
        // This skips the car's own box, which the caller may have rounded differently.
        if (magnitude(cars[i].center - own.center) <= resolution(own.center) + resolution(own.half_size))
            continue;
        if (magnitude(cars[i].center - box.center) <= range + magnitude(cars[i].half_size))
            measure(cars[i], {}, i);
    }
    return least;
}

}  // namespace detail::inline STEER_ISA

/// Moves the car by one step, and returns the first thing that it hits. On a hit the car stops at its last
/// free pose, or slides. What is hit is not pushed. A car that starts in overlap may move any way but deeper.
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
    const auto clearance_at = [&](const Chassis<V>& at) {
        return detail::clearance(body(at), body(pose), travel, obstacles, options.cars, own);
    };

    // The car advances by as much as is known to be free. Close to something it takes strides far thinner
    // than itself, but no more than a bounded number of them.
    constexpr int max_strides = 1024;
    constexpr int max_slide_pushes = 4;
    const T stride = detail::greater(detail::lesser(pose.width, pose.length) / 16, travel / max_strides);
    // The gap that a sliding car is pushed out to, so that rounding does not leave it in overlap.
    const T skin = stride / 64 + 2 * detail::resolution(pose.position);
    std::optional<Crash<V>> first_crash;
    detail::Clearance<V> nearest_thing = clearance_at(pose);
    for (T remaining = 1; remaining > 0;) {
        const T part = detail::lesser(detail::greater(nearest_thing.room, stride) / travel, remaining);
        remaining -= part;
        Chassis<V> next = pose;
        next.position = remaining > 0 || first_crash ? pose.position + shift * part : car.position;
        next.heading = remaining > 0 ? wrap_angle(pose.heading + turn * part) : car.heading;
        nearest_thing = clearance_at(next);
        if (nearest_thing.room < 0 && !first_crash) {
            first_crash = nearest_thing.crash;
            first_crash->impact_speed = detail::greater(-detail::dot(shift, first_crash->normal) / dt, 0);
        }
        for (int pushes = 0; options.slide && pushes < max_slide_pushes; ++pushes) {
            if (nearest_thing.room >= 0 || -nearest_thing.room > 2 * stride) break;
            next.position += nearest_thing.crash.normal * (skin - nearest_thing.room);
            nearest_thing = clearance_at(next);
        }
        if (nearest_thing.room < 0) {
            car.speed = 0;
            break;
        }
        pose = next;
    }
    if (!first_crash) return first_crash;
    car.position = pose.position;
    car.heading = pose.heading;
    // The speed is capped, since a loss in each step would depend on the frame rate. Head on, the cap is
    // zero.
    const T speed_cap =
        pose.max_speed * detail::square(wedge(from_angle<V>(pose.heading), first_crash->normal));
    if (first_crash->impact_speed > 0) car.speed = detail::clamped(car.speed, -speed_cap, speed_cap);
    return first_crash;
}

}  // namespace steer
