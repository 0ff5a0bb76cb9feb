#pragma once

// Going around a corner several abreast. All routes bend at the same point, where a group would ball up. So
// each agent swings wide of it by its offset, which corner_offset.hpp chooses, on an arc around the corner.

#include <cmath>
#include <cstdint>
#include <optional>

#include <steer/navigation/route.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
V middle(const Portal<V>& portal) {
    return portal.corner + portal.across / Scalar<V>(2);
}

// A portal is the same from either end.
template <Vector2 V>
bool is_same_portal(const Portal<V>& a, const Portal<V>& b) {
    return squared(middle(a) - middle(b)) <= squared(a.across) / 4;
}

// The corner that an agent is coming to, or is still going around.
template <Vector2 V>
struct Corner {
    using T = Scalar<V>;

    Portal<V> portal{};
    T side = 0;  // 1 if it is on the agent's left, -1 if on the right, and 0 if there is no corner

    // The corner at a route's next point.
    static Corner ahead_on(const Route<V>& route) {
        const auto& portals = Internals::state(route).notes.portals;
        if (route.next + 1 >= route.points.size() || route.next >= portals.size() || !portals[route.next])
            return {};
        const std::optional<Portal<V>>& portal = portals[route.next];
        const V point = route.points[route.next];
        const bool is_left = wedge(route.points[route.next + 1] - point, portal->corner - point) > 0;
        return {*portal, is_left ? T(1) : T(-1)};
    }

    // Whether it has a portal, and a body is so near that any queue there concerns it.
    [[nodiscard]] bool is_near(const Vehicle<V>& body) const {
        constexpr T most_radii = 32;
        return portal.across != V(0) &&
               squared(portal.corner - body.position) < square(most_radii * body.radius);
    }

    // Which of eight compass directions leads through the portal, as a number that is never 0.
    [[nodiscard]] std::int8_t way_through() const {
        const V way = perpendicular(portal.across) * side;
        const auto step = [](T part, T other) {
            return 2 * std::abs(part) < std::abs(other) ? 0 : (part > 0 ? 1 : -1);
        };
        return static_cast<std::int8_t>(3 * step(way.x, way.y) + step(way.y, way.x));
    }

    // The distance at which a body passes it. The offset shrinks to what the portal has room for.
    [[nodiscard]] T passing_distance(T radius, T offset) const {
        return portal.across == V(0) ? radius + offset
                                     : lesser(radius + offset, magnitude(portal.across) - radius);
    }

    // The unit direction in which to pass the corner at a distance, or at the present one if that is less.
    [[nodiscard]] V tangent(V position, T distance) const {
        const V toward = unit(portal.corner - position);
        const T sine = share(distance, magnitude(portal.corner - position));
        return toward * std::sqrt(1 - square(sine)) - perpendicular(toward) * (side * sine);
    }

    // Whether the straight way to a target passes nearer than that.
    [[nodiscard]] bool is_cut(V position, V target, T distance) const {
        const V way = target - position;
        return magnitude(target - portal.corner) > distance &&
               detail::dot(way, portal.corner - position) > 0 &&
               wedge(tangent(position, distance), way) * side > 0;
    }
};

}  // namespace steer::detail::inline STEER_ISA
