#pragma once

#include <cmath>
#include <optional>

#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/follow.hpp>

namespace steer {

template <Vector V>
struct OrbitOptions {
    std::optional<Scalar<V>> speed{};  // held to the default: the fastest that takes half of its force
    bool clockwise = false;            // in 3D, seen from the tip of `plane_normal`
    V plane_normal{0};                 // in 3D; zero keeps the plane and the way that it is going around
};

// Joins a circle around a point, from inside or outside, and goes around it.
template <Vector V>
Steering<V> orbit(const Vehicle<V>& vehicle, Given<V> center, Scalar<V> radius,
                  const Given<OrbitOptions<V>>& options = {}) {
    using T = Scalar<V>;
    if (!(radius > 0)) return arrive(vehicle, center);
    const V offset = vehicle.position - center;
    const T sense = options.clockwise ? -1 : 1;
    V out = unit(offset, course(vehicle));
    V along = perpendicular(out) * sense;
    if constexpr (Vector3<V>) {
        if (const V normal = unit(options.plane_normal); normal != V(0)) {
            out = detail::side_toward(out, normal);
            along = glm::cross(normal, out) * sense;
        } else {
            along = detail::side_toward(course(vehicle), out);
        }
    }
    const V closing = limited(detail::closing_velocity(vehicle, out * radius - offset), vehicle.max_speed);
    const T spare = detail::greater(detail::square(vehicle.max_speed) - detail::squared(closing), 0);
    const T fastest = std::sqrt(detail::lesser(spare, max_acceleration(vehicle) * radius / 2));
    const T speed = detail::clamped(options.speed.value_or(fastest), 0, fastest);
    // Leaning in by what it turns in its response time keeps it from settling on a wider circle.
    const V lean = out * (speed * speed / radius * vehicle.response_time);
    return {along * speed + closing - lean, 1};
}

template <Real T>
struct KeepDistanceOptions {
    T tolerance = 0;  // it rests anywhere within this much of the distance
};

// Comes closer or backs off, and rests at that distance from the point.
template <Vector V>
Steering<V> keep_distance(const Vehicle<V>& vehicle, Given<V> point, Scalar<V> distance,
                          const KeepDistanceOptions<Scalar<V>>& options = {}) {
    if (magnitude(point - vehicle.position) > distance)
        return arrive(vehicle, point, {.stop_radius = distance + options.tolerance});
    return leave(vehicle, point, {.distance = distance - options.tolerance});
}

}  // namespace steer
