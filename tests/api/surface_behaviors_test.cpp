// The public API of behaviors/, driving/ and debug/.
// These functions only have to COMPILE, and are never run. surface.hpp has the rules.
#include <steer/debug/draw.hpp>
#include <string_view>

#include "surface.hpp"

namespace surface {
namespace {

[[maybe_unused]] void going_and_facing(Results& out, const Body& me, V v) {
    out.wish = steer::seek(me, {1, 0});
    out.wish = steer::flee(me, {1, 0});
    out.wish = steer::flee(me, v, steer::FleeOptions<float>{.panic_distance = 1});
    const steer::ArriveOptions<float> gently{.stop_radius = 1, .slowing_radius = 2};
    out.wish = steer::arrive(me, {1, 0});
    out.wish = steer::arrive(me, v, gently);
    out.flag = steer::has_arrived(me, {1, 0}) && steer::has_arrived(me, v, gently);
    out.wish = steer::leave(me, {1, 0});
    out.wish = steer::leave(me, v, steer::LeaveOptions<float>{.distance = 1});
    out.wish = steer::match_velocity(me, {1, 0});
    out.wish = steer::stay_within(me, out.box);
    out.wish = steer::stay_within(me, out.box, steer::StayWithinOptions<float>{.margin = 1});
    out.wish = steer::face(me, {1, 0});
    out.wish = steer::match_facing(me, {1, 0});
    out.wish = steer::look_where_going(me);
}

[[maybe_unused]] void chasing(Results& out, const Body& me, const Body& other) {
    const steer::PursueOptions<float> aim{
        .prediction = steer::Prediction::intercept, .max_prediction = 1, .lead_time = 1};
    out.wish = steer::pursue(me, other);
    out.wish = steer::pursue(me, other, aim);
    out.wish = steer::pursue(me, other, {.prediction = steer::Prediction::distance});
    out.point = steer::pursuit_point(me, other) + steer::pursuit_point(me, other, aim);
    out.wish = steer::evade(me, other);
    out.wish = steer::evade(me, other,
                            steer::EvadeOptions<float>{.prediction = steer::Prediction::fixed,
                                                       .max_prediction = 1,
                                                       .lead_time = 1,
                                                       .panic_distance = 1});
    out.wish = steer::home_in(me, {1, 0});
    out.wish = steer::offset_pursuit(me, other, {1, 0});
    out.point = steer::offset_point(other, {1, 0});
    out.wish = steer::follow_leader(me, other);
    out.wish = steer::follow_leader(me, other, steer::FollowLeaderOptions<float>{.distance = 1, .margin = 1});
    out.wish = steer::interpose(me, other, other);
    out.wish =
        steer::interpose(me, other, other, steer::InterposeOptions<float>{.share = 1, .max_distance = 1});
}

[[maybe_unused]] void roaming_and_jumping(Results& out, const Body& me, V v, float dt) {
    steer::Wander<V> roaming{.random = {7}};
    out.wish = steer::wander(me, roaming, dt);
    out.wish = steer::wander(
        me, roaming, dt, steer::WanderOptions<V>{.speed = 1, .turn_rate = 1, .jitter = 1, .plane_normal = v});
    out.wish = steer::orbit(me, {1, 0}, 5);
    out.wish =
        steer::orbit(me, v, 5, steer::OrbitOptions<V>{.speed = 1, .clockwise = true, .plane_normal = v});
    out.wish = steer::keep_distance(me, {1, 0}, 5);
    out.wish = steer::keep_distance(me, v, 5, steer::KeepDistanceOptions<float>{.tolerance = 1});

    [[maybe_unused]] const std::optional<steer::Jump<V>> planned =
        steer::plan_jump(me, {1, 0}, {3, 0}, {0, -10}, 5);
    const steer::Jump<V> jump{.takeoff = v, .velocity = v, .time = 1, .gravity = v};
    out.wish = steer::run_up(me, jump, dt);
    out.flag = steer::is_at_takeoff(me, jump, dt);
    out.point = steer::jump_position(jump, 1);
}

template <class Set>
void among_obstacles(Results& out, Body& me, const Body& threat, const Set& obstacles,
                     steer::Context<V>& context) {
    out.wish = steer::avoid_obstacles(me, obstacles);
    out.wish = steer::avoid_obstacles(me, obstacles,
                                      steer::AvoidObstaclesOptions<float>{.look_ahead = 1, .margin = 1});
    out.wish = steer::avoid_walls(me, obstacles);
    out.wish = steer::avoid_walls(
        me, obstacles, steer::AvoidWallsOptions<float>{.look_ahead = 1, .feeler_angle = 1, .side_length = 1});
    const steer::HideOptions<float> wary{.range = 1, .margin = 1, .berth = 1, .panic_distance = 1};
    out.wish = steer::hide(me, threat, obstacles);
    out.wish = steer::hide(me, threat, obstacles, wary);
    out.maybe_point = steer::hiding_spot(me, threat, obstacles);
    out.maybe_point = steer::hiding_spot(me, threat, obstacles, wary);
    steer::mark_obstacles(me, obstacles, context);
    steer::mark_obstacles(me, obstacles, context, steer::DangerOptions<float>{.look_ahead = 1, .margin = 1});
    [[maybe_unused]] const std::optional<steer::Contact<V>> contact = steer::collide(me, {0, 0}, obstacles);
}

[[maybe_unused]] void kinds_of_obstacles(Results& out, Body& me, const Level& level,
                                         const std::vector<steer::Circle<V>>& rocks,
                                         steer::Context<V>& context, V v) {
    among_obstacles(out, me, out.body, level, context);
    among_obstacles(out, me, out.body, rocks, context);
    out.wish = steer::avoid_obstacles(me, OwnWorld{});
    const auto ray_cast = [](V from, V to) { return own_ray_cast(from, to); };
    out.wish = steer::avoid_walls(me, ray_cast);
    out.wish = steer::avoid_walls(me, ray_cast, {.look_ahead = 1});
    [[maybe_unused]] const steer::Contact<V> contact{
        .point = v, .normal = v, .impact_speed = 1, .obstacle = steer::ObstacleHandle{}};
}

template <class Others>
void among_others(Results& out, const Body& me, const Others& others, steer::Context<V>& context) {
    const steer::NeighborOptions<float> sight{.range = 1, .field_of_view = 1};
    out.wish = steer::separation(me, others);
    out.wish = steer::separation(me, others, sight);
    out.wish = steer::alignment(me, others);
    out.wish = steer::alignment(me, others, sight);
    out.wish = steer::cohesion(me, others);
    out.wish = steer::cohesion(me, others, sight);
    out.wish = steer::avoid_agents(me, others);
    out.wish = steer::avoid_agents(me, others,
                                   steer::AvoidAgentsOptions<float>{.horizon = 1, .margin = 1, .range = 1});
    out.wish = steer::queue_behind(me, others);
    out.wish = steer::queue_behind(me, others, steer::QueueOptions<float>{.gap = 1, .range = 1});
    steer::mark_agents(me, others, context);
    steer::mark_agents(me, others, context, {.margin = 1});
}

[[maybe_unused]] void kinds_of_others(Results& out, const std::vector<Body>& herd,
                                      const steer::NeighborGrid<V>& grid, steer::Context<V>& context) {
    among_others(out, herd[0], herd, context);
    among_others(out, herd[0], steer::nearby(grid, herd), context);
}

[[maybe_unused]] void following_paths(Results& out, const Body& me, const steer::Path<V>& path,
                                      steer::PathProgress<float>& progress, const std::vector<V>& waypoints) {
    out.wish = steer::follow_path(me, path, progress);
    out.wish = steer::follow_path(
        me, path, progress,
        steer::FollowPathOptions<float>{.repeat = steer::Repeat::once, .speed = 1, .look_ahead = 1});
    out.wish = steer::stay_on_path(me, path, progress);
    steer::Patrol round{.next = 0, .reversed = false, .finished = false};
    out.wish = steer::patrol(me, waypoints, round);
    out.wish =
        steer::patrol(me, waypoints, round,
                      steer::PatrolOptions<float>{.repeat = steer::Repeat::loop, .arrival_distance = 1});
}

[[maybe_unused]] void cars(Results& out, const Level& level, V v, float dt) {
    steer::ArcadeCar<V> arcade{.position = v,
                               .heading = 0,
                               .speed = 0,
                               .length = 1,
                               .width = 1,
                               .max_speed = 1,
                               .max_reverse_speed = 1,
                               .engine = 1,
                               .brakes = 1,
                               .reverse_engine = 1,
                               .drag = 1,
                               .turn_radius = 1};
    steer::BicycleCar<V> bicycle{.position = v,
                                 .heading = 0,
                                 .speed = 0,
                                 .wheel_angle = 0,
                                 .length = 1,
                                 .width = 1,
                                 .max_speed = 1,
                                 .max_reverse_speed = 1,
                                 .engine = 1,
                                 .grip = 1,
                                 .wheelbase = 1,
                                 .steering_lock = 1,
                                 .steering_rate = 1};
    steer::Chassis<V> car{.position = v,
                          .heading = 0,
                          .speed = 0,
                          .length = 1,
                          .width = 1,
                          .center_offset = 0,
                          .max_speed = 1,
                          .max_reverse_speed = 1,
                          .engine = 1,
                          .brakes = 1,
                          .reverse_engine = 1,
                          .drag = 1,
                          .grip = 1,
                          .turn_radius = 1,
                          .steering_lock = 1,
                          .steering_rate = 1};
    const steer::Controls<float> controls{.throttle = 1, .brake = 0, .steering = 0};
    const std::vector<steer::OrientedBox<V>> bodies{steer::body(car)};
    out.body = steer::vehicle(car);
    car = steer::chassis(arcade);
    car = steer::chassis(bicycle);
    steer::advance(arcade, controls, dt);
    steer::advance(bicycle, controls, dt);
    std::optional<steer::Crash<V>> crash = steer::advance(arcade, controls, dt, level);
    crash =
        steer::advance(bicycle, controls, dt, level, steer::CrashOptions<V>{.cars = bodies, .slide = true});
    crash = steer::Crash<V>{
        .point = v, .normal = v, .impact_speed = 1, .obstacle = steer::ObstacleHandle{}, .car = out.count};
}

[[maybe_unused]] void driving(Results& out, steer::Controls<float>& controls, const steer::Chassis<V>& car,
                              const steer::Path<V>& track, const std::vector<steer::Chassis<V>>& rivals,
                              float dt) {
    steer::Driver<V> driver{.stuck = false, .parked = false};
    controls = steer::drive(car, out.wish, driver, dt);

    const steer::RacingLineOptions<float> roomy{.margin = 1};
    const steer::Path<V> line = steer::racing_line(track, car, roomy);
    const steer::SpeedPlan<V> plan(steer::racing_line(track, car), car);
    const steer::SpeedPlan<V> careful(line, car, steer::SpeedPlanOptions<float>{.grip_share = 1});
    out.number = careful.speed_at(plan.path().length());
    steer::PathProgress<float> progress;
    controls = steer::drive_path(car, plan, progress, dt);

    steer::Circuit<V> circuit{.track = track, .line = plan, .left_lane = plan, .right_lane = plan};
    circuit = steer::plan_circuit(track, car);
    circuit = steer::plan_circuit(track, car, roomy);
    steer::Racer<float> racer{.progress = progress};
    controls = steer::race(car, circuit, rivals, racer, dt);
}

struct Sink {
    void line(V, V, steer::DebugRole) {}
    void circle(V, float, steer::DebugRole) {}
    void text(V, std::string_view, steer::DebugRole) {}
};

[[maybe_unused]] void drawing(Sink& sink, const Body& me, const Level& level, const std::vector<Body>& herd,
                              const steer::Path<V>& path, const steer::Route<V>& route,
                              const steer::CrowdLimits<V>& limits) {
    using Role = steer::DebugRole;
    for (const Role role : {Role::velocity, Role::wish, Role::feeler, Role::hit, Role::prediction, Role::path,
                            Role::range, Role::limit})
        sink.circle(me.position, 1, role);
    steer::draw_wish(sink, me, Wish{});
    steer::draw_blend(sink, me, std::vector<steer::Contribution<V>>{});
    steer::draw_feelers(sink, me, level);
    steer::draw_feelers(sink, me, [](V from, V to) { return own_ray_cast(from, to); }, {.look_ahead = 1});
    steer::draw_sweeps(sink, me, level);
    steer::draw_sweeps(sink, me, level, {.margin = 1});
    steer::draw_prediction(sink, me, herd[0]);
    steer::draw_prediction(sink, me, herd[0], {.max_prediction = 1});
    steer::draw_neighbors(sink, me, herd);
    steer::draw_neighbors(sink, me, herd, {.range = 1});
    steer::draw_path(sink, path);
    steer::draw_route(sink, me, route);
    steer::draw_limits(sink, me, limits);
}

}  // namespace
}  // namespace surface
