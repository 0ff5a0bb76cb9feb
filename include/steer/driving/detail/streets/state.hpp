#pragma once

// What a motorist remembers, and how it keeps its place on its route.

#include <cmath>
#include <cstddef>
#include <optional>

#include <steer/driving/detail/streets/course.hpp>

namespace steer {

// Defined in motorist.hpp.
template <Real T>
struct Motorist;

namespace detail::inline STEER_ISA {

// Where a car stands with the next zone.
enum class ZoneRequest {
    none,        // The zone is far off, or the car cannot go.
    obstructed,  // A car without the right of way is in the way, or entering would cause gridlock.
    no_room,     // The queue beyond the zone leaves no room for the car.
    ready,
};

// A grant that lies behind every car.
template <Real T>
inline constexpr Interval<T> no_zone{-unlimited<T>, -unlimited<T>};

// All distances are along the course.
template <Real T>
struct MotoristState {
    Course<T> course{};  // Empty for a car that is not driven.
    T distance = 0;      // The car's.

    Interval<T> granted = no_zone<T>;   // The last zone that it was granted. It may drive to that zone's end.
    std::optional<Interval<T>> zone{};  // The first zone that it has not been granted.
    T stop = 0;                         // Where it waits for that zone, or else the end of the course.
    T reach = 0;                        // How far it is sure to get, however long those ahead have to wait.
    T retreat = unlimited<T>;           // Where it backs up to, if it does.

    ZoneRequest request = ZoneRequest::none;
    T queued = 0;    // The time since it first asked for the zone.
    T idle = 0;      // The time for which it has stood though it was free to go.
    T extra_dt = 0;  // By how much this step is longer than usual.
    T usual_dt = 0;  // A running mean, so that uneven frames do not shake the speed. 0 before the first step.
};

// The acceleration that a motorist plans on, for braking and cornering alike. The rest is for emergencies.
template <Vector2 V>
Scalar<V> comfortable_acceleration(const Chassis<V>& car) {
    return lesser(car.brakes, car.grip) * Scalar<V>(0.4);
}

// How long a car may stand while it is free to go, before it counts as stalled: 2.1 s for a road car.
template <Vector2 V>
Scalar<V> stall_time(const Chassis<V>& car) {
    return 2 * std::sqrt(car.length / greater(comfortable_acceleration(car), epsilon<Scalar<V>>));
}

template <Vector2 V>
bool is_standing(const Chassis<V>& car) {
    return std::abs(car.speed) * stall_time(car) <= car.length / 100;
}

// Takes on the route's course. The car loses its right of way if that leaves the old course within it.
template <Vector2 V>
void update_course(const StreetNetwork<V>& network, Motorist<Scalar<V>>& motorist) {
    auto& state = motorist.state;
    const auto course = course_of<V>(network, motorist.route);
    std::size_t same = 0;
    while (same < lesser(course.count, state.course.count) &&
           course.storage[same].segment == state.course.storage[same].segment)
        ++same;
    if (same < state.course.count && state.course.storage[same].along.from < state.granted.to)
        state.granted = no_zone<Scalar<V>>;
    state.course = course;
}

// Drops the lanes that the car has left, and counts the distances from the new first one.
template <Vector2 V>
void drop_passed_lanes(const StreetNetwork<V>& network, Motorist<Scalar<V>>& motorist) {
    auto& state = motorist.state;
    while (state.course.count > 2 && state.distance >= state.course.storage[2].along.from) {
        const auto passed = state.course.storage[2].along.from;
        motorist.route.erase(motorist.route.begin());
        state.course = course_of<V>(network, motorist.route);
        state.distance -= passed;
        state.reach -= passed;
        state.retreat = unlimited<Scalar<V>>;
        state.granted = state.granted.shifted(-passed);
    }
}

// Moves the motorist's distance up to its car. A car that is new to its first lane, or that has jumped,
// starts afresh at the lane's nearest point.
template <Vector2 V>
void locate_car(const Chassis<V>& car, const StreetNetwork<V>& network, Motorist<Scalar<V>>& motorist) {
    using T = Scalar<V>;
    auto& state = motorist.state;
    const auto distance_to_car = [&] {
        const LanePose<V> pose = pose_on(network, state.course, state.distance);
        return detail::dot(car.position - pose.point, pose.tangent);
    };
    const bool is_new = state.course.count == 0 || state.course.storage[0].segment != motorist.route[0];
    update_course(network, motorist);
    const StreetSegment<V>& lane = network.segments[motorist.route[0]];
    // No step is so long that a car covers its length and then as much as it needs to stop.
    const T longest_step = car.length + std::abs(car.speed) * stall_time(car);
    if (is_new || std::abs(distance_to_car()) > longest_step) {
        const T distance = lane.path.project(car.position) - lane.used.from;
        state = {.course = state.course, .distance = distance, .reach = distance};
    }
    // Newton's method. The second round makes up for the bend.
    for (int round = 0; round < 2; ++round)
        state.distance = clamped(state.distance + distance_to_car(), -lane.used.from, state.course.length());
    drop_passed_lanes(network, motorist);
}

}  // namespace detail::inline STEER_ISA
}  // namespace steer
