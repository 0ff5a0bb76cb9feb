#pragma once

// What happens when avoidance is not enough: a body stays out of obstacles, slides along them, and says so.

#include <optional>

#include <steer/agent/vehicle.hpp>
#include <steer/core/random.hpp>
#include <steer/geometry/obstacles.hpp>

namespace steer {

// The start of a touch.
template <Vector V>
struct Contact {
    V point{0};                  // on the obstacle's surface
    V normal{0};                 // unit, outward
    Scalar<V> impact_speed = 0;  // at which the body was closing on the surface
    ObstacleHandle obstacle{};   // if it is in an Obstacles set
};

namespace detail {

// A place close to `position` where a body of that radius is free, if a bounded search finds one.
template <Vector V, ObstaclesOf<V> Set>
std::optional<V> free_place(const Set& obstacles, V position, Scalar<V> radius, Scalar<V> clearance) {
    using T = Scalar<V>;
    const auto pushed_out = [&](V place) -> std::optional<V> {
        for (int push = 0; push < 4; ++push) {
            const auto hit = nearest(obstacles, place, radius + clearance / 2);
            if (!hit) return place;
            place = hit->point + hit->normal * (radius + clearance);
        }
        return std::nullopt;
    };
    // Obstacles that adjoin push it into each other, so it tries again from ever farther around.
    auto place = pushed_out(position);
    Random random;
    T distance = radius + clearance;
    for (int tries = 0; !place && tries < 256; ++tries, distance *= T(1.08))
        place = pushed_out(position + random.direction<V>() * distance);
    return place;
}

// What is left of a motion against a surface. If that leads into the last surface, it follows their crease.
template <Vector V>
V slid(V motion, V normal, V last_normal) {
    if (detail::dot(motion, normal) < 0) motion = lateral(motion, normal);
    if (!(detail::dot(motion, last_normal) < 0)) return motion;
    if (detail::dot(normal, last_normal) > 0) return motion;  // an open corner, which cannot trap it
    return lateral(motion, side_toward(last_normal, normal));
}

}  // namespace detail

// Call it after moving the vehicle, with the position that it came `from`. It redoes the move so that the
// body slides along obstacles, however thin, and loses its speed into them. One that began inside is put out
// at once. Returns the first touch that is new: resting or sliding on a surface reports nothing more.
template <Vector V, ObstaclesOf<V> Set>
std::optional<Contact<V>> collide(Vehicle<V>& vehicle, Given<V> from, const Set& obstacles) {
    using T = Scalar<V>;
    V motion = vehicle.position - from;
    // It is stopped one skin from a surface, rests at two and touches within three. So rounding can neither
    // let it through nor make one touch into many, and nothing has to be remembered.
    const T skin = vehicle.radius / 256 + 8 * (detail::resolution(from) + detail::resolution(motion));
    const T touch = vehicle.radius + 3 * skin;
    const auto closest = nearest(obstacles, from, touch + magnitude(motion));
    if (!closest) return {};

    std::optional<Contact<V>> contact;
    V last_normal(0);
    const auto meet = [&](const Hit<V>& hit, bool overlaps) {
        const bool was_apart = closest->distance > touch || detail::dot(from - hit.point, hit.normal) > touch;
        const T closing = detail::greater(T(0), -detail::dot(vehicle.velocity, hit.normal));
        if (!contact && (overlaps || was_apart)) contact = {hit.point, hit.normal, closing, hit.obstacle};
        vehicle.velocity = detail::slid(vehicle.velocity, hit.normal, last_normal);
        motion = detail::slid(motion, hit.normal, last_normal);
        last_normal = hit.normal;
    };

    V position = from;
    if (closest->distance < vehicle.radius) {
        meet(*closest, true);
        position = detail::free_place(obstacles, from, vehicle.radius, 2 * skin).value_or(from);
    }
    const auto move_by = [&](V offset) {
        const auto hit = cast(obstacles, Sweep<V>{position, position + offset, vehicle.radius + skin});
        position += hit ? unit(offset) * hit->distance : offset;
        return hit;
    };
    for (int slide = 0; slide < 4; ++slide) {
        const auto hit = move_by(motion);
        if (!hit) break;
        motion -= unit(motion) * hit->distance;
        meet(*hit, false);
        const T gap = detail::dot(position - hit->point, hit->normal) - vehicle.radius;
        move_by(hit->normal * detail::greater(2 * skin - gap, 0));
    }
    // A move that ends just short of a surface touches it too.
    if (const auto hit = nearest(obstacles, position, touch)) meet(*hit, false);
    vehicle.position = position;
    return contact;
}

}  // namespace steer
