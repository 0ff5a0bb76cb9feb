#pragma once

// Hiding among walls that only answer casts, as a mesh and a tile grid do. A fan of rays from the threat's
// eye finds the corners that cast shadows, and a walk along the wall from each finds where its shadow is deep
// enough.

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

#include <steer/behaviors/detail/cover.hpp>

namespace steer::detail::inline STEER_ISA {

// A point where the eye's view slips off a wall.
template <Vector2 V>
struct Silhouette {
    V point;
    Scalar<V> side;  // 1 if the wall lies to the left of the ray, and -1 if to its right
};

// Visits those within a distance of the eye, beyond which the view reaches `least_jump` farther.
template <Vector2 V, ObstaclesOf<V> Set, std::invocable<const Silhouette<V>&> Visit>
void for_each_corner_in_sight(const Set& obstacles, V eye, Scalar<V> distance, Scalar<V> least_jump,
                              const Visit& visit) {
    using T = Scalar<V>;
    constexpr int rays = 128;  // a post 1 wide is sure to be seen from 20 away
    constexpr int halvings = 8;
    struct Ray {
        V direction;
        T depth;
    };
    const auto look = [&](V direction) {
        const auto hit = cast(obstacles, Sweep<V>{eye, eye + direction * distance});
        return Ray{direction, hit ? hit->distance : distance};
    };
    Ray last = look(axis<V>(0));
    for (int i = 1; i <= rays; ++i) {
        Ray right = last;
        Ray left = last = look(from_angle<V>(2 * pi<T> * static_cast<T>(i) / rays));
        const auto jumps = [&] { return std::abs(left.depth - right.depth) > least_jump; };
        for (int round = 0; round < halvings && jumps(); ++round) {
            const Ray middle = look(unit(left.direction + right.direction));
            (std::abs(middle.depth - right.depth) > std::abs(middle.depth - left.depth) ? left : right) =
                middle;
        }
        if (!jumps()) continue;
        const Ray& nearer = left.depth < right.depth ? left : right;
        visit(Silhouette<V>{eye + nearer.direction * nearer.depth, left.depth < right.depth ? T(1) : T(-1)});
    }
}

// The way around a corner to where its shadow hides the vehicle. Nothing if there is no such place nearby, or
// if the vehicle cannot see the way there.
template <Vector2 V, ObstaclesOf<V> Set>
std::optional<Hideout<V>> way_into_shadow(const Set& obstacles, const Vehicle<V>& vehicle, V eye,
                                          const Silhouette<V>& corner, Scalar<V> margin) {
    using T = Scalar<V>;
    const T stand_off = vehicle.radius + margin;
    const T body = vehicle.radius * short_of_contact<T>;
    std::array<V, 32> trail{corner.point -
                            perpendicular(unit(corner.point - eye)) * (corner.side * stand_off)};
    std::size_t last = 0;
    for (;; ++last) {
        const auto wall = nearest(obstacles, trail[last], 2 * stand_off);
        if (!wall || wall->distance <= 0 || last + 1 == trail.size()) return std::nullopt;
        trail[last] = wall->point + wall->normal * stand_off;
        if (is_covered(obstacles, eye, trail[last], vehicle.radius + margin * T(0.75))) break;
        trail[last + 1] = trail[last] + perpendicular(wall->normal) * (corner.side * stand_off * T(0.75));
    }
    if (nearest(obstacles, trail[last], body)) return std::nullopt;

    // It heads for the last point of the trail that it can walk straight to.
    T length = 0;
    for (std::size_t i = last + 1; i-- > 0;) {
        if (i < last) length += magnitude(trail[i + 1] - trail[i]);
        const V way = trail[i] - vehicle.position;
        if (!cast(obstacles, Sweep<V>{vehicle.position, trail[i], body}))
            return Hideout<V>{trail[last], unit(way), trail[i], length + magnitude(way)};
    }
    return std::nullopt;
}

}  // namespace steer::detail::inline STEER_ISA
