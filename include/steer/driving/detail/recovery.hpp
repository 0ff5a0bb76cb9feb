#pragma once

// How a racer that has spun rejoins: it stops, and makes a three-point turn between the track's edges, with
// as many points as it takes. A gear is 1 for forward and -1 for reverse, and a leg is the way driven in one
// gear.

#include <cmath>
#include <optional>
#include <span>

#include <steer/driving/detail/maneuvers.hpp>
#include <steer/driving/detail/track_lines.hpp>
#include <steer/geometry/overlap.hpp>

namespace steer::detail::inline STEER_ISA {

template <Real T>
struct Recovery {
    T gear = 0;              // 0 while the car races.
    T turn = 0;              // The way that the nose is to swing: 1 left, -1 right.
    T place = 0;             // The distance along the track, which here may also go back.
    T covered = 0;           // The length of this leg so far.
    T pause = 0;             // The time still to stand before this leg, while the wheels swing over.
    bool was_stuck = false;  // If so, the last leg is a car long, to get clear.
    StuckTimer<T> timer{};
};

// Whether the car is slow enough for a three-point turn. One that cannot reverse is so only at rest.
template <Vector2 V>
bool can_maneuver(const Chassis<V>& car) {
    return std::abs(car.speed) <= 2 * maneuver_speed(car);
}

// The distance along the path that is nearest to a point, looking a little way to both sides of the car's.
template <Vector2 V>
Scalar<V> place_near(const Path<V>& path, Scalar<V> distance, const Chassis<V>& car, V point) {
    const auto range = 2 * car.length + magnitude(point - path.point_at(distance));
    return path.project(point, distance - range, distance + range);
}

// How far the car's outermost corner is outside the track, or inside it if negative.
template <Vector2 V>
Scalar<V> overhang(const Chassis<V>& car, const Path<V>& track, Scalar<V> place) {
    auto most = -unlimited<Scalar<V>>;
    for (const V& corner : corners(body(car))) {
        const auto distance = place_near(track, place, car, corner);
        const auto offset = offset_from(track, distance, corner);
        const auto [left, right] = track.width_at(distance);
        most = greater(most, greater(offset - left, -offset - right));
    }
    return most;
}

// The share of full lock with which the car can go on for a distance in a gear, and get no farther over the
// edge. Empty if there is none. A car that is over the edge may have a barrier beside it, and at full lock
// would swing one end into that.
template <Vector2 V>
std::optional<Scalar<V>> free_lock(const Chassis<V>& car, const Path<V>& track,
                                   const Recovery<Scalar<V>>& recovery, Scalar<V> gear, Scalar<V> distance) {
    using T = Scalar<V>;
    const T now = overhang(car, track, recovery.place);
    if (now > car.length) return 1;  // Far outside, the edge means nothing.
    // The tolerance gets a car going that is exactly parallel to the edge.
    const T allowed = greater(now, 0) + car.length / 4096 + resolution(car.position);
    const auto is_free = [&](T way, T lock) {
        return overhang(after_arc(car, gear * way, recovery.turn * lock), track, recovery.place) < allowed;
    };
    const int tries = now > -car.width / 16 ? 9 : 1;
    for (int i = 0; i < tries; ++i) {
        const T lock = 1 / static_cast<T>(1 << i);
        if (is_free(car.length / 16, lock) && is_free(distance, lock)) return lock;
    }
    return std::nullopt;
}

// The rival, if any, whose way or body the car would get into by going on in a gear.
template <Vector2 V>
const Chassis<V>* rival_in_the_way(const Chassis<V>& car, std::span<const Chassis<V>> rivals, Scalar<V> turn,
                                   Scalar<V> signed_distance) {
    const OrientedBox<V> now = body(car);
    const OrientedBox<V> then = body(after_arc(car, signed_distance, turn));
    for (const Chassis<V>& rival : rivals) {
        if (rival.position == car.position) continue;
        const auto stopping = 2 * braking_distance(rival.speed, lesser(rival.brakes, rival.grip));
        OrientedBox<V> way = body(rival);
        way.center += way.facing * (sign_of(rival.speed) * stopping / 2);
        way.half_size.x += stopping / 2;
        if (closes_in(now, then, way, car.width / 8)) return &rival;
    }
    return nullptr;
}

// The angle from the heading that leads gently back to the middle of the track, to the car's heading.
template <Vector2 V>
Scalar<V> heading_error(const Chassis<V>& car, const Path<V>& track, Scalar<V> place) {
    using T = Scalar<V>;
    const auto [left, right] = track.width_at(place);
    const T off_middle = offset_from_middle(track, place, car.position);
    const T aim = -sign_of(off_middle) * share(std::abs(off_middle), (left + right) / 2) / 4;
    return angle_difference(angle_of(track.tangent_at(place)) + aim, car.heading);
}

// Starts a recovery if the car faces the wrong way, is about to run slowly off the track, or is stuck on its
// edge. `angle` is the car's to the line that it follows, and `speed` is what the racer wants.
template <Vector2 V>
void detect_spin(Recovery<Scalar<V>>& recovery, const Chassis<V>& car, const Path<V>& track, Scalar<V> place,
                 Scalar<V> angle, Scalar<V> speed, Scalar<V> dt) {
    using T = Scalar<V>;
    // Waiting in traffic is not being stuck.
    if (speed < lesser(maneuver_speed(car), car.max_speed / 2)) recovery.timer = {};
    const bool stuck = is_stuck(recovery.timer, car, speed, dt);
    const bool is_askew = std::abs(angle) > T(0.25);
    if (!(stuck || is_askew) || !(maneuver_speed(car) > 0) || track.length() == 0) return;

    Recovery<T> fresh{.gear = 1, .place = place_near(track, place, car, car.position)};
    const T error = heading_error(car, track, fresh.place);
    fresh.turn = -sign_of(error);
    // A racer never steers more than a radian off its line.
    const bool has_spun = std::abs(angle) > T(1.3);
    const bool runs_off = is_askew && std::abs(error) > T(0.25) && can_maneuver(car) &&
                          !free_lock(car, track, fresh, 1, maneuver_lookahead(car, 1, dt));
    // A car that stands straight and well on the track is taken to be held for the start.
    if (stuck && (is_askew || overhang(car, track, fresh.place) > -car.width / 16)) {
        fresh.gear = -1;
        fresh.was_stuck = true;
    } else if (!has_spun && !runs_off) {
        return;
    }
    // A car that faces straight back swings its nose through the wider side.
    const T aside = offset_from_middle(track, fresh.place, car.position);
    if (std::abs(error) > T(2.6) && std::abs(aside) > car.width / 2) fresh.turn = sign_of(aside);
    recovery = fresh;
}

// The next move of the turn. It ends the recovery once the car points down the track.
template <Vector2 V>
CarMove<Scalar<V>> continue_recovery(Recovery<Scalar<V>>& recovery, const Chassis<V>& car,
                                     const Path<V>& track, std::span<const Chassis<V>> rivals, Scalar<V> dt) {
    using T = Scalar<V>;
    recovery.place = track.normalized(place_near(track, recovery.place, car, car.position));
    recovery.covered += greater(car.speed * recovery.gear, 0) * dt;
    if (!can_maneuver(car)) return {};

    const T error = heading_error(car, track, recovery.place);
    const bool is_aimed = std::abs(error) < 1 && error * recovery.turn > T(-0.1);
    const bool is_clear = !recovery.was_stuck || recovery.covered > car.length;
    if (is_aimed && is_clear) {
        recovery.gear = 0;
        return {};
    }

    const T gear = recovery.gear;
    const T lookahead = maneuver_lookahead(car, gear, dt);
    const Chassis<V>* rival = rival_in_the_way(car, rivals, recovery.turn, gear * lookahead);
    if (rival && rival->speed != 0) return {};
    // On a track too narrow to turn in, each leg still goes a little way.
    const std::optional<T> lock = free_lock(car, track, recovery, gear, lookahead);
    const bool at_edge = !lock && (recovery.covered > car.length / 8 ||
                                   free_lock(car, track, recovery, -gear, car.length / 2));
    if (car.speed * gear >= 0) recovery.pause -= dt;
    const T wanted_speed = recovery.pause > 0 ? 0 : gear * maneuver_speed(car);
    const bool stuck = wanted_speed != 0 && is_stuck(recovery.timer, car, wanted_speed, dt);
    // Beside a curved edge, a car could back up for good without turning.
    const bool is_far_back = gear < 0 && recovery.covered > car.length + car.turn_radius;
    if (rival || at_edge || stuck || is_far_back) {
        recovery = {.gear = -gear,
                    .turn = recovery.turn,
                    .place = recovery.place,
                    .pause = T(1.5) / car.steering_rate,
                    .was_stuck = recovery.was_stuck || stuck};
        return {};
    }

    // A car that was stuck starts straight, since it may still touch the barrier.
    const T ramp = recovery.was_stuck ? share(recovery.covered, car.length / 4) : 1;
    const T rolling = car.speed == 0 ? gear : sign_of(car.speed);
    return {wanted_speed, is_aimed ? 0 : rolling * recovery.turn * ramp * lock.value_or(1) / car.turn_radius};
}

}  // namespace steer::detail::inline STEER_ISA
