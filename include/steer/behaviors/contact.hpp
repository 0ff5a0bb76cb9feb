#pragma once

// Collision response for when avoidance is not enough. It is the usual collide-and-slide: a round body is
// swept along its move, stops short of a surface, and goes on along that surface.

#include <optional>

#include <steer/agent/entity.hpp>
#include <steer/core/random.hpp>
#include <steer/geometry/detail/push_out.hpp>
#include <steer/geometry/obstacles.hpp>

namespace steer {

/// The start of a touch between a body and an obstacle.
template <Vector V>
struct Contact {
    V point{0};                  ///< Where they touch, on the obstacle's surface.
    V normal{0};                 ///< The surface's outward unit normal.
    Scalar<V> impact_speed = 0;  ///< The speed at which the body was closing on the surface.
    ObstacleHandle obstacle{};   ///< The obstacle, if it is in an `Obstacles` set.
};

namespace detail::inline STEER_ISA {

// A place close to `position` where a body is free, if a bounded search finds one. A body that has to be
// pushed ends up `clearance` from the surface.
template <Vector V, ObstaclesOf<V> Set>
std::optional<V> free_place(const Set& obstacles, V position, Scalar<V> radius, Scalar<V> clearance) {
    using T = Scalar<V>;
    constexpr int pushes_per_start = 4;
    constexpr int max_restarts = 256;
    constexpr T distance_growth = T(1.08);  // for each restart, so the last is 3e8 radii away

    const auto push_out_from = [&](V start) {
        return push_out(obstacles, start, radius + clearance / 2, pushes_per_start,
                        [&](V, const Hit<V>& hit) { return hit.point + hit.normal * (radius + clearance); });
    };
    // Adjoining obstacles push the body into each other, so the search restarts from ever farther around.
    auto place = push_out_from(position);
    Random random;
    T distance = radius + clearance;
    for (int restarts = 0; !place && restarts < max_restarts; ++restarts, distance *= distance_growth)
        place = push_out_from(position + random.direction<V>() * distance);
    return place;
}

}  // namespace detail::inline STEER_ISA

/// Keeps a vehicle out of the obstacles. Call it after moving the vehicle, with the position that it came
/// `from`. It redoes the move so that the body slides along obstacles, however thin, and loses its speed into
/// them. A body that began inside an obstacle is put out at once.
///
/// Returns the first touch that is new. Resting or sliding on a surface reports nothing more.
template <AnyEntity E, ObstaclesOf<VectorOf<E>> Set>
std::optional<Contact<VectorOf<E>>> collide(E& entity, Exactly<VectorOf<E>> from, const Set& obstacles) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    auto&& vehicle = detail::edit<V>(entity);
    constexpr int max_slides = 4;  // any motion that is left after these is dropped

    // The body is stopped one skin from a surface, rests at two and touches within three. So rounding can
    // neither let it through nor make one touch into many, and nothing has to be remembered. A skin is too
    // thin to see, yet well above rounding error.
    V motion = vehicle.position - from;
    const T skin = vehicle.radius / 256 + 8 * (detail::resolution<V>(from) + detail::resolution(motion));
    const T resting_gap = 2 * skin;
    const T touch_distance = vehicle.radius + 3 * skin;
    const auto closest = nearest(obstacles, V(from), touch_distance + magnitude(motion));
    if (!closest) return {};

    std::optional<Contact<V>> contact;
    V last_normal(0);
    const auto respond_to = [&](const Hit<V>& hit, bool overlaps) {
        const bool was_apart =
            closest->distance > touch_distance || detail::dot(from - hit.point, hit.normal) > touch_distance;
        const T closing = detail::greater(T(0), detail::dot(hit.velocity - vehicle.velocity, hit.normal));
        if (!contact && (overlaps || was_apart)) contact = {hit.point, hit.normal, closing, hit.obstacle};
        vehicle.velocity =
            hit.velocity + detail::slide_along(vehicle.velocity - hit.velocity, hit.normal, last_normal);
        motion = detail::slide_along(motion, hit.normal, last_normal);
        last_normal = hit.normal;
    };

    V position = from;
    if (closest->distance < vehicle.radius) {
        respond_to(*closest, true);
        position = detail::free_place<V>(obstacles, from, vehicle.radius, resting_gap).value_or(from);
    }
    const auto move_by = [&](V offset) {
        const auto hit = cast(obstacles, Sweep<V>{position, position + offset, vehicle.radius + skin});
        position += hit ? unit(offset) * hit->distance : offset;
        return hit;
    };
    for (int slide = 0; slide < max_slides; ++slide) {
        const auto hit = move_by(motion);
        if (!hit) break;
        motion -= unit(motion) * hit->distance;
        respond_to(*hit, false);
        const T gap = detail::dot(position - hit->point, hit->normal) - vehicle.radius;
        move_by(hit->normal * detail::greater(resting_gap - gap, 0));
    }
    // A move that ends just short of a surface touches it too.
    if (const auto hit = nearest(obstacles, position, touch_distance)) respond_to(*hit, false);
    vehicle.position = position;
    return contact;
}

}  // namespace steer
