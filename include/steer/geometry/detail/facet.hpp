#pragma once

// A triangle in space, as a shape with no thickness and two sides.

#include <array>

#include <steer/geometry/shapes.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector3 V>
struct Facet {
    std::array<V, 3> corners;

    [[nodiscard]] Box<V> box() const {
        return merged(merged<V>({corners[0], corners[0]}, {corners[1], corners[1]}),
                      {corners[2], corners[2]});
    }

    friend Box<V> bounds(const Facet& facet) { return facet.box(); }

    // The nearest place is on a side that the point lies beyond, or else right under the point.
    friend Hit<V> nearest(const Facet& facet, V point) {
        const auto& [a, b, c] = facet.corners;
        const V normal = unit(glm::cross(unit(b - a), unit(c - a)));
        Hit<V> best{.distance = unlimited<Scalar<V>>};
        for (const Segment<V>& side : {Segment<V>{a, b}, Segment<V>{b, c}, Segment<V>{c, a}}) {
            if (detail::dot(glm::cross(side.to - side.from, normal), point - side.from) < 0) continue;
            if (const Hit<V> hit = steer::nearest(side, point); hit.distance < best.distance) best = hit;
        }
        if (is_finite(best.distance)) return best;
        const auto height = detail::dot(point - a, normal);
        return {point - normal * height, height < 0 ? -normal : normal, std::abs(height)};
    }
};

}  // namespace steer::detail::inline STEER_ISA
