#pragma once

// Separation, alignment and cohesion, from Reynolds, "Flocks, Herds, and Schools" (1987). These steer one
// vehicle at a time and blend with anything. For thousands of boids, use `Flock`.

#include <optional>

#include <steer/agent/blend.hpp>
#include <steer/behaviors/neighbors.hpp>

namespace steer {

/// Which vehicles count as neighbors for `separation`, `alignment` and `cohesion`.
template <Real T>
struct NeighborOptions {
    /// The greatest distance between centers. By default 3 radii for `separation` and 8 for the others.
    /// Larger heeds more neighbors, and costs more on a grid.
    std::optional<T> range{};
    /// The whole angle of view in radians, centered on the way the vehicle moves. Narrower ignores those
    /// behind.
    T field_of_view = 2 * pi<T>;
};

namespace detail::inline STEER_ISA {

// The default range of alignment and cohesion, in radii.
inline constexpr int neighbor_range_in_radii = 8;

template <Vector V>
Scalar<V> neighbor_radius(const Vehicle<V>& vehicle, const NeighborOptions<Scalar<V>>& options) {
    return options.range.value_or(neighbor_range_in_radii * vehicle.radius);
}

// Calls visit(other, neighbor) for each other vehicle within the radius and the field of view.
template <Vector V, EntityOf<V> E, VehiclesOf<V> Others,
          std::invocable<const Vehicle<V>&, const Neighbor<V>&> Visit>
void for_each_seen(Company<V, E, Others>& company, Scalar<V> radius, Scalar<V> field_of_view,
                   const Visit& visit) {
    if (field_of_view >= 2 * pi<Scalar<V>>) return company.for_each(radius, visit);
    const V forward = course(company.vehicle());
    const auto least_cosine = sin_cos(field_of_view / 2).cos;
    company.for_each(radius, [&](const Vehicle<V>& other, const Neighbor<V>& neighbor) {
        if (detail::dot(neighbor.offset, forward) >= least_cosine * neighbor.distance) visit(other, neighbor);
    });
}

// A wish that adds a push to the current velocity, so that it does not brake. The push's length, up to 1, is
// the strength.
template <Vector V>
Steering<V> nudge(const Vehicle<V>& vehicle, V push) {
    if (push == V(0)) return {};
    return {vehicle.velocity + unit(push) * vehicle.max_speed, lesser(magnitude(push), 1)};
}

}  // namespace detail::inline STEER_ISA

/// Keeps apart from neighbors: faintly at the range, and at full strength from half of the range, or shortly
/// before they would touch.
template <AnyEntity E, VehiclesOf<VectorOf<E>> Others>
Steering<VectorOf<E>> separation(const E& entity, const Others& others,
                                 const NeighborOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const T radius = options.range.value_or(3 * vehicle.radius);
    detail::Company company(entity, vehicle, others);
    V push(0);
    const auto add_push = [&](const Vehicle<V>& other, const Neighbor<V>& neighbor) {
        // The floor keeps the push finite for a neighbor on the same spot.
        const T relative_distance = detail::greater(detail::share(neighbor.distance, radius), T(0.01));
        // Within a radius of touching, the push stiffens, so that it can hold up a crowd that presses on it.
        constexpr T stiffness = 20;
        const T elbow_room = detail::lesser(radius, 2 * vehicle.radius + other.radius);
        const T intrusion = detail::share(elbow_room - neighbor.distance, 2 * vehicle.radius);
        push += company.away_from(neighbor) *
                (1 / relative_distance - 1 + stiffness * intrusion * intrusion * intrusion);
    };
    detail::for_each_seen(company, radius, options.field_of_view, add_push);
    return detail::nudge(vehicle, push);
}

/// Takes on the neighbors' mean heading at their mean speed, so a disordered group does not slow to a halt.
/// No opinion without neighbors.
template <AnyEntity E, VehiclesOf<VectorOf<E>> Others>
Steering<VectorOf<E>> alignment(const E& entity, const Others& others,
                                const NeighborOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    detail::Company company(entity, vehicle, others);
    V velocities(0);
    Scalar<V> speeds = 0;
    Scalar<V> count = 0;
    detail::for_each_seen(company, detail::neighbor_radius(vehicle, options), options.field_of_view,
                          [&](const Vehicle<V>& other, const Neighbor<V>&) {
                              velocities += other.velocity;
                              speeds += magnitude(other.velocity);
                              ++count;
                          });
    if (count == 0) return {};
    return {unit(velocities, course(vehicle)) * detail::lesser(speeds / count, vehicle.max_speed), 1};
}

/// Drifts toward the neighbors' center, more strongly the farther off the center is. No opinion without
/// neighbors.
template <AnyEntity E, VehiclesOf<VectorOf<E>> Others>
Steering<VectorOf<E>> cohesion(const E& entity, const Others& others,
                               const NeighborOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const auto radius = detail::neighbor_radius(vehicle, options);
    detail::Company company(entity, vehicle, others);
    detail::Mean<V> offset;
    detail::for_each_seen(
        company, radius, options.field_of_view,
        [&](const Vehicle<V>&, const Neighbor<V>& neighbor) { offset.add(neighbor.offset, 1); });
    const auto full_strength_distance =
        is_finite(radius) ? radius : detail::neighbor_range_in_radii * vehicle.radius;
    return detail::nudge(vehicle,
                         unit(offset.value) * detail::share(magnitude(offset.value), full_strength_distance));
}

}  // namespace steer
