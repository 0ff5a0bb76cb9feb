#pragma once

// Racing in traffic. Alone, a car drives the racing line. Near a rival it moves over to a lane along one
// edge, and it follows whatever is ahead until its lane is clear of it. After a spin it makes a three-point
// turn.

#include <array>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <span>

#include <steer/driving/detail/race_traffic.hpp>
#include <steer/driving/drive_path.hpp>
#include <steer/driving/racing_line.hpp>

namespace steer {

/// A track with its lines worked out, by `plan_circuit`. All the racers share one.
template <Vector2 V>
struct Circuit {
    Path<V> track{};            ///< The center line, with the widths.
    SpeedPlan<V> line{};        ///< The racing line.
    SpeedPlan<V> left_lane{};   ///< The lane along the left edge, for passing and being passed.
    SpeedPlan<V> right_lane{};  ///< The lane along the right edge.
};

/// Works out a track's racing line and lanes. Do this once, when the level loads. No car on the circuit may
/// be wider or faster than this one, or have less grip.
template <Vector2 V>
Circuit<V> plan_circuit(const Path<V>& track, const Chassis<V>& car,
                        const RacingLineOptions<Scalar<V>>& options = {}) {
    // A lane keeps more grip in reserve than the line, for moving over and for following.
    constexpr auto lane_grip_share = Scalar<V>(0.9);
    const auto lane = [&](int side) {
        return SpeedPlan<V>(detail::line_within(track, car, options.margin, side), car,
                            {.grip_share = lane_grip_share});
    };
    return {track, {racing_line(track, car, options), car}, lane(1), lane(-1)};
}

/// What one racing driver remembers. Keep one for each car.
template <Real T>
struct Racer {
    /// The progress along the track, with the laps done.
    PathProgress<T> progress{};
    /// 0 on the racing line, 1 in the left lane, -1 in the right lane, or between while the car moves over.
    T lane = 0;
    /// The progress along the right lane, the racing line and the left lane. `race` keeps it up to date.
    std::array<PathProgress<T>, 3> along{};

    /// The racer's working state, which is for `race` alone.
    detail::RacerState<T> state{};
};

/// The controls that lap the circuit, passing slower cars where there is room and following them where there
/// is not. `rivals` may include the car itself, and cars that are not racers. On a circuit of another length
/// than in the last step, the racer rejoins at the nearest point and keeps its laps. A car that has spun
/// turns around, and backs up if it must.
template <Vector2 V>
Controls<Scalar<V>> race(const Chassis<V>& car, const Circuit<V>& circuit,
                         Given<std::span<const Chassis<V>>> rivals, Racer<Scalar<V>>& racer, Scalar<V> dt) {
    using T = Scalar<V>;
    if (!(dt > 0)) return {};
    detail::rejoin_if_replaced(circuit, car.position, racer);
    detail::update_progress(car, circuit.track, racer.progress, dt);
    detail::Recovery<T>& recovery = racer.state.recovery;
    if (recovery.gear != 0) {
        detail::follow_back(circuit, car, racer);
        const CarMove<T> move = detail::continue_recovery(recovery, car, circuit.track, rivals, dt);
        Controls<T> controls = detail::pedals_for(car, move.speed, dt);
        controls.steering = detail::steering_for(car, move.curvature);
        return controls;
    }

    std::array<detail::Tracking<T>, 3> lines;
    for (std::size_t i = 0;
         const SpeedPlan<V>* plan : {&circuit.right_lane, &circuit.line, &circuit.left_lane}) {
        detail::update_progress(car, plan->path(), racer.along[i], dt);
        lines[i] = detail::tracking_of(car, *plan, racer.along[i].distance, dt);
        ++i;
    }
    const auto line_at = [&](T lane) {
        return detail::between_lines(lines[detail::racing_line_index], lines[detail::lane_index(lane)],
                                     std::abs(lane));
    };

    detail::RaceTraffic<T> traffic;
    for (const Chassis<V>& rival : rivals) detail::react_to_rival(car, rival, circuit, racer, dt, traffic);

    // The car moves over gently, and only once it is slow enough for the line that it moves to.
    const T wanted = detail::wanted_lane(traffic, racer.lane);
    // The lane on the car's side or, on the racing line itself, the lane that it wants.
    const auto& lane = lines[detail::lane_index(racer.lane + wanted / 1000)];
    const T lane_distance = std::abs(lane.offset - lines[detail::racing_line_index].offset) + car.width;
    // Moving over takes only a twelfth of the grip, which leaves the rest for the bends.
    const T sideways_acceleration = detail::lesser(car.grip, car.brakes) / 12;
    const T room = detail::lesser(std::abs(wanted - racer.lane) * lane_distance, car.width);
    const T max_lane_change =
        lane_distance > 0 ? stopping_speed(room, sideways_acceleration) * dt / lane_distance : 1;
    const T next = std::abs(wanted - racer.lane) <= max_lane_change
                       ? wanted
                       : racer.lane + std::copysign(max_lane_change, wanted - racer.lane);
    const T next_speed = line_at(next).speed;
    constexpr T speed_tolerance = T(1.005);
    if (car.speed <= next_speed * speed_tolerance) racer.lane = next;
    const detail::Tracking<T> line = line_at(racer.lane);
    const T speed = detail::lesser(next_speed, traffic.speed);
    if (!racer.progress.finished)
        detail::detect_spin(recovery, car, circuit.track, racer.progress.distance, line.angle, speed, dt);
    return detail::controls_for(car, line, dt, recovery.gear == 0 ? speed : 0);
}

}  // namespace steer
