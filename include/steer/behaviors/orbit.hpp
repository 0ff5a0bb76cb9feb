#pragma once

// Circling a point, and standing off from one.

#include <cmath>
#include <optional>

#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/detail/station_keeping.hpp>

namespace steer {

/// Options of `orbit`.
template <Vector V>
struct OrbitOptions {
    /// Distance per time along the circle. By default, and at most, the speed at which the circle takes half
    /// of `max_force`, or `max_speed` if that is lower.
    std::optional<Scalar<V>> speed{};
    /// Which way to go around. In 3D this is seen from the tip of `plane_normal`, and needs one.
    bool clockwise = false;
    /// In 3D, the normal of the circle's plane. Zero keeps the plane and the sense that the vehicle moves in.
    V plane_normal{0};
};

/// Joins a circle around a point, from inside or outside, and goes around it. With a radius of 0 the vehicle
/// arrives at the point.
template <AnyEntity E>
Steering<VectorOf<E>> orbit(const E& entity, Exactly<VectorOf<E>> center, ScalarOf<E> radius,
                            const OrbitOptions<VectorOf<E>>& options = {}) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    if (!(radius > 0)) return arrive(vehicle, center);
    const V offset = vehicle.position - center;
    const T sense = options.clockwise ? -1 : 1;
    V outward = unit(offset, course(vehicle));
    V along = perpendicular(outward) * sense;
    if constexpr (Vector3<V>) {
        if (const V normal = unit(options.plane_normal); normal != V(0)) {
            outward = detail::side_toward(outward, normal);
            along = glm::cross(normal, outward) * sense;
        } else {
            along = detail::side_toward(course(vehicle), outward);
        }
    }
    // Getting onto the circle comes first. Going around takes the speed that is left.
    const V closing =
        limited(detail::closing_velocity(vehicle, outward * radius - offset), vehicle.max_speed);
    const T spare_speed_squared =
        detail::greater(detail::square(vehicle.max_speed) - detail::squared(closing), 0);
    const T fastest = std::sqrt(detail::lesser(spare_speed_squared, max_acceleration(vehicle) * radius / 2));
    const T speed = detail::clamped(options.speed.value_or(fastest), 0, fastest);
    // Leaning in by the turn of one response time keeps the vehicle from settling on a wider circle.
    const V lean = outward * (speed * speed / radius * vehicle.response_time);
    return {along * speed + closing - lean, 1};
}

/// Options of `keep_distance`.
template <Real T>
struct KeepDistanceOptions {
    /// The vehicle rests anywhere within this much of the distance. Larger fidgets less when the point moves.
    T tolerance = 0;
};

/// Comes closer or backs off, and rests at that distance from the point.
template <AnyEntity E>
Steering<VectorOf<E>> keep_distance(const E& entity, Exactly<VectorOf<E>> point, ScalarOf<E> distance,
                                    const KeepDistanceOptions<ScalarOf<E>>& options = {}) {
    const Vehicle<VectorOf<E>>& vehicle = as_vehicle(entity);
    if (magnitude(point - vehicle.position) > distance)
        return arrive(vehicle, point, {.stop_radius = distance + options.tolerance});
    return leave(vehicle, point, {.distance = distance - options.tolerance});
}

}  // namespace steer
