// All that the first release offers in behaviors/. pin.hpp has the rules.
#pragma once

#include "pin.hpp"

namespace pins {

static_assert(is_numbered(Prediction::intercept, Prediction::distance, Prediction::fixed));

template <class V>
struct BehaviorsPins {
    using T = Scalar<V>;
    using Wish = Steering<V>;

    V point;
    T dt;
    const Vehicle<V> vehicle;
    Vehicle<V> mover;
    const std::vector<Vehicle<V>> vehicles;
    const NeighborGrid<V> grid;
    const Nearby<V> neighbors;
    const Obstacles<V> obstacles;
    const std::vector<Sphere<V>> spheres;
    const OwnWorld<V> world;
    const OwnRayCast<V> ray_cast;
    const Box<V> box;
    const Path<V> path;
    const std::vector<V> points;
    const Jump<V> jump;
    Context<V> context;
    PathProgress<T> progress;
    Patrol patrol;
    Wander<V> wander;

    void pin_points() {
        PIN(Wish, steer::seek(vehicle, point));
        PIN(Wish, steer::flee(vehicle, point));
        PIN(Wish, steer::flee(vehicle, point, FleeOptions<T>{}));
        PIN(Wish, steer::match_velocity(vehicle, point));
        PIN(Wish, steer::arrive(vehicle, point));
        PIN(Wish, steer::arrive(vehicle, point, ArriveOptions<T>{}));
        PIN(bool, steer::has_arrived(vehicle, point));
        PIN(bool, steer::has_arrived(vehicle, point, ArriveOptions<T>{}));
        PIN(Wish, steer::leave(vehicle, point));
        PIN(Wish, steer::leave(vehicle, point, LeaveOptions<T>{}));
        PIN(Wish, steer::home_in(vehicle, point));
        PIN(Wish, steer::orbit(vehicle, point, 1));
        PIN(Wish, steer::orbit(vehicle, point, 1, OrbitOptions<V>{}));
        PIN(Wish, steer::keep_distance(vehicle, point, 1));
        PIN(Wish, steer::keep_distance(vehicle, point, 1, KeepDistanceOptions<T>{}));
        PIN(Wish, steer::match_facing(vehicle, point));
        PIN(Wish, steer::face(vehicle, point));
        PIN(Wish, steer::look_where_going(vehicle));
    }

    void pin_moving_targets() {
        PIN(V, steer::pursuit_point(vehicle, vehicle));
        PIN(V, steer::pursuit_point(vehicle, vehicle, PursueOptions<T>{}));
        PIN(Wish, steer::pursue(vehicle, vehicle));
        PIN(Wish, steer::pursue(vehicle, vehicle, PursueOptions<T>{}));
        PIN(Wish, steer::evade(vehicle, vehicle));
        PIN(Wish, steer::evade(vehicle, vehicle, EvadeOptions<T>{}));
        PIN(V, steer::offset_point(vehicle, point));
        PIN(Wish, steer::offset_pursuit(vehicle, vehicle, point));
        PIN(Wish, steer::follow_leader(vehicle, vehicle));
        PIN(Wish, steer::follow_leader(vehicle, vehicle, FollowLeaderOptions<T>{}));
        PIN(Wish, steer::interpose(vehicle, vehicle, vehicle));
        PIN(Wish, steer::interpose(vehicle, vehicle, vehicle, InterposeOptions<T>{}));
    }

    void pin_neighbors() {
        static_assert(VehiclesOf<Nearby<V>, V> && VehiclesOf<std::vector<Vehicle<V>>, V> &&
                      !VehiclesOf<int, V>);
        PIN(Nearby<V>, steer::nearby(grid, vehicles));
        PIN(Wish, steer::separation(vehicle, vehicles));
        PIN(Wish, steer::alignment(vehicle, vehicles));
        PIN(Wish, steer::cohesion(vehicle, vehicles));
        PIN(Wish, steer::separation(vehicle, neighbors, NeighborOptions<T>{}));
        PIN(Wish, steer::alignment(vehicle, neighbors, NeighborOptions<T>{}));
        PIN(Wish, steer::cohesion(vehicle, neighbors, NeighborOptions<T>{}));
        PIN(Wish, steer::avoid_agents(vehicle, vehicles));
        PIN(Wish, steer::avoid_agents(vehicle, neighbors, AvoidAgentsOptions<T>{}));
        PIN(Wish, steer::queue_behind(vehicle, vehicles));
        PIN(Wish, steer::queue_behind(vehicle, neighbors, QueueOptions<T>{}));
        PIN(void, steer::mark_agents(vehicle, vehicles, context));
        PIN(void, steer::mark_agents(vehicle, neighbors, context, DangerOptions<T>{}));
    }

