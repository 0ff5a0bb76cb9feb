#pragma once

// Racing in traffic. Alone, a car drives the racing line. Near a rival it moves over to a lane along one
// edge, and it follows whatever is ahead until its lane is clear of it.

#include <array>
#include <cmath>
#include <span>

#include <steer/driving/drive_path.hpp>
#include <steer/driving/racing_line.hpp>

namespace steer {

// A track with its lines worked out. Make it for the fastest, widest car; all the racers share it.
template <Vector2 V>
struct Circuit {
    Path<V> track{};
    SpeedPlan<V> line{};
    SpeedPlan<V> left_lane{};
    SpeedPlan<V> right_lane{};
};

template <Vector2 V>
Circuit<V> plan_circuit(const Path<V>& track, const Chassis<V>& car,
                        const RacingLineOptions<Scalar<V>>& options = {}) {
    const auto lane = [&](int side) {
        return SpeedPlan<V>(detail::line_within(track, car, options, side), car,
                            {.grip_share = Scalar<V>(0.9)});
    };
    return {track, {racing_line(track, car, options), car}, lane(1), lane(-1)};
}

// What one racing driver remembers.
template <Real T>
struct Racer {
    PathProgress<T> progress{};  // along the track, with the laps done
    T lane = 0;                  // 0 on the racing line, 1 in the left lane, -1 in the right, or between
    std::array<PathProgress<T>, 3> along{};  // the right lane, the line and the left lane
};

namespace detail {

// What the cars around ask of a racer.
template <Real T>
struct Traffic {
    T speed = unlimited<T>;
    bool left_taken = false;  // by a car too near to move in front of or behind
    bool right_taken = false;
    T passing_lane = 0;
    T nearest_pass = unlimited<T>;
};

// The speed at which it could still stop behind a car that brakes hard. `gap` is between the bumpers.
template <Vector2 V>
Scalar<V> following_speed(const Chassis<V>& car, Scalar<V> leader_speed, Scalar<V> gap, Scalar<V> dt) {
    const auto braking = lesser(car.brakes, car.grip);
    if (!(braking > 0)) return greater(leader_speed, 0);
    const auto headway = car.speed * (car.max_speed / braking / 20 + dt);
    return std::sqrt(greater(square(greater(leader_speed, 0)) + braking * (gap - headway), 0));
}

// The least width over a stretch of track.
template <Vector2 V>
Scalar<V> narrowest(const Path<V>& track, Scalar<V> from, Scalar<V> stretch) {
    auto least = unlimited<Scalar<V>>;
    for (int i = 0; i <= 16; ++i) {
        const auto [left, right] = track.width_at(from + stretch * static_cast<Scalar<V>>(i) / 16);
        least = lesser(least, left + right);
    }
    return least;
}

// Where the track crosses itself, the car that would get there later gives way.
template <Vector2 V>
Scalar<V> crossing_speed(const Chassis<V>& car, const Chassis<V>& rival) {
    using T = Scalar<V>;
    const V forward = from_angle<V>(car.heading);
    const V across = from_angle<V>(rival.heading);
    const T sine = wedge(forward, across);
    if (std::abs(sine) < T(0.5)) return unlimited<T>;
    const T mine = wedge(rival.position - car.position, across) / sine;
    const T theirs = wedge(rival.position - car.position, forward) / sine;
    const T zone = car.length + rival.length;
    const bool first = mine * rival.speed < theirs * car.speed;
    if (first || mine < zone / 2 || theirs <= -zone || !(rival.speed > 0)) return unlimited<T>;
    return greater(mine - zone, 0) * rival.speed / (theirs + zone);
}

// How far along the track a racer heeds a rival.
template <Vector2 V>
Scalar<V> sight(const Chassis<V>& car, const Chassis<V>& rival) {
    return 2 * braking_distance(greater(car.speed, rival.speed), lesser(car.brakes, car.grip)) +
           8 * car.length;
}

// A rival on the same stretch of track.
template <Real T>
struct Encounter {
    T there;        // its distance along the track
    T gap;          // between the bumpers
    T to_its_left;  // how far the racer is
    T clearance;    // the least of that for passing
    T range;        // how far along a line to look for it
};

template <Vector2 V>
void choose_side(const Chassis<V>& car, const Chassis<V>& rival, const Circuit<V>& circuit,
                 const Racer<Scalar<V>>& racer, const Encounter<Scalar<V>>& encounter, Scalar<V> dt,
                 Traffic<Scalar<V>>& traffic) {
    using T = Scalar<V>;
    const T lead = encounter.there - racer.progress.distance;
    const bool ahead = lead > 0;
    const Chassis<V>& follower = ahead ? car : rival;
    const Chassis<V>& leader = ahead ? rival : car;
    const auto is_pressing = [&](T slack) {
        return encounter.gap < slack ||
               following_speed(follower, leader.speed, encounter.gap - slack, dt) < follower.speed;
    };
    if (std::abs(encounter.to_its_left) > encounter.clearance * T(0.7) && is_pressing(car.length)) {
        (encounter.to_its_left > 0 ? traffic.right_taken : traffic.left_taken) = true;
    }

    const T pace = lesser(car.max_speed, circuit.line.speed_at(racer.along[1].distance + lead));
    const bool dawdles = ahead && rival.speed < greater(pace / 2, car.speed * T(0.75));
    const bool outpaces = follower.max_speed > leader.max_speed || dawdles;
    if (!outpaces || !is_pressing(6 * car.length) || encounter.gap >= traffic.nearest_pass) return;

    // The slower car keeps to the edge that it is nearer, and the faster takes the other.
    const T place = greater(encounter.there, racer.progress.distance);
    const auto [left, right] = circuit.track.width_at(place);
    const T off_middle = offset_from(circuit.track, place, leader.position) - (left - right) / 2;
    const T habit = racer.lane * car.width / 4;  // so that a near tie does not make it dither
    traffic.passing_lane = (ahead ? -off_middle : off_middle) + habit > 0 ? 1 : -1;
    traffic.nearest_pass = encounter.gap;
}

// The speed limit that a rival ahead sets.
template <Vector2 V>
Scalar<V> speed_behind(const Chassis<V>& car, const Chassis<V>& rival, const Circuit<V>& circuit,
                       const Racer<Scalar<V>>& racer, const Encounter<Scalar<V>>& encounter, Scalar<V> dt) {
    using T = Scalar<V>;
    const Path<V>& lane = (racer.lane > 0 ? circuit.left_lane : circuit.right_lane).path();
    const T on_lane = racer.along[racer.lane > 0 ? 2 : 0].distance;
    const T lane_room =
        -racer.lane *
        offset_from(lane, lane.project(rival.position, on_lane, on_lane + encounter.range), rival.position);
    const bool lane_clear = std::abs(racer.lane) == 1 && lane_room > encounter.clearance &&
                            narrowest(circuit.track, racer.progress.distance, sight(car, rival) / 2) >
                                encounter.clearance * T(2.6);
    if (lane_clear && racer.lane * encounter.to_its_left > encounter.clearance) return unlimited<T>;
    // While the way is blocked it hangs back far enough to pull out later.
    return following_speed(car, rival.speed, encounter.gap - (lane_clear ? 0 : 3 * car.length), dt);
}

template <Vector2 V>
void heed(const Chassis<V>& car, const Chassis<V>& rival, const Circuit<V>& circuit,
          const Racer<Scalar<V>>& racer, Scalar<V> dt, Traffic<Scalar<V>>& traffic) {
    using T = Scalar<V>;
    const Path<V>& track = circuit.track;
    const T apart = magnitude(rival.position - car.position);
    if (apart == 0 || apart > sight(car, rival)) return;

    const T here = racer.progress.distance;
    const T range = lesser(lesser(2 * apart + 4 * car.length, sight(car, rival)), track.length() / 2);
    const T there = track.project(rival.position, here - range, here + range);
    const T its_offset = offset_from(track, there, rival.position);
    const auto [left, right] = track.width_at(there);
    if (its_offset > left + rival.width || -its_offset > right + rival.width) {
        traffic.speed = lesser(traffic.speed, crossing_speed(car, rival));
        return;
    }

    const Encounter<T> encounter{
        .there = there,
        .gap = lesser(std::abs(there - here), apart * T(1.1)) - (car.length + rival.length) * T(0.6),
        .to_its_left = offset_from(track, here, car.position) - its_offset,
        .clearance = (car.width + rival.width) * T(0.6),
        .range = range};
    choose_side(car, rival, circuit, racer, encounter, dt, traffic);
    if (there > here)
        traffic.speed = lesser(traffic.speed, speed_behind(car, rival, circuit, racer, encounter, dt));
}

template <Real T>
T wanted_lane(const Traffic<T>& traffic, T lane) {
    if (traffic.left_taken && traffic.right_taken) return lane;
    if (traffic.left_taken) return -1;
    return traffic.right_taken ? 1 : traffic.passing_lane;
}

template <Real T>
Tracking<T> between(const Tracking<T>& a, const Tracking<T>& b, T share) {
    const auto mix = [&](T from, T to) { return from + (to - from) * share; };
    // Between two lines it holds back some grip for the move.
    return {mix(a.offset, b.offset), mix(a.angle, b.angle), mix(a.curvature, b.curvature),
            share == 0 || share == 1 ? mix(a.speed, b.speed) : lesser(a.speed * T(0.95), b.speed)};
}

}  // namespace detail

// Laps the circuit, passing slower cars where there is room and following them where there is not.
// `rivals` may include the car itself.
template <Vector2 V>
Controls<Scalar<V>> race(const Chassis<V>& car, const Circuit<V>& circuit,
                         Given<std::span<const Chassis<V>>> rivals, Racer<Scalar<V>>& racer, Scalar<V> dt) {
    using T = Scalar<V>;
    if (!(dt > 0)) return {};
    detail::keep_up(car, circuit.track, racer.progress, dt);
    std::array<detail::Tracking<T>, 3> lines;
    for (std::size_t i = 0;
         const SpeedPlan<V>* plan : {&circuit.right_lane, &circuit.line, &circuit.left_lane}) {
        detail::keep_up(car, plan->path(), racer.along[i], dt);
        lines[i] = detail::track(car, *plan, racer.along[i].distance, dt);
        ++i;
    }
    const auto line_at = [&](T lane) {
        return detail::between(lines[1], lines[lane > 0 ? 2 : 0], std::abs(lane));
    };

    detail::Traffic<T> traffic;
    for (const Chassis<V>& rival : rivals) detail::heed(car, rival, circuit, racer, dt, traffic);

    // It moves over gently, and only once it is slow enough for the line that it moves to.
    const T wanted = detail::wanted_lane(traffic, racer.lane);
    const T spread =
        std::abs(lines[racer.lane + wanted / 1000 > 0 ? 2 : 0].offset - lines[1].offset) + car.width;
    const T sideways = detail::lesser(car.grip, car.brakes) / 12;  // acceleration
    const T room = detail::lesser(std::abs(wanted - racer.lane) * spread, car.width);
    const T most = spread > 0 ? stopping_speed(room, sideways) * dt / spread : 1;
    const T next = std::abs(wanted - racer.lane) <= most
                       ? wanted
                       : racer.lane + std::copysign(most, wanted - racer.lane);
    const T next_speed = line_at(next).speed;
    if (car.speed <= next_speed * T(1.005)) racer.lane = next;
    return detail::controls_for(car, line_at(racer.lane), dt, detail::lesser(next_speed, traffic.speed));
}

}  // namespace steer
