#pragma once

// Steering on a tile grid.

#include <cmath>
#include <concepts>
#include <optional>

#include <steer/agent/braking.hpp>
#include <steer/navigation/flow_field.hpp>

namespace steer {

// Where a grid lies in the world.
template <Vector2 V>
struct GridLayout {
    Scalar<V> cell_size = 1;
    V origin{0};  // the corner (0, 0) of cell (0, 0)

    [[nodiscard]] glm::dvec2 to_cells(V point) const {
        STEER_ASSERT(cell_size > 0, "layout.cell_size must be positive");
        return glm::dvec2(point - origin) / static_cast<double>(cell_size);
    }
    [[nodiscard]] V to_world(glm::dvec2 point) const { return origin + V(point) * cell_size; }
};

namespace detail {

// Calls visit(offset) with the way from a point to each face or outer corner of a wall within reach, in
// cells.
template <std::invocable<glm::dvec2> Visit>
void for_each_wall(const TileGrid& grid, glm::dvec2 point, double reach, const Visit& visit) {
    const glm::dvec2 extent(grid.width(), grid.height());
    const Cell low(glm::clamp(glm::floor(point - reach), glm::dvec2(-1), extent));
    const Cell high(glm::clamp(glm::floor(point + reach), glm::dvec2(-1), extent));
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            if (grid.is_open({x, y})) continue;
            const glm::dvec2 offset = glm::clamp(point, glm::dvec2(x, y), glm::dvec2(x + 1, y + 1)) - point;
            const Cell toward(glm::sign(offset));
            const bool hidden = (toward.x != 0 && !grid.is_open({x - toward.x, y})) ||
                                (toward.y != 0 && !grid.is_open({x, y - toward.y}));
            if (!hidden) visit(offset);
        }
    }
}

// The nearest velocity that keeps every limit. for_each_limit(visit) calls visit(direction, speed) with the
// most that is allowed along each unit direction. No speed is negative, so standing still keeps them all.
template <Vector2 V, class ForEachLimit>
V nearest_allowed(V wanted, const ForEachLimit& for_each_limit) {
    V best = wanted;
    int count = 0;
    for_each_limit([&](V toward, Scalar<V> allowed) {
        int earlier = count++;
        if (detail::dot(best, toward) <= allowed) return;
        // The answer now lies on this limit's line, in the stretch that the earlier ones leave.
        const V along = perpendicular(toward);
        auto slide = detail::dot(wanted, along);
        for_each_limit([&](V other, Scalar<V> other_allowed) {
            const auto rate = detail::dot(along, other);
            const auto room = other_allowed - allowed * detail::dot(toward, other);
            if (earlier-- > 0 && std::abs(rate) > Scalar<V>(1e-4) && slide * rate > room) slide = room / rate;
        });
        best = toward * allowed + along * slide;
    });
    return best;
}

// The nearest cell that a unit fits on, if there is one within its width.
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

}  // namespace detail

// The wish, changed so that the body closes on no blocked cell faster than it can brake: it slides along
// walls and rounds their corners. Apply it last, after any blending.
template <Vector2 V>
Steering<V> keep_off_tiles(const Vehicle<V>& vehicle, Given<Steering<V>> wish, const TileGrid& grid,
                           Scalar<V> dt, const Given<GridLayout<V>>& layout = {}) {
    using T = Scalar<V>;
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    const glm::dvec2 point = layout.to_cells(vehicle.position);
    const T response = detail::greater(vehicle.response_time, dt);
    const T braking = max_acceleration(vehicle) / 2;  // the rest is for a second wall, and for steering
    if (response == 0 || !is_finite(point)) return wish;

    const T most = max_acceleration(vehicle) * response;  // change of velocity in one response time
    const V change = limited(wish.velocity - vehicle.velocity, most) * detail::clamped(wish.strength, 0, 1);
    const V wanted = vehicle.velocity + change;
    const T speed = detail::greater(magnitude(vehicle.velocity), magnitude(wanted));
    const T radius = vehicle.radius * T(0.99);  // so that it passes a gap of just its own width
    const T reach = radius + 2 * speed * response + braking_distance(speed, braking);

    const auto for_each_limit = [&](const auto& visit) {
        detail::for_each_wall(grid, point, static_cast<double>(reach / layout.cell_size),
                              [&](glm::dvec2 offset) {
                                  const V toward(unit(offset));
                                  const T lag = (response - dt) * detail::dot(vehicle.velocity, toward);
                                  const T gap = magnitude(V(offset)) * layout.cell_size - radius - lag;
                                  visit(toward, stopping_speed(gap, braking, response));
                              });
    };
    if (detail::nearest_allowed(wanted, for_each_limit) == wanted) return wish;
    // Asking for less keeps force in hand for the walls.
    wish.velocity =
        detail::nearest_allowed(vehicle.velocity + limited(change, most * T(0.7)), for_each_limit);
    wish.strength = 1;
    return wish;
}

// Follows a flow field clear of the grid's walls, and comes to rest on a goal's center. Pushed to where it
// does not fit, it steps back; with no way to a goal, it stops. The body should be no wider than the field's
// unit size.
template <Vector2 V>
Steering<V> follow_flow(const Vehicle<V>& vehicle, const FlowField& field, const TileGrid& grid, Scalar<V> dt,
                        const Given<GridLayout<V>>& layout = {}) {
    using T = Scalar<V>;
    const glm::dvec2 point = layout.to_cells(vehicle.position);
    const Cell cell = field.cell_at(point);
    const auto way_to = [&](Cell target) { return layout.to_world(field.center(target)) - vehicle.position; };

    V direction(0);
    T distance = 0;
    if (const auto goal = field.goal(cell)) {
        // The field's length runs a little long and ignores the place in the cell, so take some off.
        const T by_field = (static_cast<T>(field.length(cell)) * T(0.9) - 1) * layout.cell_size;
        direction = cell == *goal ? unit(way_to(cell)) : V(field.direction(point));
        distance = detail::greater(magnitude(way_to(*goal)), by_field);
    } else if (const auto fit = detail::nearest_fit(grid, field, point); fit && field.reaches(*fit)) {
        direction = unit(way_to(*fit));
        distance = magnitude(way_to(*fit));
    }
    return keep_off_tiles(vehicle, detail::stop_after(vehicle, direction, distance, vehicle.max_speed), grid,
                          dt, layout);
}

}  // namespace steer