    void pin_obstacles() {
        static_assert(RayCast<OwnRayCast<V>, V> && !RayCast<Obstacles<V>, V>);
        static_assert(CoverOf<Obstacles<V>, V> && CoverOf<std::vector<Sphere<V>>, V> && !CoverOf<int, V>);
        PIN(Wish, steer::avoid_obstacles(vehicle, obstacles));
        PIN(Wish, steer::avoid_obstacles(vehicle, world, AvoidObstaclesOptions<T>{}));
        PIN(Wish, steer::avoid_walls(vehicle, obstacles));
        PIN(Wish, steer::avoid_walls(vehicle, obstacles, AvoidWallsOptions<T>{}));
        PIN(Wish, steer::avoid_walls(vehicle, ray_cast));
        PIN(Wish, steer::avoid_walls(vehicle, ray_cast, AvoidWallsOptions<T>{}));
        PIN(std::optional<Contact<V>>, steer::collide(mover, point, obstacles));
        PIN(std::optional<Contact<V>>, steer::collide(mover, point, world));
        PIN(void, steer::mark_obstacles(vehicle, obstacles, context));
        PIN(void, steer::mark_obstacles(vehicle, world, context, DangerOptions<T>{}));
        PIN(std::optional<V>, steer::hiding_spot(vehicle, vehicle, obstacles));
        PIN(std::optional<V>, steer::hiding_spot(vehicle, vehicle, spheres, HideOptions<T>{}));
        PIN(Wish, steer::hide(vehicle, vehicle, obstacles));
        PIN(Wish, steer::hide(vehicle, vehicle, spheres, HideOptions<T>{}));
        PIN(Wish, steer::stay_within(vehicle, box));
        PIN(Wish, steer::stay_within(vehicle, box, StayWithinOptions<T>{}));
    }

    void pin_roaming() {
        PIN(Wish, steer::follow_path(vehicle, path, progress));
        PIN(Wish, steer::follow_path(vehicle, path, progress, FollowPathOptions<T>{}));
        PIN(Wish, steer::stay_on_path(vehicle, path, progress));
        PIN(Wish, steer::patrol(vehicle, points, patrol));
        PIN(Wish, steer::patrol(vehicle, points, patrol, PatrolOptions<T>{}));
        PIN(Wish, steer::wander(vehicle, wander, dt));
        PIN(Wish, steer::wander(vehicle, wander, dt, WanderOptions<V>{}));
    }

    void pin_jumps() {
        PIN(std::optional<Jump<V>>, steer::plan_jump(vehicle, point, point, point, 1));
        PIN(V, steer::jump_position(jump, 1));
        PIN(Wish, steer::run_up(vehicle, jump, dt));
        PIN(bool, steer::is_at_takeoff(vehicle, jump, dt));
    }

    static void pin_arrive_options_fields() {
        using Subject = ArriveOptions<T>;
        static_assert(has_fields<Subject>(FIELD(stop_radius, T), FIELD(slowing_radius, T)));
    }

    static void pin_leave_options_fields() {
        using Subject = LeaveOptions<T>;
        static_assert(has_fields<Subject>(FIELD(distance, std::optional<T>)));
    }

    static void pin_nearby_fields() {
        using Subject = Nearby<V>;
        static_assert(has_fields<Subject>(FIELD(grid, const NeighborGrid<V>*),
                                          FIELD(vehicles, std::span<const Vehicle<V>>)));
    }

    static void pin_avoid_agents_options_fields() {
        using Subject = AvoidAgentsOptions<T>;
        static_assert(has_fields<Subject>(FIELD(horizon, std::optional<T>), FIELD(margin, std::optional<T>),
                                          FIELD(range, std::optional<T>)));
    }

    static void pin_avoid_obstacles_options_fields() {
        using Subject = AvoidObstaclesOptions<T>;
        static_assert(
            has_fields<Subject>(FIELD(look_ahead, std::optional<T>), FIELD(margin, std::optional<T>)));
    }

    static void pin_avoid_walls_options_fields() {
        using Subject = AvoidWallsOptions<T>;
        static_assert(has_fields<Subject>(FIELD(look_ahead, std::optional<T>), FIELD(feeler_angle, T),
                                          FIELD(side_length, T)));
    }

    static void pin_contact_fields() {
        using Subject = Contact<V>;
        static_assert(has_fields<Subject>(FIELD(point, V), FIELD(normal, V), FIELD(impact_speed, T),
                                          FIELD(obstacle, ObstacleHandle)));
    }

