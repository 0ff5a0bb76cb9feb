#pragma once

// Linear limits on a velocity, as in ORCA (van den Berg, Guy, Lin and Manocha, 2011).

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

#include <steer/core/detail/lists.hpp>
#include <steer/core/vector.hpp>
#include <steer/geometry/detail/linear_program.hpp>

namespace steer {

/// The velocities v with dot(v, normal) <= limit.
template <Vector V>
struct HalfPlane {
    V normal;         ///< The unit direction in which speed is limited.
    Scalar<V> limit;  ///< The highest speed along the normal. A negative one demands moving the other way.
};

namespace detail::inline STEER_ISA {

// The velocity nearest to the target that is within `radius` of `center` and in every half-plane, if any is.
template <Vector2 V>
std::optional<V> nearest_allowed(V target, V center, Scalar<V> radius, std::span<const HalfPlane<V>> planes) {
    return solve_linear_program(target, DiscDomain<V>{center, radius}, [planes](const auto& test) {
        auto plane = planes.begin();
        while (plane != planes.end() && test(plane->normal, plane->limit)) ++plane;
        return plane == planes.end();
    });
}

// The same in 3D. When a plane rules out the best velocity so far, the new best lies on that plane. So the
// earlier ones leave a problem in 2D.
template <Vector3 V>
std::optional<V> nearest_allowed(V target, V center, Scalar<V> radius, std::span<const HalfPlane<V>> planes) {
    using T = Scalar<V>;
    using InPlane = glm::vec<2, T>;
    V best = center + limited(target - center, radius);
    for (std::size_t added = 0; added < planes.size(); ++added) {
        const V normal = planes[added].normal;
        if (detail::dot(best, normal) <= planes[added].limit) continue;
        const T outside_by = detail::dot(center, normal) - planes[added].limit;
        if (outside_by > radius) return std::nullopt;
        const V middle = center - normal * outside_by;
        const V x = perpendicular(normal);
        const V y = glm::cross(normal, x);
        const auto in_plane = [&](V v) { return InPlane(detail::dot(v, x), detail::dot(v, y)); };
        const T tolerance = 2 * resolution(center) + 2 * resolution(middle);
        const auto all_earlier = [&](const auto& test) {
            return all_of(planes.first(added), [&](const HalfPlane<V>& earlier) {
                const T slope = magnitude(in_plane(earlier.normal));
                const T slack = earlier.limit - detail::dot(middle, earlier.normal) + tolerance;
                return slope > 16 * epsilon<T> ? test(in_plane(earlier.normal) / slope, slack / slope)
                                               : slack >= 0;
            });
        };
        const DiscDomain<InPlane> disc{InPlane(0),
                                       std::sqrt(greater((radius - outside_by) * (radius + outside_by), 0))};
        const auto found = solve_linear_program(in_plane(target - middle), disc, all_earlier);
        if (!found) return std::nullopt;
        best = middle + x * found->x + y * found->y;
    }
    return best;
}

}  // namespace detail::inline STEER_ISA
}  // namespace steer
