#pragma once

// What steers one boid besides the three rules: following the leader, and avoiding obstacles.

#include <cmath>
#include <cstddef>

#include <steer/behaviors/avoid_obstacles.hpp>

namespace steer::detail {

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
V following_velocity(const Vehicle<V>& boid, const Vehicle<V>& leader, Scalar<V> flock_radius) {
    // The target is one flock radius behind. Below a quarter of the boids' top speed it draws in toward the
    // leader, so that it does not jump when the leader stops or turns back.
    const auto trailing = flock_radius * share(4 * magnitude(leader.velocity), boid.max_speed);
    const V offset = leader.position - unit(leader.velocity) * trailing - boid.position;
    const auto pull = share(magnitude(offset) - flock_radius * flock_core<Scalar<V>>, flock_radius);
    return leader.velocity + unit(offset) * (boid.max_speed * pull);
}

// For a boid that cannot see the leader: heads past the end of the obstacle between them. The casts are long,
// so it tries only a coarse fan of directions, and takes the first clear one.
template <Vector V, ObstaclesOf<V> Set>
Steering<V> detour(const Vehicle<V>& boid, V leader, Scalar<V> flock_radius, const Set& obstacles) {
    using T = Scalar<V>;
    const T distance = magnitude(leader - boid.position);
    // The detour fades in between the flock's core and its rim.
    const T strength = share(distance - flock_radius * flock_core<T>, flock_radius / 4);
    if (strength == 0) return {};
    const V forward = unit(leader - boid.position);
    const auto cast_along = [&](V direction, T length) {
        return cast(obstacles, Sweep<V>{boid.position, boid.position + direction * length, boid.radius});
    };
    const auto hit = cast_along(forward, distance);
    if (!hit) return {};

    constexpr int rays = 8;  // to each side, spread over half a turn
    // The side that the boid already flies toward is tried this many rays ahead, so that the boid does not
    // dither.
    constexpr int head_start = 3;
    // A direction is clear if the whole flock could pass the obstacle that way, with room to spare.
    const T length = lesser(distance, hit->distance + 3 * flock_radius);
    const auto turns = sides(forward, side_toward(boid.velocity, forward));
    for (int round = 1; round <= rays + head_start; ++round) {
        for (std::size_t side = 0; side < turns.size(); ++side) {
            const int ray = side == 0 ? round : round - head_start;
            if (ray < 1 || ray > rays) continue;
            const T angle = pi<T> * static_cast<T>(ray) / rays;
            const V direction = detail::rotation(forward, turns[side] * angle)(forward);
            if (!cast_along(direction, length)) return {direction * boid.max_speed, strength};
        }
    }
    return {};
}

// The desired velocity after obstacle avoidance has overruled it.
template <Vector V, ObstaclesOf<V> Set>
V avoiding_velocity(const Vehicle<V>& boid, V desired, const Set& obstacles) {
    using T = Scalar<V>;
    // One cheap query, a few body radii beyond the look-ahead, rules out most boids.
    const auto closest = nearest(obstacles, boid.position, look_ahead(boid) + 3 * boid.radius);
    if (!closest) return desired;
    desired = priority(avoid_obstacles(boid, obstacles), Steering<V>{desired, 1}).velocity;
    // Avoidance fades in, so boids pressing from behind could overcome it. As a hard limit, the boid closes
    // on the surface no faster than lets it stop half a radius short. For safety, that counts on half of its
    // acceleration and four times its response time.
    const T gap = closest->distance - boid.radius * T(1.5);
    const T allowed = gap > 0 ? stopping_speed(gap, max_acceleration(boid) / 2, 4 * boid.response_time) : 0;
    const T closing_speed = -detail::dot(desired, closest->normal);
    return desired + closest->normal * greater(closing_speed - allowed, 0);
}

}  // namespace steer::detail
