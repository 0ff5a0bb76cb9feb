#pragma once

// Feeling out the walls around a vehicle with nothing but thin rays. Rays that fan out from the body miss a
// wall that points at it, but every wall that comes near must cross a ring of rays around the body.

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>
#include <span>

#include <steer/behaviors/detail/obstacle_probes.hpp>

namespace steer::detail {

// Follows a wall from a point on it until it is abreast of the vehicle, or ends. Short rays across the wall
// find that end by bisection, and err toward a longer wall.
template <Vector V, std::invocable<V, V> Cast>
V inner_end(const Vehicle<V>& vehicle, V on, V normal, const Cast& ray_cast) {
    constexpr int halvings = 3;
    const V out = normal * (vehicle.radius / 8);
    const auto is_on_wall = [&](V point) {
        return std::optional<Hit<V>>(ray_cast(point + out, point - out)).has_value();
    };
    V beyond = on + lateral(vehicle.position - on, normal);
    if (is_on_wall(beyond)) return beyond;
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
        const V forward = unit(vehicle.velocity);
        const auto width = 4 * vehicle.radius;
        for (const V& side : sides(forward, perpendicular(forward))) {
            const V flank = vehicle.position + side * width;
            for (const V& tip : {vehicle.position + forward * length, vehicle.position - forward * width}) {
                const std::optional<Hit<V>> hit = ray_cast(tip, flank);
                if (!hit || !(hit->distance > 0))
                    continue;  // a tip inside a solid tells nothing of its surface
                const V crossing = tip + unit(flank - tip) * hit->distance;
                const V inner = inner_end(vehicle, crossing, unit(hit->normal), ray_cast);
                walls_[count_++] = {crossing + unit(crossing - inner) * length, inner};
            }
        }
    }

    [[nodiscard]] std::span<const Segment<V>> walls() const { return {walls_.data(), count_}; }

private:
    std::array<Segment<V>, Vector2<V> ? 4 : 8> walls_{};
    std::size_t count_ = 0;
};

}  // namespace steer::detail
