#pragma once

// Draws why a vehicle does what it does. Give each function the options that you give its behavior.

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include <steer/agent/blender.hpp>
#include <steer/behaviors/avoid_walls.hpp>
#include <steer/behaviors/flocking.hpp>
#include <steer/behaviors/pursue.hpp>
#include <steer/debug/sink.hpp>
#include <steer/geometry/path.hpp>
#include <steer/groups/crowd.hpp>

namespace steer {
namespace detail::inline STEER_ISA {

// The end of the line for a velocity. It is drawn from the center, with the top speed six radii long.
template <Vector V>
V drawn_tip(const Vehicle<V>& vehicle, V velocity) {
    return vehicle.position +
           (vehicle.max_speed > 0 ? velocity * (6 * vehicle.radius / vehicle.max_speed) : V(0));
}

// Draws a sweep as far as its hit, and passes the hit on.
template <Vector V, DebugSinkOf<V> Sink>
std::optional<Hit<V>> drawn_cast(Sink& sink, const Sweep<V>& sweep, const std::optional<Hit<V>>& hit) {
    const V end = hit ? sweep.from + unit(sweep.to - sweep.from) * hit->distance : sweep.to;
    sink.line(sweep.from, end, DebugRole::feeler);
    // A ray has no radius, so its mark is sized by its length.
    if (hit) sink.circle(end, greater(sweep.radius, hit->distance / 32), DebugRole::hit);
    return hit;
}

}  // namespace detail::inline STEER_ISA

/// Obstacles that draw each cast that is made at them. Give them to any behavior in place of the real ones.
template <Vector V, ObstaclesOf<V> Set, DebugSinkOf<V> Sink>
struct DrawnObstacles {
    const Set& obstacles;  ///< The real obstacles, borrowed.
    Sink& sink;            ///< Where the casts are drawn, borrowed.
};

/// Casts at the real obstacles, and draws the sweep and its hit.
template <Vector V, class Set, class Sink>
std::optional<Hit<V>> cast(const DrawnObstacles<V, Set, Sink>& drawn, const Sweep<V>& sweep) {
    return detail::drawn_cast(drawn.sink, sweep, cast(drawn.obstacles, sweep));
}

/// The nearest point of the real obstacles within the reach. It draws nothing.
template <Vector V, class Set, class Sink>
std::optional<Hit<V>> nearest(const DrawnObstacles<V, Set, Sink>& drawn, V point, Scalar<V> reach) {
    return nearest(drawn.obstacles, point, reach);
}

/// Draws the vehicle's velocity, the wished velocity, and the point to stop at.
template <AnyEntity E, DebugSinkOf<VectorOf<E>> Sink>
void draw_wish(Sink& sink, const E& entity, const Steering<VectorOf<E>>& wish) {
    const Vehicle<VectorOf<E>>& vehicle = as_vehicle(entity);
    sink.line(vehicle.position, detail::drawn_tip(vehicle, vehicle.velocity), DebugRole::velocity);
    if (!(wish.strength > 0)) return;
    sink.line(vehicle.position, detail::drawn_tip(vehicle, wish.velocity), DebugRole::wish);
    if (wish.stop) sink.circle(vehicle.position + *wish.stop, vehicle.radius / 2, DebugRole::wish);
}

/// Draws each entry of a `Blender` that had a say, with its name and share.
template <AnyEntity E, DebugSinkOf<VectorOf<E>> Sink>
void draw_blend(Sink& sink, const E& entity, Given<std::span<const Contribution<VectorOf<E>>>> report) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    for (const auto& [name, wish, share] : report) {
        if (!(share > 0)) continue;
        const V tip = detail::drawn_tip(vehicle, wish.velocity);
        sink.line(vehicle.position, tip, DebugRole::wish);
        sink.text(tip, std::string(name) + " " + std::to_string(std::lround(100 * share)) + "%",
                  DebugRole::wish);
    }
}

/// Draws the feelers of `avoid_walls` and their hits, using your own ray cast.
template <AnyEntity E, DebugSinkOf<VectorOf<E>> Sink, RayCast<VectorOf<E>> Cast>
void draw_feelers(Sink& sink, const E& entity, const Cast& ray_cast,
                  const AvoidWallsOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    avoid_walls(
        entity,
        [&](V from, V to) {
            return detail::drawn_cast<V>(sink, {from, to}, ray_cast(from, to));
        },
        options);
}

