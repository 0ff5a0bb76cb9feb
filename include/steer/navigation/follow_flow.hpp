#pragma once

// Steering on a tile grid: following a flow field, and keeping off blocked cells. Each nearby wall limits the
// speed toward it, and a linear program finds the nearest velocity within all the limits.

#include <optional>

#include <steer/agent/braking.hpp>
#include <steer/geometry/detail/linear_program.hpp>
#include <steer/navigation/detail/grid/walls.hpp>
#include <steer/navigation/flow_field.hpp>
#include <steer/navigation/grid_layout.hpp>

namespace steer {

namespace detail::inline STEER_ISA {

// The nearest cell that the field's unit fits on, if there is one within the unit's width.
inline std::optional<Cell> nearest_fit(const TileGrid& grid, const FlowField& field, glm::dvec2 point) {
    const int size = field.unit_size();
    std::optional<Cell> best;
    for (int y = -size; y <= size; ++y) {
        for (int x = -size; x <= size; ++x) {
            const Cell cell = field.cell_at(point) + Cell(x, y);
            if (!grid.is_open(cell, size)) continue;
            if (!best || squared(field.center(cell) - point) < squared(field.center(*best) - point))
                best = cell;
        }
    }
    return best;
}

}  // namespace detail::inline STEER_ISA

/// The wish, changed so that the body closes on no blocked cell faster than it can brake. The body slides
/// along walls and rounds their corners, and may overlap them by 1% of its radius. Apply it last, after any
/// blending.
template <Entity2 E>
Steering<VectorOf<E>> keep_off_tiles(const E& entity, Steering<VectorOf<E>> wish, const TileGrid& grid,
                                     ScalarOf<E> dt, const GridLayout<VectorOf<E>>& layout = {}) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    constexpr T radius_share = T(0.99);   // lets the body pass a gap of just its own width
    constexpr T steering_share = T(0.7);  // of the force, for the wish while a wall needs the rest

    STEER_ASSERT(dt >= 0, "dt must not be negative");
    const glm::dvec2 point = layout.to_cells(vehicle.position);
    const T response_time = detail::greater(vehicle.response_time, dt);
    if (response_time == 0 || !is_finite(point)) return wish;

    // The velocity that the wish would bring about in one response time.
    const T max_change = max_acceleration(vehicle) * response_time;
    const V change =
        limited(wish.velocity - vehicle.velocity, max_change) * detail::clamped(wish.strength, 0, 1);
    const V wanted = vehicle.velocity + change;

    const T braking = max_acceleration(vehicle) / 2;  // the rest is for a second wall, and for steering
    const T speed = detail::greater(magnitude(vehicle.velocity), magnitude(wanted));
    const T radius = vehicle.radius * radius_share;
    // One response time is for the lag below, and one for the step before braking begins.
    const T reach = radius + 2 * speed * response_time + braking_distance(speed, braking);

    const auto all_speed_limits = [&](const auto& test) {
        const auto test_wall = [&](glm::dvec2 offset) {
            const V toward(unit(offset));
            const T lag = (response_time - dt) * detail::dot(vehicle.velocity, toward);
            const T gap = magnitude(V(offset)) * layout.cell_size - radius - lag;
            return test(toward, stopping_speed(gap, braking, response_time));
        };
        return detail::all_walls(grid, point, static_cast<double>(reach / layout.cell_size), test_wall);
    };
    // No speed limit is negative, so standing still is always allowed.
    const auto allowed = [&](V velocity) {
        return detail::solve_linear_program(velocity, detail::DiscDomain<V>{V(0), unlimited<T>},
                                            all_speed_limits)
            .value_or(V(0));
    };
    if (allowed(wanted) == wanted) return wish;
    wish.velocity = allowed(vehicle.velocity + limited(change, max_change * steering_share));
    wish.strength = 1;
    return wish;
}

/// The wish that follows a flow field clear of the grid's walls, and comes to rest on a goal's center. A body
/// that is pushed to where it does not fit steps back, and one with no way to a goal stops. The body should
/// be no wider than the field's unit size.
template <Entity2 E>
Steering<VectorOf<E>> follow_flow(const E& entity, const FlowField& field, const TileGrid& grid,
                                  ScalarOf<E> dt, const GridLayout<VectorOf<E>>& layout = {}) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    constexpr T length_share = T(0.9);  // the field's lengths run a little long

    const glm::dvec2 point = layout.to_cells(vehicle.position);
    const Cell cell = field.cell_at(point);
    const auto way_to = [&](Cell target) { return layout.to_world(field.center(target)) - vehicle.position; };

    V direction(0);
    T distance = 0;  // to the stop; an underestimate only makes the body brake early
    if (const auto goal = field.goal(cell)) {
        // One cell comes off, as the length ignores where in its cell the body is.
        const T by_field = (static_cast<T>(field.length(cell)) * length_share - 1) * layout.cell_size;
        direction = cell == *goal ? unit(way_to(cell)) : V(field.direction(point));
        distance = detail::greater(magnitude(way_to(*goal)), by_field);
    } else if (const auto fit = detail::nearest_fit(grid, field, point); fit && field.reaches(*fit)) {
        direction = unit(way_to(*fit));
        distance = magnitude(way_to(*fit));
    }
    const Steering<V> wish = detail::stop_after(vehicle, direction, distance, vehicle.max_speed);
    return keep_off_tiles(vehicle, wish, grid, dt, layout);
}

}  // namespace steer
