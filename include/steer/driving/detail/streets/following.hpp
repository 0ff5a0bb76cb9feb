#pragma once

// Driving along a course: the speeds that its bends and the cars on it allow, and the steering. Following is
// after Gipps ("A behavioural car-following model for computer simulation", 1981): a car keeps to a speed
// from which it can stop behind the place where its leader would.

#include <cmath>

#include <steer/agent/braking.hpp>
#include <steer/driving/detail/streets/state.hpp>
#include <steer/driving/detail/tracking.hpp>
#include <steer/geometry/overlap.hpp>

namespace steer::detail::inline STEER_ISA {

// The gap between bumpers in a queue.
template <Vector2 V>
Scalar<V> queue_gap(const Chassis<V>& car) {
    return car.width * Scalar<V>(0.75);
}

// How far a car must look ahead to stop in comfort, if it speeds up in this step.
template <Vector2 V>
Scalar<V> sight_distance(const Chassis<V>& car, Scalar<V> dt) {
    const auto braking = comfortable_acceleration(car);
    const auto speed = greater(car.speed, 0) + braking * dt;
    return braking_distance(speed, braking) + 2 * speed * dt + 2 * car.length;
}

// The distance along the course at which the car must be able to stop for another. It is unlimited if the
// car's box, grown by the margin, gets to `until` without touching the other's.
template <Vector2 V>
Scalar<V> stop_behind(const Chassis<V>& car, const StreetNetwork<V>& network,
                      const MotoristState<Scalar<V>>& state, const Chassis<V>& other, Scalar<V> until,
                      Scalar<V> margin) {
    using T = Scalar<V>;
    const T sizes = car.length + car.width + other.length + other.width;
    if (squared(other.position - car.position) > square(until - state.distance + sizes)) return unlimited<T>;
    const OrientedBox<V> box = body(other);
    // Conservative advancement: the box moves on by its gap, and in short strides alongside the other.
    const T min_stride = greater(car.width / 4, resolution(car.position) + resolution(V(until, 0)));
    for (T distance = state.distance; distance < until + min_stride;) {
        const LanePose<V> pose = pose_on(network, state.course, distance);
        const OrientedBox<V> own = body_at(pose, footprint_of(car), margin);
        const T gap = separating_axis(own, box).distance;
        const bool is_behind =
            distance == state.distance && detail::dot(box.center - own.center, pose.tangent) < 0;
        if (gap <= 0 && !is_behind) {
            // Taking the leader's brakes as no weaker than its own lets the car stop even if that stops dead.
            const T braking = greater(lesser(other.brakes, other.grip), lesser(car.brakes, car.grip));
            const T speed = greater(other.speed * detail::dot(box.facing, pose.tangent), 0);
            const T contact = distance + gap;
            const T leader_way = braking_distance(speed, braking) + speed * state.extra_dt;
            return contact < until ? contact + margin + leader_way - queue_gap(car) : unlimited<T>;
        }
        if (gap <= 0) break;
        distance += greater(gap, min_stride);
    }
    return unlimited<T>;
}

// The highest speed that the speed limits and the bends allow at the end of this step.
template <Vector2 V>
Scalar<V> cruising_speed(const Chassis<V>& car, const StreetNetwork<V>& network,
                         const MotoristState<Scalar<V>>& state, Scalar<V> dt) {
    using T = Scalar<V>;
    const T acceleration = comfortable_acceleration(car);
    // In radians per time. Long steps and slow steering make a car stray unless it turns slowly.
    const T turn_rate = lesser(T(0.05) / state.usual_dt, car.steering_rate / 4);
    const T place = state.distance + greater(car.speed, 0) * dt;
    T speed = unlimited<T>;
    for (const CoursePart<T>& stretch : state.course.stretches()) {
        if (stretch.along.to < state.distance) continue;
        const StreetSegment<V>& segment = network.segments[stretch.segment];
        const T radius = segment.radius_at(place - stretch.along.from);
        const T there =
            lesser(segment.speed_limit, lesser(std::sqrt(acceleration * radius), turn_rate * radius));
        speed = lesser(speed,
                       std::sqrt(square(there) + 2 * acceleration * greater(stretch.along.from - place, 0)));
    }
    return speed;
}

// Whether the car's body is off its course by more than the plan allows for.
template <Vector2 V>
bool is_astray(const Chassis<V>& car, const StreetNetwork<V>& network,
               const MotoristState<Scalar<V>>& state) {
    const LanePose<V> pose = pose_on(network, state.course, state.distance);
    const auto swing = magnitude(from_angle<V>(car.heading) - pose.tangent) * footprint_of(car).front;
    return std::abs(wedge(pose.tangent, car.position - pose.point)) + swing > car.width / 4;
}

// Compares the car with its course. The speed is left at 0.
template <Vector2 V>
Tracking<Scalar<V>> tracking_on(const Chassis<V>& car, const StreetNetwork<V>& network,
                                const MotoristState<Scalar<V>>& state, Scalar<V> dt) {
    using T = Scalar<V>;
    // The curvature is the mean over the distance that the steering needs, so the wheels turn in good time.
    const T middle = state.distance + car.speed * dt / 2;
    const T window = greater(std::abs(car.speed) * (dt + 1 / car.steering_rate), car.width / 4);
    const T turn = angle_difference(angle_of(pose_on(network, state.course, middle - window / 2).tangent),
                                    angle_of(pose_on(network, state.course, middle + window / 2).tangent));
    const LanePose<V> pose = pose_on(network, state.course, state.distance);
    return {wedge(pose.tangent, car.position - pose.point),
            angle_difference(angle_of(pose.tangent), car.heading), turn / window};
}

// The controls that hold the car on its course, at a speed that lets it stop within `room`.
template <Vector2 V>
Controls<Scalar<V>> follow_course(const Chassis<V>& car, const StreetNetwork<V>& network,
                                  const MotoristState<Scalar<V>>& state, Scalar<V> room, Scalar<V> dt) {
    using T = Scalar<V>;
    const T acceleration = comfortable_acceleration(car);
    // The stop is planned in usual steps. A longer one just leaves less room for them.
    const T stopping =
        stopping_speed(room - greater(car.speed, 0) * state.extra_dt, acceleration, state.usual_dt);
    const T speed = lesser(lesser(cruising_speed(car, network, state, dt), room > 0 ? stopping : 0),
                           greater(car.speed, 0) + acceleration * dt);
    Tracking<T> tracking = tracking_on(car, network, state, dt);
    tracking.speed = speed;
    return controls_for(car, tracking, dt);
}

}  // namespace steer::detail::inline STEER_ISA
