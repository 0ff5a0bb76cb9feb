#pragma once

// Linear limits on a velocity, as in ORCA (van den Berg, Guy, Lin and Manocha, 2011).

#include <optional>
#include <span>

#include <steer/core/vector.hpp>
#include <steer/geometry/detail/linear_program.hpp>

namespace steer {

/// The velocities v with dot(v, normal) <= limit.
template <Vector2 V>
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

}  // namespace detail::inline STEER_ISA
}  // namespace steer
