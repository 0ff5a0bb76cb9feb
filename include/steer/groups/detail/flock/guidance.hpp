#pragma once

// What steers one boid besides the three rules: the leader and the obstacles.

#include <cmath>
#include <cstddef>

#include <steer/behaviors/avoid_obstacles.hpp>

namespace steer::detail {

// The radius of the disc or ball that this many boids fill at their ease.
template <Vector V>
Scalar<V> flock_radius(std::size_t count, Scalar<V> personal_space) {
    using T = Scalar<V>;
    const T boids = static_cast<T>(greater(count, 1));
    T across = std::sqrt(boids);
    // Closes in on the cube root, which libm would round differently from one platform to the next.
    for (int i = 0; Vector3<V> && i < 3; ++i) across = std::sqrt(std::sqrt(boids * across));
    return across * personal_space * T(0.3);
}

// Flies the leader's way, and closes up on a place behind it. Only boids at the rim of the flock are pulled:
// a pull on all would add up, and crush those in the middle.
template <Vector V>
V following_velocity(const Vehicle<V>& boid, const Vehicle<V>& leader, Scalar<V> flock_radius) {
    // The place draws in as the leader slows, so that it does not jump when the leader stops or turns back.
    const auto trailing = flock_radius * share(4 * magnitude(leader.velocity), boid.max_speed);
    const V offset = leader.position - unit(leader.velocity) * trailing - boid.position;
    const auto pull = share(magnitude(offset) - flock_radius * Scalar<V>(0.75), flock_radius);
    return leader.velocity + unit(offset) * (boid.max_speed * pull);
}

// For a boid cut off from the leader: heads past the end of what is between them. It looks far, so it makes
// do with a coarse fan of directions. Those on the side that it is flying to come first, so it does not
// dither.
template <Vector V, ObstaclesOf<V> Set>
Steering<V> detour(const Vehicle<V>& boid, V leader, Scalar<V> flock_radius, const Set& obstacles) {
    using T = Scalar<V>;
    const T distance = magnitude(leader - boid.position);
    const T strength = share(distance - flock_radius * T(0.75), flock_radius / 4);
    if (strength == 0) return {};
    const V forward = unit(leader - boid.position);
    const auto look = [&](V way, T length) {
        return cast(obstacles, Sweep<V>{boid.position, boid.position + way * length, boid.radius});
    };
    const auto hit = look(forward, distance);
    if (!hit) return {};

    constexpr int rays = 8;  // to each side
    constexpr int head_start = 3;
    const T length = lesser(distance, hit->distance + 3 * flock_radius);
    const auto ways = sides(forward, side_toward(boid.velocity, forward));
    for (int round = 1; round <= rays + head_start; ++round) {
        for (std::size_t side = 0; side < ways.size(); ++side) {
            const int ray = side == 0 ? round : round - head_start;
            if (ray < 1 || ray > rays) continue;
            const V way = rotation(forward, ways[side] * (pi<T> * static_cast<T>(ray) / rays))(forward);
            if (!look(way, length)) return {way * boid.max_speed, strength};
        }
    }
    return {};
}

// The desired velocity, once it has given way to the obstacles.
template <Vector V, ObstaclesOf<V> Set>
V avoiding_velocity(const Vehicle<V>& boid, V desired, const Set& obstacles) {
    using T = Scalar<V>;
    const auto closest = nearest(obstacles, boid.position, look_ahead(boid) + 3 * boid.radius);
    if (!closest) return desired;
    desired = priority(avoid_obstacles(boid, obstacles), Steering<V>{desired, 1}).velocity;
    // Avoidance fades in, which a crowd pressing from behind would overcome. This limit does not give.
    const T gap = closest->distance - boid.radius * T(1.5);
    const T allowed = gap > 0 ? stopping_speed(gap, max_acceleration(boid) / 2, 4 * boid.response_time) : 0;
    return desired + closest->normal * greater(-detail::dot(desired, closest->normal) - allowed, 0);
}

}  // namespace steer::detail