    static void pin_danger_options_fields() {
        using Subject = DangerOptions<T>;
        static_assert(
            has_fields<Subject>(FIELD(look_ahead, std::optional<T>), FIELD(margin, std::optional<T>)));
    }

    static void pin_neighbor_options_fields() {
        using Subject = NeighborOptions<T>;
        static_assert(has_fields<Subject>(FIELD(range, std::optional<T>), FIELD(field_of_view, T)));
    }

    static void pin_flee_options_fields() {
        using Subject = FleeOptions<T>;
        static_assert(has_fields<Subject>(FIELD(panic_distance, T)));
    }

    static void pin_follow_leader_options_fields() {
        using Subject = FollowLeaderOptions<T>;
        static_assert(
            has_fields<Subject>(FIELD(distance, std::optional<T>), FIELD(margin, std::optional<T>)));
    }

    static void pin_interpose_options_fields() {
        using Subject = InterposeOptions<T>;
        static_assert(has_fields<Subject>(FIELD(share, T), FIELD(max_distance, T)));
    }

    static void pin_follow_path_options_fields() {
        using Subject = FollowPathOptions<T>;
        static_assert(has_fields<Subject>(FIELD(repeat, std::optional<Repeat>),
                                          FIELD(speed, std::optional<T>),
                                          FIELD(look_ahead, std::optional<T>)));
    }

    static void pin_pursue_options_fields() {
        using Subject = PursueOptions<T>;
        static_assert(has_fields<Subject>(FIELD(prediction, Prediction), FIELD(max_prediction, T),
                                          FIELD(lead_time, T)));
    }

    static void pin_evade_options_fields() {
        using Subject = EvadeOptions<T>;
        static_assert(has_fields<Subject>(FIELD(prediction, Prediction), FIELD(max_prediction, T),
                                          FIELD(lead_time, T), FIELD(panic_distance, T)));
    }

    static void pin_hide_options_fields() {
        using Subject = HideOptions<T>;
        static_assert(has_fields<Subject>(FIELD(range, std::optional<T>), FIELD(margin, std::optional<T>),
                                          FIELD(berth, std::optional<T>), FIELD(panic_distance, T)));
    }

    static void pin_jump_fields() {
        using Subject = Jump<V>;
        static_assert(
            has_fields<Subject>(FIELD(takeoff, V), FIELD(velocity, V), FIELD(time, T), FIELD(gravity, V)));
    }

    static void pin_orbit_options_fields() {
        using Subject = OrbitOptions<V>;
        static_assert(has_fields<Subject>(FIELD(speed, std::optional<T>), FIELD(clockwise, bool),
                                          FIELD(plane_normal, V)));
    }

    static void pin_keep_distance_options_fields() {
        using Subject = KeepDistanceOptions<T>;
        static_assert(has_fields<Subject>(FIELD(tolerance, T)));
    }

    static void pin_patrol_fields() {
        using Subject = Patrol;
        static_assert(
            has_fields<Subject>(FIELD(next, std::size_t), FIELD(reversed, bool), FIELD(finished, bool)));
        static_assert(std::is_trivially_copyable_v<Subject>);
    }

    static void pin_patrol_options_fields() {
        using Subject = PatrolOptions<T>;
        static_assert(has_fields<Subject>(FIELD(repeat, Repeat), FIELD(arrival_distance, std::optional<T>)));
    }

    static void pin_queue_options_fields() {
        using Subject = QueueOptions<T>;
        static_assert(has_fields<Subject>(FIELD(gap, std::optional<T>), FIELD(range, std::optional<T>)));
    }

    static void pin_stay_within_options_fields() {
        using Subject = StayWithinOptions<T>;
        static_assert(has_fields<Subject>(FIELD(margin, std::optional<T>)));
    }

    static void pin_wander_fields() {
        using Subject = Wander<V>;
        static_assert(has_fields<Subject>(FIELD(random, Random), FIELD(heading, V), FIELD(target, V)));
        static_assert(std::is_trivially_copyable_v<Subject>);
    }

    static void pin_wander_options_fields() {
        using Subject = WanderOptions<V>;
        static_assert(has_fields<Subject>(FIELD(speed, std::optional<T>), FIELD(turn_rate, std::optional<T>),
                                          FIELD(jitter, T), FIELD(plane_normal, V)));
    }
};

PIN_IN_2D(BehaviorsPins);
PIN_IN_3D(BehaviorsPins);

}  // namespace pins