/// Draws the feelers of `avoid_walls` and their hits on the obstacles.
template <AnyEntity E, DebugSinkOf<VectorOf<E>> Sink, ObstaclesOf<VectorOf<E>> Set>
void draw_feelers(Sink& sink, const E& entity, const Set& obstacles,
                  const AvoidWallsOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    avoid_walls(entity, DrawnObstacles<V, Set, Sink>{obstacles, sink}, options);
}

/// Draws the sweep of `avoid_obstacles`, and each way around that it tries.
template <AnyEntity E, DebugSinkOf<VectorOf<E>> Sink, ObstaclesOf<VectorOf<E>> Set>
void draw_sweeps(Sink& sink, const E& entity, const Set& obstacles,
                 const AvoidObstaclesOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    avoid_obstacles(entity, DrawnObstacles<V, Set, Sink>{obstacles, sink}, options);
}

/// Draws where `pursue` expects the prey.
template <AnyEntity E, DebugSinkOf<VectorOf<E>> Sink, EntityOf<VectorOf<E>> Other = Vehicle<VectorOf<E>>>
void draw_prediction(Sink& sink, const E& entity, const Other& prey_entity,
                     const PursueOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const Vehicle<V>& prey = as_vehicle(prey_entity);
    const V point = pursuit_point(vehicle, prey, options);
    sink.line(prey.position, point, DebugRole::prediction);
    sink.circle(point, prey.radius, DebugRole::prediction);
}

/// Draws the range of `alignment` and `cohesion`, and a line to each neighbor that they see. For
/// `separation`, give its range in the options.
template <AnyEntity E, DebugSinkOf<VectorOf<E>> Sink, VehiclesOf<VectorOf<E>> Others>
void draw_neighbors(Sink& sink, const E& entity, const Others& others,
                    const NeighborOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const auto radius = detail::neighbor_radius(vehicle, options);
    sink.circle(vehicle.position, radius, DebugRole::range);
    detail::Company company(entity, vehicle, others);
    detail::for_each_seen(
        company, radius, options.field_of_view, [&](const Vehicle<V>&, const Neighbor<V>& neighbor) {
            sink.line(vehicle.position, vehicle.position + neighbor.offset, DebugRole::range);
        });
}

/// Draws a path's center line.
template <Vector V, DebugSinkOf<V> Sink>
void draw_path(Sink& sink, const Path<V>& path) {
    const auto points = path.points();
    for (std::size_t i = 1; i < points.size(); ++i) sink.line(points[i - 1], points[i], DebugRole::path);
    if (path.closed() && !path.empty() && points.back() != points.front())
        sink.line(points.back(), points.front(), DebugRole::path);
}

/// Draws what is left of a route, from the vehicle on.
template <AnyEntity E, DebugSinkOf<VectorOf<E>> Sink>
void draw_route(Sink& sink, const E& entity, const Route<VectorOf<E>>& route) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    for (V from = vehicle.position; const V& to : route.ahead()) {
        sink.line(from, to, DebugRole::path);
        from = to;
    }
}

/// Draws a crowd agent's box, if it has one, and the way that it has yet to go.
template <Vector V, DebugSinkOf<V> Sink>
void draw_way(Sink& sink, const Crowd<V>& crowd, AgentHandle handle) {
    const CrowdAgent<V>* agent = crowd.find_agent(handle);
    if (!agent) return;
    if constexpr (Vector2<V>) {
        const auto outline = corners(body(*agent));
        for (std::size_t i = 0; i < outline.size() && agent->box.width > 0; ++i)
            sink.line(outline[i], outline[(i + 1) % outline.size()], DebugRole::range);
    }
    const OrderProgress<V> progress = *crowd.progress(handle);
    for (V from = agent->vehicle.position; const V& to : progress.ahead) {
        sink.line(from, to, DebugRole::path);
        from = to;
    }
}

/// Draws a crowd agent's sight range, its velocity, and the lines that the tip of the velocity may not cross.
template <AnyEntity E, DebugSinkOf<VectorOf<E>> Sink>
void draw_limits(Sink& sink, const E& entity, const CrowdLimits<VectorOf<E>>& limits) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    sink.circle(vehicle.position, vehicle.radius + limits.sight, DebugRole::range);
    draw_wish(sink, vehicle, Steering<V>{});
    for (const auto [normal, limit] : limits.planes) {
        if (limit >= vehicle.max_speed) continue;
        const V foot = detail::drawn_tip(vehicle, normal * limit);
        const V along = perpendicular(normal) * (2 * vehicle.radius);
        sink.line(foot - along, foot + along, DebugRole::limit);
    }
}

}  // namespace steer
