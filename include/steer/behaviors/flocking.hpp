#pragma once

// Reynolds' three rules for one vehicle at a time, to blend with anything. For thousands, use `Flock`.

#include <optional>

#include <steer/agent/blend.hpp>
#include <steer/behaviors/neighbors.hpp>

namespace steer {

template <Real T>
struct NeighborOptions {
    std::optional<T> range{};     // between centers; by default 3 body radii for separation and 8 otherwise
    T field_of_view = 2 * pi<T>;  // the whole angle, centered on the way it moves
};

namespace detail {

template <Vector V>
Scalar<V> neighbor_radius(const Vehicle<V>& vehicle, const NeighborOptions<Scalar<V>>& options) {
    return options.range.value_or(8 * vehicle.radius);
}

template <Vector V, VehiclesOf<V> Others, class Visit>
void for_each_seen(const Vehicle<V>& vehicle, const Others& others, Scalar<V> radius, Scalar<V> field_of_view,
                   const Visit& visit) {
    if (field_of_view >= 2 * pi<Scalar<V>>) return for_each_other(vehicle, others, radius, visit);
    const V forward = course(vehicle);
    const auto edge = sin_cos(field_of_view / 2).cos;
    for_each_other(vehicle, others, radius, [&](const Vehicle<V>& other, const Neighbor<V>& neighbor) {
        if (detail::dot(neighbor.offset, forward) >= edge * neighbor.distance) visit(other, neighbor);
    });
}

// A push on top of the current velocity, so that it does not brake. Its length, up to 1, is the strength.
template <Vector V>
Steering<V> nudge(const Vehicle<V>& vehicle, V push) {
    if (push == V(0)) return {};
    return {vehicle.velocity + unit(push) * vehicle.max_speed, lesser(magnitude(push), 1)};
}

}  // namespace detail

// Keeps apart from neighbors: faintly at the range, and at full strength from half of it.
template <Vector V, VehiclesOf<V> Others>
Steering<V> separation(const Vehicle<V>& vehicle, const Others& others,
                       const NeighborOptions<Scalar<V>>& options = {}) {
    const auto radius = options.range.value_or(3 * vehicle.radius);
    auto away_from = detail::away_from(vehicle, others);
    V push(0);
    detail::for_each_seen(
        vehicle, others, radius, options.field_of_view, [&](const Vehicle<V>&, const Neighbor<V>& neighbor) {
            const auto nearness = detail::greater(detail::share(neighbor.distance, radius), Scalar<V>(0.01));
            push += away_from(neighbor) * (1 / nearness - 1);
        });
    return detail::nudge(vehicle, push);
}

// Takes on the neighbors' mean heading, at their mean speed, so a disordered group does not slow to a halt.
template <Vector V, VehiclesOf<V> Others>
Steering<V> alignment(const Vehicle<V>& vehicle, const Others& others,
                      const NeighborOptions<Scalar<V>>& options = {}) {
    V velocities(0);
    Scalar<V> speeds = 0;
    Scalar<V> count = 0;
    detail::for_each_seen(vehicle, others, detail::neighbor_radius(vehicle, options), options.field_of_view,
                          [&](const Vehicle<V>& other, const Neighbor<V>&) {
                              velocities += other.velocity;
                              speeds += magnitude(other.velocity);
                              ++count;
                          });
    if (count == 0) return {};
    return {unit(velocities, course(vehicle)) * detail::lesser(speeds / count, vehicle.max_speed), 1};
}

// Drifts toward the neighbors' center, more strongly the farther off it is.
template <Vector V, VehiclesOf<V> Others>
Steering<V> cohesion(const Vehicle<V>& vehicle, const Others& others,
                     const NeighborOptions<Scalar<V>>& options = {}) {
    const auto radius = detail::neighbor_radius(vehicle, options);
    detail::Mean<V> offset;
    detail::for_each_seen(
        vehicle, others, radius, options.field_of_view,
        [&](const Vehicle<V>&, const Neighbor<V>& neighbor) { offset.add(neighbor.offset, 1); });
    const auto full_pull = is_finite(radius) ? radius : 8 * vehicle.radius;
    return detail::nudge(vehicle, unit(offset.value) * detail::share(magnitude(offset.value), full_pull));
}

}  // namespace steer
