#pragma once

// Feeling out the walls around a vehicle with nothing but thin rays. Rays that fan out from the body miss a
// wall that points at it, but every wall that comes near must cross a ring of rays around the body.

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>
#include <span>

#include <steer/agent/vehicle.hpp>
#include <steer/behaviors/detail/openings.hpp>

namespace steer::detail::inline STEER_ISA {

// Follows a wall from a point on it toward the place abreast of the vehicle, and returns where it ends, if it
// does. Short rays across the wall find that end by bisection, and err toward a longer wall.
template <Vector V, std::invocable<V, V> Cast>
std::optional<V> wall_end(V on, V abreast, V across, const Cast& ray_cast) {
    constexpr int halvings = 5;
    const auto is_on_wall = [&](V point) {
        return std::optional<Hit<V>>(ray_cast(point + across, point - across)).has_value();
    };
    if (is_on_wall(abreast)) return std::nullopt;
    V beyond = abreast;
    for (int i = 0; i < halvings; ++i) {
        const V middle = (on + beyond) / Scalar<V>(2);
        (is_on_wall(middle) ? on : beyond) = middle;
    }
    return beyond;
}

// The walls that cross a kite around the vehicle, whose tip is `length` ahead. Each is taken to go on
// outside.
template <Vector V>
class FeltWalls {
public:
    template <std::invocable<V, V> Cast>
    FeltWalls(const Vehicle<V>& vehicle, Scalar<V> length, const Cast& ray_cast) {
        if (!(vehicle.radius > 0)) return;
        const V forward = unit(vehicle.velocity);
        const auto width = 4 * vehicle.radius;
        for (const V& side : sides(forward, perpendicular(forward))) {
            for (const V& tip : {vehicle.position + forward * length, vehicle.position - forward * width})
                feel_along(vehicle, {tip, vehicle.position + side * width}, length, ray_cast);
        }
    }

    [[nodiscard]] std::span<const Segment<V>> walls() const { return {walls_.data(), count_}; }

    // Whether a point is on one of the walls whose end has been found.
    [[nodiscard]] bool has_found_end(V point, Scalar<V> tolerance) const {
        for (std::size_t i = 0; i < count_; ++i) {
            if (has_end_[i] && nearest(walls_[i], point).distance <= tolerance) return true;
        }
        return false;
    }

private:
    static constexpr std::size_t edges = Vector2<V> ? 4 : 8;

    template <std::invocable<V, V> Cast>
    void feel_along(const Vehicle<V>& vehicle, const Segment<V>& edge, Scalar<V> length,
                    const Cast& ray_cast) {
        const std::optional<Hit<V>> hit = ray_cast(edge.from, edge.to);
        // A ray that starts inside a solid tells nothing of its surface.
        if (!hit || !(hit->distance > 0 && hit->distance <= magnitude(edge.to - edge.from))) return;
        const V crossing = edge.from + unit(edge.to - edge.from) * hit->distance;
        const V normal = unit(hit->normal);
        const V abreast = crossing + lateral(vehicle.position - crossing, normal);
        const auto end = wall_end(crossing, abreast, normal * (vehicle.radius / 8), ray_cast);
        has_end_[count_] = end.has_value();
        walls_[count_++] = {crossing + unit(crossing - abreast) * length, end.value_or(abreast)};
    }

    std::array<Segment<V>, edges> walls_{};
    std::array<bool, edges> has_end_{};
    std::size_t count_ = 0;
};

}  // namespace steer::detail::inline STEER_ISA
