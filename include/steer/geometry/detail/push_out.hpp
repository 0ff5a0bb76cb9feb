#pragma once

// Moves a round body out of the obstacles that it overlaps, the deepest first, or along those that it meets.

#include <concepts>
#include <optional>

#include <steer/geometry/cast.hpp>

namespace steer::detail::inline STEER_ISA {

// A position with no surface within `reach`, if one is found in `max_tries`. Otherwise the body is wedged
// between obstacles that push it into each other. push(position, hit) gives the position that is clear of the
// one surface. It should be beyond `reach`, or rounding error finds the same surface again.
template <Vector V, ObstaclesOf<V> Set, std::invocable<V, const Hit<V>&> Push>
std::optional<V> push_out(const Set& obstacles, V position, Scalar<V> reach, int max_tries,
                          const Push& push) {
    for (int tries = 0; tries < max_tries; ++tries) {
        const auto hit = nearest(obstacles, position, reach);
        if (!hit) return position;
        position = push(position, *hit);
    }
    return std::nullopt;
}

// What is left of a motion against a surface. If the rest leads into the last surface that was hit, the
// motion follows the crease between the two.
template <Vector V>
V slide_along(V motion, V normal, V last_normal) {
    if (detail::dot(motion, normal) < 0) motion = lateral(motion, normal);
    if (!(detail::dot(motion, last_normal) < 0)) return motion;
    if (detail::dot(normal, last_normal) > 0) return motion;  // an obtuse corner cannot trap the body
    return lateral(motion, side_toward(last_normal, normal));
}

}  // namespace steer::detail::inline STEER_ISA
