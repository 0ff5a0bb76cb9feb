// All that the first release offers in driving/. pin.hpp has the rules.
#pragma once

#include "pin.hpp"

namespace pins {

template <class V>
struct DrivingPins2 {
    using T = Scalar<V>;

    T number;
    T dt;
    const Chassis<V> car;
    const std::vector<Chassis<V>> rivals;
    ArcadeCar<V> arcade;
    BicycleCar<V> bicycle;
    const Controls<T> controls;
    const Obstacles<V> obstacles;
    const Steering<V> wish;
    const Path<V> path;
    const SpeedPlan<V> plan;
    const Circuit<V> circuit;
    PathProgress<T> progress;
    Driver<V> driver;
    Racer<T> racer;

    void pin_cars() {
        static_assert(CarOf<ArcadeCar<V>, V> && CarOf<BicycleCar<V>, V> && !CarOf<Vehicle<V>, V>);
        PIN(OrientedBox<V>, steer::body(car));
        PIN(Vehicle<V>, steer::vehicle(car));
        PIN(Chassis<V>, steer::chassis(std::as_const(arcade)));
        PIN(Chassis<V>, steer::chassis(std::as_const(bicycle)));
        PIN(void, steer::advance(arcade, controls, dt));
        PIN(void, steer::advance(bicycle, controls, dt));
        PIN(std::optional<Crash<V>>, steer::advance(arcade, controls, dt, obstacles));
        PIN(std::optional<Crash<V>>, steer::advance(arcade, controls, dt, obstacles, CrashOptions<V>{}));
        PIN(std::optional<Crash<V>>, steer::advance(bicycle, controls, dt, obstacles));
        PIN(std::optional<Crash<V>>, steer::advance(bicycle, controls, dt, obstacles, CrashOptions<V>{}));
    }

    void pin_speed_plan() {
        static_assert(is_value<SpeedPlan<V>> && std::same_as<typename SpeedPlan<V>::T, T>);
        PIN(SpeedPlan<V>, SpeedPlan<V>(path, car));
        PIN(SpeedPlan<V>, SpeedPlan<V>(path, car, SpeedPlanOptions<T>{}));
        PIN(const Path<V>&, plan.path());
        PIN(T, plan.speed_at(number));
    }

    void pin_drivers() {
        PIN(Controls<T>, steer::drive_path(car, plan, progress, dt));
        PIN(Controls<T>, steer::drive(car, wish, driver, dt));
        PIN(Path<V>, steer::racing_line(path, car));
        PIN(Path<V>, steer::racing_line(path, car, RacingLineOptions<T>{}));
        PIN(Circuit<V>, steer::plan_circuit(path, car));
        PIN(Circuit<V>, steer::plan_circuit(path, car, RacingLineOptions<T>{}));
        PIN(Controls<T>, steer::race(car, circuit, rivals, racer, dt));
    }

    static void pin_controls_fields() {
        using Subject = Controls<T>;
        static_assert(has_fields<Subject>(FIELD(throttle, T), FIELD(brake, T), FIELD(steering, T)));
    }

    static void pin_chassis_fields() {
        using Subject = Chassis<V>;
        static_assert(has_fields<Subject>(
            FIELD(position, V), FIELD(heading, T), FIELD(speed, T), FIELD(length, T), FIELD(width, T),
            FIELD(center_offset, T), FIELD(max_speed, T), FIELD(max_reverse_speed, T), FIELD(engine, T),
            FIELD(brakes, T), FIELD(reverse_engine, T), FIELD(drag, T), FIELD(grip, T), FIELD(turn_radius, T),
            FIELD(steering_lock, T), FIELD(steering_rate, T)));
        static_assert(std::same_as<typename Subject::T, T>);
    }

    static void pin_arcade_car_fields() {
        using Subject = ArcadeCar<V>;
        static_assert(has_fields<Subject>(FIELD(position, V), FIELD(heading, T), FIELD(speed, T),
                                          FIELD(length, T), FIELD(width, T), FIELD(max_speed, T),
                                          FIELD(max_reverse_speed, T), FIELD(engine, T), FIELD(brakes, T),
                                          FIELD(reverse_engine, T), FIELD(drag, T), FIELD(turn_radius, T)));
        static_assert(std::same_as<typename Subject::T, T>);
        static_assert(std::is_trivially_copyable_v<Subject>);
    }

    static void pin_bicycle_car_fields() {
        using Subject = BicycleCar<V>;
        static_assert(has_fields<Subject>(
            FIELD(position, V), FIELD(heading, T), FIELD(speed, T), FIELD(wheel_angle, T), FIELD(length, T),
            FIELD(width, T), FIELD(max_speed, T), FIELD(max_reverse_speed, T), FIELD(engine, T),
            FIELD(grip, T), FIELD(wheelbase, T), FIELD(steering_lock, T), FIELD(steering_rate, T)));
        static_assert(std::same_as<typename Subject::T, T>);
        static_assert(std::is_trivially_copyable_v<Subject>);
    }

    static void pin_crash_options_fields() {
        using Subject = CrashOptions<V>;
        static_assert(has_fields<Subject>(FIELD(cars, std::span<const OrientedBox<V>>), FIELD(slide, bool)));
    }

    static void pin_crash_fields() {
        using Subject = Crash<V>;
        static_assert(has_fields<Subject>(FIELD(point, V), FIELD(normal, V), FIELD(impact_speed, T),
                                          FIELD(obstacle, ObstacleHandle),
                                          FIELD(car, std::optional<std::size_t>)));
    }

    static void pin_speed_plan_options_fields() {
        using Subject = SpeedPlanOptions<T>;
        static_assert(has_fields<Subject>(FIELD(grip_share, T)));
    }

    static void pin_driver_fields() {
        using Subject = Driver<V>;
        static_assert(has_fields<Subject>(FIELD(stuck, bool), FIELD(parked, bool), OPAQUE_FIELD(state)));
        static_assert(std::is_trivially_copyable_v<Subject>);
    }

    static void pin_racing_line_options_fields() {
        using Subject = RacingLineOptions<T>;
        static_assert(has_fields<Subject>(FIELD(margin, std::optional<T>)));
    }

    static void pin_circuit_fields() {
        using Subject = Circuit<V>;
        static_assert(has_fields<Subject>(FIELD(track, Path<V>), FIELD(line, SpeedPlan<V>),
                                          FIELD(left_lane, SpeedPlan<V>), FIELD(right_lane, SpeedPlan<V>)));
    }

    static void pin_racer_fields() {
        using Subject = Racer<T>;
        static_assert(has_fields<Subject>(FIELD(progress, PathProgress<T>), FIELD(lane, T),
                                          FIELD(along, std::array<PathProgress<T>, 3>)));
        static_assert(std::is_trivially_copyable_v<Subject>);
    }
};

PIN_IN_2D(DrivingPins2);

}  // namespace pins
