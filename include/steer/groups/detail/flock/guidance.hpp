#pragma once

// What steers one boid besides the three rules: following the leader, and avoiding obstacles.

#include <cmath>
#include <cstddef>

#include <steer/behaviors/avoid_obstacles.hpp>
#include <steer/groups/detail/flock/known_clearance.hpp>

namespace steer::detail::inline STEER_ISA {

// An estimate of the radius of the disc or ball that this many boids fill when nothing presses on them.
template <Vector V>
Scalar<V> flock_radius(std::size_t count, Scalar<V> separation_radius) {
    using T = Scalar<V>;
    const T boids = static_cast<T>(greater(count, 1));
    T root_of_count = std::sqrt(boids);
    // In 3D, a few fixed-point iterations approach the cube root. std::cbrt rounds differently on each
    // platform.
    for (int i = 0; Vector3<V> && i < 3; ++i) root_of_count = std::sqrt(std::sqrt(boids * root_of_count));
    constexpr T packing = T(0.3);  // the radius that one boid takes up, in separation radii
    return root_of_count * separation_radius * packing;
}

// The leader guides only boids beyond this fraction of the flock's radius. A pull on every boid would add up,
// and crush those in the middle.
template <Real T>
inline constexpr T flock_core = T(0.75);

// Leader following: the leader's velocity, plus a pull toward a target behind the leader.
template <Vector V>
V following_velocity(const Vehicle<V>& boid, V leader_position, V leader_velocity, Scalar<V> flock_radius) {
    // The target is one flock radius behind. Below a quarter of the boids' top speed it draws in toward the
    // leader, so that it does not jump when the leader stops or turns back.
    const auto trailing = flock_radius * share(4 * magnitude(leader_velocity), boid.max_speed);
    const V offset = leader_position - unit(leader_velocity) * trailing - boid.position;
    const auto pull = share(magnitude(offset) - flock_radius * flock_core<Scalar<V>>, flock_radius);
    return leader_velocity + unit(offset) * (boid.max_speed * pull);
}

// The desired velocity after obstacle avoidance has overruled it. Sets `clearance` to a distance from the
// boid within which there is no surface.
template <Vector V, ObstaclesOf<V> Set>
V avoiding_velocity(const Vehicle<V>& boid, V desired, const Set& obstacles, Scalar<V>& clearance) {
    using T = Scalar<V>;
    // One cheap query, a few body radii beyond the look-ahead, rules out most boids.
    const T drift = speed_bound_of<V>(obstacles);
    const T reach =
        look_ahead(boid, magnitude(boid.velocity) + drift) + 3 * look_ahead(boid, drift) + 3 * boid.radius;
    const auto closest = nearest(obstacles, boid.position, reach);
    clearance = closest ? closest->distance : reach;
    if (!closest) return desired;
    const KnownClearance<V, Set> known{obstacles, boid.position, clearance};
    const Steering<V> avoidance = drift > 0 ? avoid_obstacles(boid, obstacles) : avoid_obstacles(boid, known);
    if (avoidance.strength > 0) desired = priority(avoidance, Steering<V>{desired, 1}).velocity;
    // Avoidance fades in, so boids pressing from behind could overcome it. As a hard limit, the boid closes
    // on the surface no faster than lets it stop half a radius short. For safety, that counts on half of its
    // acceleration and four times its response time.
    const T gap = closest->distance - boid.radius * T(1.5);
    const T allowed = gap > 0 ? stopping_speed(gap, max_acceleration(boid) / 2, 4 * boid.response_time) : 0;
    const T closing_speed = detail::dot(closest->velocity - desired, closest->normal);
    return desired + closest->normal * greater(closing_speed - allowed, 0);
}

}  // namespace steer::detail::inline STEER_ISA
