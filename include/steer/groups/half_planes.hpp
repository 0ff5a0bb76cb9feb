#pragma once

// The point of a disc, cut by half-planes, that is nearest to a target.

#include <cmath>
#include <optional>
#include <span>

#include <steer/core/vector.hpp>

namespace steer {

// The velocities v with dot(v, normal) <= limit.
template <Vector2 V>
struct HalfPlane {
    V normal;  // unit
    Scalar<V> limit;
};

namespace detail {

// Seidel's method: when a plane rules out the best point so far, the new best lies on that plane's edge.
template <Vector2 V>
std::optional<V> nearest_allowed(V target, V center, Scalar<V> radius, std::span<const HalfPlane<V>> planes) {
    using T = Scalar<V>;
    V best = center + limited(target - center, radius);
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const auto [normal, limit] = planes[i];
        if (detail::dot(best, normal) <= limit) continue;
        const T depth = detail::dot(center, normal) - limit;
        if (depth > radius) return std::nullopt;
        const V foot = center - normal * depth;
        const V along = perpendicular(normal);
        T high = std::sqrt(greater((radius - depth) * (radius + depth), 0));
        T low = -high;
        const T noise = 2 * resolution(center) + 2 * resolution(foot);
        for (const HalfPlane<V>& earlier : planes.first(i)) {
            const T slope = detail::dot(along, earlier.normal);
            const T slack = earlier.limit - detail::dot(foot, earlier.normal) + noise;
            if (slope * high > slack && slope * low > slack) return std::nullopt;
            if (slope * high > slack) high = slack / slope;
            if (slope * low > slack) low = slack / slope;
        }
        best = foot + along * clamped(detail::dot(target - foot, along), low, high);
    }
    return best;
}

}  // namespace detail
}  // namespace steer
