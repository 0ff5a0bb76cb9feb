#pragma once

// How a racer reacts to the cars around it: which lane to take, and how fast it may go.

#include <cmath>
#include <cstddef>

#include <steer/driving/detail/recovery.hpp>
#include <steer/driving/detail/track_lines.hpp>
#include <steer/driving/detail/tracking.hpp>

namespace steer {

// Defined in racer.hpp.
template <Vector2 V>
struct Circuit;
template <Real T>
struct Racer;

namespace detail::inline STEER_ISA {

// What `race` remembers besides the racer's public fields.
template <Real T>
struct RacerState {
    T track_length = 0;  // In the last step, or 0 before the first. Another length means another circuit.
    Recovery<T> recovery{};
};

// Indices into `Racer::along`.
inline constexpr std::size_t racing_line_index = 1;

template <Real T>
std::size_t lane_index(T lane) {
    return lane > 0 ? 2 : 0;
}

// A racer's distances mean nothing on another circuit, so it finds its place on each line anew.
template <Vector2 V>
void rejoin_if_replaced(const Circuit<V>& circuit, V position, Racer<Scalar<V>>& racer) {
    if (racer.state.track_length != 0 && racer.state.track_length != circuit.track.length()) {
        racer = {.progress = racer.progress};
        rejoin(circuit.track, position, racer.progress);
    }
    racer.state.track_length = circuit.track.length();
}

// Takes a racer's progress back to a car that has gone the wrong way. A lap that is done stays done.
template <Vector2 V>
void follow_back(const Circuit<V>& circuit, const Chassis<V>& car, Racer<Scalar<V>>& racer) {
    const auto nearest_on = [&](const Path<V>& path, const PathProgress<Scalar<V>>& progress) {
        return place_near(path, progress.distance, car, car.position);
    };
    if (racer.progress.finished) return;
    racer.progress.distance = clamped(nearest_on(circuit.track, racer.progress), 0, racer.progress.distance);
    for (std::size_t i = 0; const auto* plan : {&circuit.right_lane, &circuit.line, &circuit.left_lane}) {
        PathProgress<Scalar<V>>& along = racer.along[i++];
        if (!along.finished) along.distance = plan->path().normalized(nearest_on(plan->path(), along));
    }
}

// What the cars around ask of a racer.
template <Real T>
struct RaceTraffic {
    T speed = unlimited<T>;  // The highest that is safe.
    // Whether a car on that side is too near to move in front of or behind.
    bool left_taken = false;
    bool right_taken = false;
    T passing_lane = 0;             // The lane for the nearest pass, whichever car does the passing.
    T nearest_pass = unlimited<T>;  // The gap to the other car of that pass.
};

// The speed at which the car could still stop behind a leader that brakes hard. `gap` is between the bumpers.
template <Vector2 V>
Scalar<V> following_speed(const Chassis<V>& car, Scalar<V> leader_speed, Scalar<V> gap, Scalar<V> dt) {
    const auto braking = lesser(car.brakes, car.grip);
    if (!(braking > 0)) return greater(leader_speed, 0);
    // The reaction time is a step, and a twentieth of the time to stop from top speed.
    const auto reaction_distance = car.speed * (car.max_speed / braking / 20 + dt);
    return std::sqrt(greater(square(greater(leader_speed, 0)) + braking * (gap - reaction_distance), 0));
}

// The least width over a stretch of track.
template <Vector2 V>
Scalar<V> narrowest_width(const Path<V>& track, Scalar<V> from, Scalar<V> stretch) {
    auto least = unlimited<Scalar<V>>;
    constexpr int samples = 16;
    for (int i = 0; i <= samples; ++i) {
        const auto [left, right] = track.width_at(from + stretch * static_cast<Scalar<V>>(i) / samples);
        least = lesser(least, left + right);
    }
    return least;
}

// The speed limit where the track crosses itself. The car that would get there later gives way.
template <Vector2 V>
Scalar<V> crossing_speed(const Chassis<V>& car, const Chassis<V>& rival) {
    using T = Scalar<V>;
    const V forward = from_angle<V>(car.heading);
    const V across = from_angle<V>(rival.heading);
    const T sine = wedge(forward, across);
    constexpr T min_crossing_sine = T(0.5);  // Courses within 30 degrees of parallel are no crossing.
    if (std::abs(sine) < min_crossing_sine) return unlimited<T>;
    // Each car's distance to the point where their courses cross.
    const T own_distance = wedge(rival.position - car.position, across) / sine;
    const T rival_distance = wedge(rival.position - car.position, forward) / sine;
    const T zone = car.length + rival.length;
    const bool arrives_first = own_distance * rival.speed < rival_distance * car.speed;
    if (arrives_first || own_distance < zone / 2 || rival_distance <= -zone || !(rival.speed > 0))
        return unlimited<T>;
    return greater(own_distance - zone, 0) * rival.speed / (rival_distance + zone);
}

// How far along the track a racer heeds a rival.
template <Vector2 V>
Scalar<V> rival_range(const Chassis<V>& car, const Chassis<V>& rival) {
    // A racer follows at half its braking, which doubles the distance to stop.
    const auto following_distance =
        2 * braking_distance(greater(car.speed, rival.speed), lesser(car.brakes, car.grip));
    const auto range_at_rest = 8 * car.length;  // Far enough to see a rival before the pass must begin.
    return following_distance + range_at_rest;
}

// A rival on the same stretch of track.
template <Real T>
struct Encounter {
    T rival_distance;     // The rival's distance along the track.
    T gap;                // Between the bumpers.
    T offset_from_rival;  // How far the racer is to the rival's left.
    T clearance;          // The least such offset at which the two can pass.
    T range;              // How far along a line to look for the rival.
};

// Notes which side a rival takes up, and picks the lane if one of the two cars is about to pass the other.
template <Vector2 V>
void choose_side(const Chassis<V>& car, const Chassis<V>& rival, const Circuit<V>& circuit,
                 const Racer<Scalar<V>>& racer, const Encounter<Scalar<V>>& encounter, Scalar<V> dt,
                 RaceTraffic<Scalar<V>>& traffic) {
    using T = Scalar<V>;
    const T lead = encounter.rival_distance - racer.progress.distance;
    const bool ahead = lead > 0;
    const Chassis<V>& follower = ahead ? car : rival;
    const Chassis<V>& leader = ahead ? rival : car;
    // Whether the follower would have to brake if the gap were smaller by the slack.
    const auto is_catching_up = [&](T slack) {
        return encounter.gap < slack ||
               following_speed(follower, leader.speed, encounter.gap - slack, dt) < follower.speed;
    };
    // A rival takes up a side once it is most of the way to being clear. Nearer than that, it is in line.
    constexpr T side_share = T(0.7);  // Of the clearance.
    const bool is_to_one_side = std::abs(encounter.offset_from_rival) > encounter.clearance * side_share;
    if (is_to_one_side && is_catching_up(car.length)) {
        (encounter.offset_from_rival > 0 ? traffic.right_taken : traffic.left_taken) = true;
    }

    const T planned_speed =
        lesser(car.max_speed, circuit.line.speed_at(racer.along[racing_line_index].distance + lead));
    // A rival that goes well under the planned speed or the racer's own is passed, whatever its top speed.
    constexpr T slow_share = T(0.75);  // Of the racer's own speed.
    const bool is_slow = ahead && rival.speed < greater(planned_speed / 2, car.speed * slow_share);
    const bool outpaces = follower.max_speed > leader.max_speed || is_slow;
    // A pass begins this far before the follower would have to brake, which gives it room to move over.
    const T pull_out_distance = 6 * car.length;
    if (!outpaces || !is_catching_up(pull_out_distance) || encounter.gap >= traffic.nearest_pass) return;

    // The slower car keeps to the edge that it is nearer, and the faster takes the other.
    const T place = greater(encounter.rival_distance, racer.progress.distance);
    const T off_middle = offset_from_middle(circuit.track, place, leader.position);
    const T bias = racer.lane * car.width / 4;  // Keeps a near tie from making the racer dither.
    traffic.passing_lane = (ahead ? -off_middle : off_middle) + bias > 0 ? 1 : -1;
    traffic.nearest_pass = encounter.gap;
}

// The speed limit that a rival ahead sets.
template <Vector2 V>
Scalar<V> speed_behind(const Chassis<V>& car, const Chassis<V>& rival, const Circuit<V>& circuit,
                       const Racer<Scalar<V>>& racer, const Encounter<Scalar<V>>& encounter, Scalar<V> dt) {
    using T = Scalar<V>;
    const Path<V>& lane = (racer.lane > 0 ? circuit.left_lane : circuit.right_lane).path();
    const T on_lane = racer.along[lane_index(racer.lane)].distance;
    const T lane_room =
        -racer.lane *
        offset_from(lane, lane.project(rival.position, on_lane, on_lane + encounter.range), rival.position);
    // A pass needs room for both cars and for their margins to the edges, for as far as the car needs to
    // stop.
    constexpr T clearances_to_pass = T(2.6);  // About 3.1 car widths.
    const T passing_width = encounter.clearance * clearances_to_pass;
    const bool lane_clear =
        std::abs(racer.lane) == 1 && lane_room > encounter.clearance &&
        narrowest_width(circuit.track, racer.progress.distance, rival_range(car, rival) / 2) > passing_width;
    if (lane_clear && racer.lane * encounter.offset_from_rival > encounter.clearance) return unlimited<T>;
    // While the way is blocked the racer hangs back far enough to pull out later.
    const T hang_back = lane_clear ? 0 : 3 * car.length;
    return following_speed(car, rival.speed, encounter.gap - hang_back, dt);
}

// A rival that has spun, as a car that points along the track and covers the same ground. One that is turning
// around is given room for that.
template <Vector2 V>
Chassis<V> straightened(Chassis<V> rival, V tangent) {
    using T = Scalar<V>;
    const OrientedBox<V> box = body(rival);
    const auto cosine = detail::dot(box.facing, tangent);
    // A racer steers up to a radian off its line, and a fast one may be on a crossing. So the faster a rival
    // is, the farther off it must point: 15, 70 or 150 degrees.
    const T moving_cosine = can_maneuver(rival) ? T(0.34) : T(-0.87);
    if (cosine > (rival.speed == 0 ? T(0.97) : moving_cosine)) return rival;
    const auto turning_room = rival.speed == 0 ? 0 : 2 * rival.turn_radius;
    rival.position = box.center;
    rival.length = 2 * extent(box, tangent) + turning_room;
    rival.width = 2 * extent(box, perpendicular(tangent)) + turning_room;
    rival.speed = 0;
    return rival;
}

// Adds what one rival asks of the racer to the traffic.
template <Vector2 V>
void react_to_rival(const Chassis<V>& car, const Chassis<V>& rival, const Circuit<V>& circuit,
                    const Racer<Scalar<V>>& racer, Scalar<V> dt, RaceTraffic<Scalar<V>>& traffic) {
    using T = Scalar<V>;
    const Path<V>& track = circuit.track;
    const T apart = magnitude(rival.position - car.position);
    // A rival on the very same spot is the car itself.
    if (apart == 0 || apart > rival_range(car, rival)) return;

    const T here = racer.progress.distance;
    // Around a bend, the way along the track is longer than the straight line. Twice the line covers a half
    // circle, and a few car lengths more cover cars that are off the center line.
    const T longest_way = 2 * apart + 4 * car.length;
    const T range = lesser(lesser(longest_way, rival_range(car, rival)), track.length() / 2);
    const T rival_distance = track.project(rival.position, here - range, here + range);
    const T rival_offset = offset_from(track, rival_distance, rival.position);
    const auto [left, right] = track.width_at(rival_distance);
    // A rival that is off this stretch of track may be on one that crosses it.
    if (rival_offset > left + rival.width || -rival_offset > right + rival.width) {
        traffic.speed = lesser(traffic.speed, crossing_speed(car, rival));
        return;
    }

    // Half the sum of two sizes, with a fifth to spare.
    constexpr T padded_half = T(0.6);
    // On the inside of a bend, two cars are nearer than their distances along the center line say. So the
    // distance counts for at most a tenth more than the straight line between them.
    constexpr T max_arc_per_chord = T(1.1);
    const T between_centers = lesser(std::abs(rival_distance - here), apart * max_arc_per_chord);
    const Chassis<V> seen = straightened(rival, track.tangent_at(rival_distance));
    const Encounter<T> encounter{.rival_distance = rival_distance,
                                 .gap = between_centers - (car.length + seen.length) * padded_half,
                                 .offset_from_rival = offset_from(track, here, car.position) -
                                                      offset_from(track, rival_distance, seen.position),
                                 .clearance = (car.width + seen.width) * padded_half,
                                 .range = range};
    choose_side(car, seen, circuit, racer, encounter, dt, traffic);
    if (rival_distance > here)
        traffic.speed = lesser(traffic.speed, speed_behind(car, seen, circuit, racer, encounter, dt));
}

// The lane to head for. A racer that is boxed in stays where it is.
template <Real T>
T wanted_lane(const RaceTraffic<T>& traffic, T lane) {
    if (traffic.left_taken && traffic.right_taken) return lane;
    if (traffic.left_taken) return -1;
    return traffic.right_taken ? 1 : traffic.passing_lane;
}

// The tracking of a line that lies a share of the way from line a to line b.
template <Real T>
Tracking<T> between_lines(const Tracking<T>& a, const Tracking<T>& b, T share) {
    const auto interpolate = [&](T from, T to) { return from + (to - from) * share; };
    // Between two lines the car goes slower, which holds back some grip for the move.
    constexpr T moving_over_share = T(0.95);  // Of the speed on line a.
    const bool is_on_a_line = share == 0 || share == 1;
    return {interpolate(a.offset, b.offset), interpolate(a.angle, b.angle),
            interpolate(a.curvature, b.curvature),
            is_on_a_line ? interpolate(a.speed, b.speed) : lesser(a.speed * moving_over_share, b.speed)};
}

}  // namespace detail::inline STEER_ISA
}  // namespace steer
