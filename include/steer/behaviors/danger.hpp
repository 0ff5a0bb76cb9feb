#pragma once

// Danger from obstacles and vehicles, for context steering. Call these after adding interest, so that they
// look no farther than the goals.

#include <concepts>
#include <cstddef>
#include <optional>
#include <span>

#include <steer/agent/context.hpp>
#include <steer/agent/prediction.hpp>
#include <steer/behaviors/avoid_obstacles.hpp>
#include <steer/behaviors/detail/slot_danger.hpp>
#include <steer/behaviors/neighbors.hpp>

namespace steer {

/// Options of `mark_obstacles` and `mark_agents`.
template <Real T>
struct DangerOptions {
    /// The distance to look along each slot, held to `Context::range`. By default twice the stopping distance
    /// from top speed, and six radii. Longer turns earlier, but sees fewer gaps as open.
    std::optional<T> look_ahead{};
    /// The distance to keep beside the body, also at a goal. Half a radius by default. Larger passes more
    /// safely, but closes narrow gaps.
    std::optional<T> margin{};
};

namespace detail::inline STEER_ISA {

// The distance to look ahead. It follows the top speed, not the present one, or danger would come and go as
// the vehicle brakes for it.
template <Vector V>
Scalar<V> danger_reach(const Vehicle<V>& vehicle, const DangerOptions<Scalar<V>>& options) {
    if (!(max_acceleration(vehicle) > 0)) return 0;
    return options.look_ahead.value_or(look_ahead(vehicle, vehicle.max_speed) + 3 * vehicle.radius);
}

}  // namespace detail::inline STEER_ISA

/// Marks the directions that lead into obstacles, by sweeping the body along each slot. The danger is how
/// deep the body would end up behind the surface that it hits. So it fades to nothing at a glancing touch,
/// and is full for a wall at half the look-ahead. If the vehicle is about to touch one all the same, it
/// is pushed off.
template <AnyEntity E, ObstaclesOf<VectorOf<E>> Set, std::size_t Count>
void mark_obstacles(const E& entity, const Set& obstacles, Context<VectorOf<E>, Count>& context,
                    const DangerOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const T reach = detail::lesser(detail::danger_reach(vehicle, options), context.range());
    const T margin = options.margin.value_or(vehicle.radius / 2);
    const Sphere<V> body{vehicle.position, vehicle.radius + margin};
    const T duration = vehicle.max_speed > 0 ? reach / vehicle.max_speed : 0;
    if constexpr (std::derived_from<Set, Obstacles<V>>) {
        const T farthest = reach + body.radius + obstacles.speed_bound() * duration;
        detail::SlotDanger<V, Count> danger(context, body, reach, duration);
        obstacles.for_each_near(body.center, farthest, [&](const Shape<V>& shape, ObstacleHandle handle) {
            danger.add_obstacle(shape, detail::OneOf<V>{obstacles, shape, handle},
                                detail::velocity_of(obstacles, handle));
        });
        danger.mark(context);
    } else if constexpr (ShapeRange<Set, V>) {
        detail::SlotDanger<V, Count> danger(context, body, reach, duration);
        for (const auto& shape : obstacles) danger.add_obstacle(shape, std::span(&shape, 1), V(0));
        danger.mark(context);
    } else if (nearest(obstacles, body.center, reach + body.radius)) {
        context.add_danger([&](V direction) {
            const V way = direction * reach;
            const auto hit = cast(obstacles, Sweep<V>{body.center, body.center + way, body.radius});
            return detail::danger_of(hit, way, reach);
        });
    }
    if (!(max_acceleration(vehicle) > 0)) return;
    // The slots know nothing of momentum, and a heading between two safe ones need not be safe.
    Steering<V> reflex =
        detail::keep_off(vehicle, obstacles, detail::look_out(vehicle, obstacles, margin, {}), {});
    reflex.velocity = limited(reflex.velocity, vehicle.max_speed);
    context.add_override(reflex);
}

/// Marks the directions that lead into other vehicles, by trying each slot at top speed against their
/// velocities. The danger grows the closer and the sooner the two would pass.
template <AnyEntity E, VehiclesOf<VectorOf<E>> Others, std::size_t Count>
void mark_agents(const E& entity, const Others& others, Context<VectorOf<E>, Count>& context,
                 const DangerOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    if (!(vehicle.max_speed > 0)) return;
    const T reach = detail::danger_reach(vehicle, options);
    const T way = detail::lesser(reach, context.range());
    const T margin = options.margin.value_or(vehicle.radius / 2);
    // A plain range is read whole anyway, so there even a much faster or larger vehicle is seen in time.
    const T radius = detail::OnGrid<Others, V> ? 2 * (reach + vehicle.radius) + margin : unlimited<T>;
    detail::SlotDanger<V, Count> danger(context, {vehicle.position, vehicle.radius + margin}, way,
                                        way / vehicle.max_speed);
    detail::Company(entity, vehicle, others)
        .for_each(radius, [&](const Vehicle<V>& other, const Neighbor<V>& neighbor) {
            danger.add_vehicle(neighbor.offset, other, margin);
        });
    danger.mark(context);
}

}  // namespace steer
